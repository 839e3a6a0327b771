// An esbuild plugin for the packages' builds. Minifiers leave the text of templates alone, so the comments and the
// blank space of our own WGSL would reach every user's bundle.
import { readdirSync, readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import ts from 'typescript';
import { renamed, shortNames } from './wgsl-names.mjs';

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
  // A tagged template's texts and values are split into tokens one by one, so they cannot run together.
  if (!isPlain && (at === 0 || at + blank.length === text.length)) return '';
  // `?` stands for whatever lies beyond an end of the text, so the gap there is kept unless its other side allows none.
  const sides = (text[at - 1] ?? '?') + (text[at + blank.length] ?? '?');
  if (/[()[\]{},;:]|\w[-+*/%&|^!<>=]|[-+*/%&|^!<>=]\w/.test(sides)) return '';
  return blank.includes('\n') ? '\n' : ' ';
}

/** `text` is what a template has between two of its delimiters, which are backquotes and the ends of interpolations. */
function compact(text, path, isPlain, isLast) {
  const bare = text.replace(STRING_OR_COMMENT, (match, string, at) => {
    if (!string && !isLast && at + match.length === text.length)
      throw new Error(`${path}: a comment in WGSL holds an interpolation.`);
    return string ?? '';
  });
  return bare.replace(STRING_OR_BLANK, (blank, string, at) => string ?? gapFor(blank, bare, at, isPlain));
}

/** Gives the source's texts of WGSL, compacted, and the words of its other strings and of its objects' keys. */
function parse(source, path) {
  const file = ts.createSourceFile(path, source, ts.ScriptTarget.Latest, true);
  const [texts, others] = [[], []];
  (function visit(node) {
    if (ts.isImportDeclaration(node) || ts.isLiteralTypeNode(node)) return;
    if (ts.isObjectLiteralExpression(node)) others.push(...node.properties.map(({ name }) => name?.text));
    if (ts.isStringLiteral(node)) others.push(node.text);
    for (const [at, part] of (ts.isTemplateLiteral(node) ? textsOf(node) : []).entries()) {
      const isLast = at === (node.templateSpans?.length ?? 0);
      const [start, end] = [part.getStart(file) + 1, part.end - (isLast ? 1 : 2)];
      const isPlain = !ts.isTaggedTemplateExpression(node.parent);
      if (isWgsl(node, file))
        texts.push({ start, end, text: compact(source.slice(start, end), path, isPlain, isLast) });
      else others.push(part.text);
    }
    ts.forEachChild(node, visit);
  })(file);
  return { texts, spelled: others.join(' ').match(/\w+/g) ?? [] };
}

/** The short names for the WGSL of these TypeScript sources, which must be all of a package. */
export function shortNamesOf(sources) {
  const parsed = sources.map((source) => parse(source, 'source.ts'));
  return shortNames(
    parsed.flatMap(({ texts }) => texts.map(({ text }) => text)),
    parsed.flatMap(({ spelled }) => spelled),
  );
}

/** The TypeScript `source` with its WGSL compacted, and with `names` replaced in that. */
export function compactSource(source, path, names = new Map()) {
  return parse(source, path)
    .texts.sort((a, b) => b.end - a.end)
    .reduce((rest, { start, end, text }) => rest.slice(0, start) + renamed(text, names) + rest.slice(end), source);
}

/** `shortensNames` is for a package whose WGSL declares nothing that other code names. */
export function compactWgsl({ shortensNames = false } = {}) {
  const files = shortensNames ? readdirSync('src', { recursive: true }).filter((name) => name.endsWith('.ts')) : [];
  const names = shortNamesOf(files.sort().map((name) => readFileSync(join('src', name), 'utf8')));
  return {
    name: 'compact-wgsl',
    setup(build) {
      build.onLoad({ filter: /\.ts$/ }, async ({ path }) => {
        const source = await readFile(path, 'utf8');
        return { contents: source.includes('wgsl') ? compactSource(source, path, names) : source, loader: 'ts' };
      });
    },
  };
}
