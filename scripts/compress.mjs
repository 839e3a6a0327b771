// A tsup plugin that rewrites the built code in ways that esbuild's minifier does not, which takes about a kilobyte off
// users' bundles. Names and layout stay, so stack traces can still be read.
import { minify } from 'terser';
import ts from 'typescript';

const wordsOf = (node, file) => node.getText(file).match(/[\w$]+/g) ?? [];

/** Whether the statement calls anything while the module loads. */
function callsAtOnce(node) {
  if (ts.isFunctionLike(node)) return false;
  return ts.isCallLikeExpression(node) || !!ts.forEachChild(node, callsAtOnce);
}

/** Maps each name that may be used while the module loads to the position of the first statement that may use it. */
function firstUses(file) {
  const declarations = file.statements.flatMap((node) => node.declarationList?.declarations ?? node);
  const byName = new Map(declarations.map((node) => [node.name?.text, node]));
  const uses = new Map();
  for (const node of declarations) {
    const { initializer } = node;
    const holdsValue = initializer && !ts.isFunctionLike(initializer) && !ts.isClassLike(initializer);
    const names = holdsValue || callsAtOnce(node) ? wordsOf(node, file) : [];
    for (const name of names) {
      if (uses.has(name) || !byName.has(name)) continue;
      uses.set(name, node.pos);
      names.push(...wordsOf(byName.get(name), file));
    }
  }
  return uses;
}

/**
 * Turns top-level functions into arrows, unless they must be hoisted. Those that hold WGSL go to the end, since gzip does
 * better where like text lies together.
 */
export function withArrows(code) {
  const file = ts.createSourceFile('chunk.js', code, ts.ScriptTarget.Latest);
  const uses = firstUses(file);
  const [others, ofWgsl] = [[], []];
  for (const node of file.statements) {
    const text = node.getText(file);
    if (!ts.isFunctionDeclaration(node)) {
      others.push(text);
      continue;
    }
    const firstUse = uses.get(node.name.text) ?? Infinity;
    const stays = node.asteriskToken || firstUse < node.pos || /\b(this|arguments)\b(?! [a-z])/.test(text);
    const head = `${node.modifiers ? 'async ' : ''}${code.slice(node.name.end, node.body.pos)}`;
    const arrow = `var ${node.name.text} = ${head} => ${node.body.getText(file)};`;
    (firstUse === Infinity && /\bfn |\blet \w+=/.test(text) ? ofWgsl : others).push(stays ? text : arrow);
  }
  return [...others, ...ofWgsl].join('\n');
}

/** Inlining a function into its one caller would make a closure in each call, and compresses worse besides. */
const OPTIONS = {
  module: true,
  ecma: 2020,
  mangle: false,
  compress: { reduce_funcs: false, inline: 1, passes: 3, sequences: false, keep_fargs: false },
  format: { beautify: true, indent_level: 2, preserve_annotations: true },
};

export const compress = {
  name: 'compress',
  // A build without declarations is one for running cases quickly.
  async renderChunk(code) {
    return this.options.dts ? { code: (await minify(withArrows(code), OPTIONS)).code } : undefined;
  },
};
