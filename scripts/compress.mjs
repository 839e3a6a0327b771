// A tsup plugin that rewrites the built code in ways that esbuild's minifier does not, which takes about a kilobyte off
// users' bundles. Names and layout stay, so stack traces can still be read.
import { minify } from 'terser';
import ts from 'typescript';

/** Turns top-level functions into arrows, unless they are named above their declaration and so must be hoisted. */
export function withArrows(code) {
  const file = ts.createSourceFile('chunk.js', code, ts.ScriptTarget.Latest);
  const named = new Set();
  return file.statements
    .map((node) => {
      const text = node.getFullText(file);
      const stays =
        !ts.isFunctionDeclaration(node) ||
        node.asteriskToken ||
        named.has(node.name.text) ||
        /\b(this|arguments)\b/.test(text);
      for (const word of text.match(/[\w$]+/g) ?? []) named.add(word);
      if (stays) return text;
      const parameters = code.slice(node.name.end, node.body.pos);
      return `\nvar ${node.name.text} = ${node.modifiers ? 'async ' : ''}${parameters} => ${node.body.getText(file)};`;
    })
    .join('');
}

/** Inlining a function into its one caller would make a closure in each call, and compresses worse besides. */
const OPTIONS = {
  module: true,
  ecma: 2020,
  mangle: false,
  compress: { reduce_funcs: false, inline: 1, passes: 2 },
  format: { beautify: true, indent_level: 2, preserve_annotations: true },
};

export const compress = {
  name: 'compress',
  // A build without declarations is one for running cases quickly.
  async renderChunk(code) {
    return this.options.dts ? { code: (await minify(withArrows(code), OPTIONS)).code } : undefined;
  },
};
