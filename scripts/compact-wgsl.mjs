// An esbuild plugin for the packages' builds. Minifiers leave the text of templates alone, so the comments and the
// indentation of our own WGSL would reach every user's bundle.
import { readFile } from 'node:fs/promises';
import ts from 'typescript';

/** Templates with the tag `wgsl`, or behind the comment that editors know them by. */
function isWgsl(template, file) {
  const { parent } = template;
  if (ts.isTaggedTemplateExpression(parent) && parent.tag.getText(file) === 'wgsl') return true;
  return file.text.slice(template.getFullStart(), template.getStart(file)).includes('/* wgsl */');
}

/**
 * The rewriter drops comments and indentation too, so it makes the same module of the result. `piece` is a template's
 * text between two of its delimiters, which are backquotes and the ends of interpolations.
 */
function compact(piece, path) {
  const [, start, text, end] = /^(.)(.*)(`|\$\{)$/s.exec(piece);
  const bare = text.replace(/("(?:[^"\\\n]|\\.)*")| *\/\/.*/g, (match, string, at) => {
    if (!string && end !== '`' && at + match.length === text.length)
      throw new Error(`${path}: a comment in WGSL holds an interpolation.`);
    return string ?? '';
  });
  return start + bare.replace(/\s*\n\s*/g, '\n') + end;
}

/** The TypeScript `source` with its WGSL compacted. */
export function compactSource(source, path) {
  const file = ts.createSourceFile(path, source, ts.ScriptTarget.Latest, true);
  const texts = [];
  (function visit(node) {
    if (ts.isTemplateLiteral(node) && isWgsl(node, file))
      texts.push(...(node.head ? [node.head, ...node.templateSpans.map(({ literal }) => literal)] : [node]));
    ts.forEachChild(node, visit);
  })(file);
  return texts
    .sort((a, b) => b.end - a.end)
    .reduce(
      (rest, text) => rest.slice(0, text.getStart(file)) + compact(text.getText(file), path) + rest.slice(text.end),
      source,
    );
}

export const compactWgsl = {
  name: 'compact-wgsl',
  setup(build) {
    build.onLoad({ filter: /\.ts$/ }, async ({ path }) => {
      const source = await readFile(path, 'utf8');
      return { contents: source.includes('wgsl') ? compactSource(source, path) : source, loader: 'ts' };
    });
  },
};
