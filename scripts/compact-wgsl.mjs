// An esbuild plugin for the packages' builds. Minifiers leave the text of templates alone, so the comments and the
// blank space of our own WGSL would reach every user's bundle.
import { readFile } from 'node:fs/promises';
import ts from 'typescript';

/** A string, as `assert` and `printf` take one. What looks like a comment or blank space within it must stay. */
const STRING = /("(?:[^"\\\n]|\\.)*")/.source;
const STRING_OR_COMMENT = new RegExp(`${STRING}| *//.*`, 'g');
const STRING_OR_BLANK = new RegExp(`${STRING}|\\s+`, 'g');

/** The nodes of a template's text, without its interpolations. */
export const textsOf = (template) =>
  template.head ? [template.head, ...template.templateSpans.map(({ literal }) => literal)] : [template];

/** Templates with the tag `wgsl`, or behind the comment that editors know them by. */
function isWgsl(template, file) {
  const { parent } = template;
  if (ts.isTaggedTemplateExpression(parent) && parent.tag.getText(file) === 'wgsl') return true;
  return file.text.slice(template.getFullStart(), template.getStart(file)).includes('/* wgsl */');
}

/** What must stay of the blank space at `at`, so that the tokens on its two sides do not run together. */
function gapFor(blank, text, at, isPlain) {
  // A leading line break stays, since the text that is spliced in before it may end in a `//` comment.
  if (at === 0 && isPlain && blank.includes('\n')) return '\n';
  // `?` stands for whatever lies beyond an end of the text, so the gap there is kept unless its other side allows none.
  const sides = (text[at - 1] ?? '?') + (text[at + blank.length] ?? '?');
  if (/[()[\]{},;:]|\w[-+*/%&|^!<>=]|[-+*/%&|^!<>=]\w/.test(sides)) return '';
  return blank.includes('\n') ? '\n' : ' ';
}

/** `piece` is a template's text between two of its delimiters, which are backquotes and the ends of interpolations. */
function compact(piece, path, isPlain) {
  const [, start, text, end] = /^(.)(.*)(`|\$\{)$/s.exec(piece);
  const bare = text.replace(STRING_OR_COMMENT, (match, string, at) => {
    if (!string && end !== '`' && at + match.length === text.length)
      throw new Error(`${path}: a comment in WGSL holds an interpolation.`);
    return string ?? '';
  });
  return start + bare.replace(STRING_OR_BLANK, (blank, string, at) => string ?? gapFor(blank, bare, at, isPlain)) + end;
}

/** The TypeScript `source` with its WGSL compacted. */
export function compactSource(source, path) {
  const file = ts.createSourceFile(path, source, ts.ScriptTarget.Latest, true);
  const texts = [];
  (function visit(node) {
    if (ts.isTemplateLiteral(node) && isWgsl(node, file))
      for (const text of textsOf(node))
        texts.push({ start: text.getStart(file), end: text.end, isPlain: !ts.isTaggedTemplateExpression(node.parent) });
    ts.forEachChild(node, visit);
  })(file);
  return texts
    .sort((a, b) => b.end - a.end)
    .reduce(
      (rest, { start, end, isPlain }) =>
        rest.slice(0, start) + compact(source.slice(start, end), path, isPlain) + rest.slice(end),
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
