import { fileURLToPath } from 'node:url';
import ts from 'typescript';

export const OPTIONS = {
  target: ts.ScriptTarget.ES2022,
  module: ts.ModuleKind.NodeNext,
  moduleResolution: ts.ModuleResolutionKind.NodeNext,
  types: [],
  strict: true,
  exactOptionalPropertyTypes: true,
  noEmit: true,
  // TypeScript's own declarations take seconds to check. Those of the packages are still checked.
  skipDefaultLibCheck: true,
};

/** TypeScript's own declarations are parsed once, however many programs a test compiles. */
const libraries = new Map();

const IN_WORKSPACE = fileURLToPath(new URL('statements.mts', import.meta.url));
const SAME = 'type Same<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;';
/** `is<T>()(value)` compiles only if the value's type is exactly `T`. */
const IS = 'declare function is<T>(): <A>(value: A, ...mismatch: Same<A, T> extends true ? [] : [never]) => void;';

/**
 * Compiles one-line statements against the built packages, as a user's module that starts with `preamble`, and maps
 * each statement to the compiler's messages about it. A message about anything else, the packages' own declarations
 * included, throws.
 */
export function compileStatements(preamble, statements, { path: given = IN_WORKSPACE, ...more } = {}) {
  const [path, options] = [given.replaceAll('\\', '/'), { ...OPTIONS, ...more }];
  const head = [preamble, SAME, IS].join('\n').split('\n');
  const text = [...head, ...statements.map((statement) => `{ ${statement}; }`)].join('\n');
  const host = ts.createCompilerHost(options);
  const { readFile, getSourceFile } = host;
  host.readFile = (name) => (name === path ? text : readFile(name));
  host.getSourceFile = (name, ...rest) => {
    if (!name.startsWith(host.getDefaultLibLocation())) return getSourceFile(name, ...rest);
    if (!libraries.has(name)) libraries.set(name, getSourceFile(name, ...rest));
    return libraries.get(name);
  };

  const messages = new Map(statements.map((statement) => [statement, '']));
  for (const { file, start, messageText } of ts.getPreEmitDiagnostics(ts.createProgram([path], options, host))) {
    const message = ts.flattenDiagnosticMessageText(messageText, '\n');
    const line = file?.getLineAndCharacterOfPosition(start).line;
    const statement = file?.fileName === path && statements[line - head.length];
    if (!statement) throw new Error(`${file?.fileName}:${line + 1}: ${message}`);
    messages.set(statement, `${messages.get(statement)}${message}\n`);
  }
  return messages;
}
