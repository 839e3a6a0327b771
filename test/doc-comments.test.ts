// An editor shows the comments of the built declarations, so these tests read those.
import * as core from '@gridlaunch/launch-core';
import * as primitives from '@gridlaunch/primitives';
import { calmPolling } from '@gridlaunch/testing';
import ts from 'typescript';
import { describe, expect, test } from 'vitest';
import { entryPoints } from '../scripts/entry-points.mjs';
import { contextForFile } from './adapters.ts';
import { compileStatements, OPTIONS } from './compile.ts';
import { GIVEN, givenValue } from './example-variables.ts';
import { inTurn } from './matrix.ts';

const program = ts.createProgram(
  entryPoints().map(({ types }) => types),
  OPTIONS,
);
const checker = program.getTypeChecker();

/** An editor shows the comment of the overload that a call matches, or if that has none the first overload's. */
function documentedPartsOf(exported) {
  const symbol = exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
  const overloads = symbol.declarations.filter(ts.isFunctionDeclaration);
  const parts = overloads.length > 0 ? overloads.map((each) => checker.getSignatureFromDeclaration(each)) : [symbol];
  const shown = parts.map((part) => (part.getDocumentationComment(checker).length > 0 ? part : parts[0]));
  return shown.map((part, index) => ({
    name: exported.name,
    title: parts.length > 1 ? `${exported.name}, overload ${index + 1}` : exported.name,
    isValue: Boolean(symbol.flags & ts.SymbolFlags.Value),
    comment: ts.displayPartsToString(part.getDocumentationComment(checker)),
    example: ts.displayPartsToString(part.getJsDocTags(checker).find(({ name }) => name === 'example')?.text),
  }));
}

const EXPORTS = entryPoints().flatMap(({ specifier, types }) => {
  // An entry that is imported only for its effect declares nothing, and so is no module.
  const module = checker.getSymbolAtLocation(program.getSourceFile(types));
  const exported = module ? checker.getExportsOfModule(module) : [];
  return exported.flatMap(documentedPartsOf).map((part) => ({ ...part, specifier }));
});
const valuesOf = (name) => EXPORTS.filter(({ specifier, isValue }) => isValue && specifier === `@gridlaunch/${name}`);
const ALGORITHMS = valuesOf('primitives');

test('each export has a comment', () => {
  expect(EXPORTS.map(({ name }) => name)).toEqual(expect.arrayContaining(['createContext', 'DeviceArray', 'syncWait']));
  const bare = EXPORTS.filter(({ comment }) => !comment);
  expect(bare.map(({ specifier, title }) => `${specifier}: ${title}`)).toEqual([]);
});

test('each algorithm has an example that uses it', () => {
  expect(ALGORITHMS.map(({ title }) => title)).toEqual(expect.arrayContaining(['sum', 'selectIf, overload 2']));
  const bare = ALGORITHMS.filter(({ name, example }) => !new RegExp(`\\b${name}\\b`).test(example));
  expect(bare.map(({ title }) => title)).toEqual([]);
});

test("the algorithms' examples compile", () => {
  const imports = ['launch-core', 'primitives'].map(
    (name) => `import { ${[...new Set(valuesOf(name).map((each) => each.name))]} } from '@gridlaunch/${name}';`,
  );
  const preamble = [
    ...imports,
    "import type { HashIndex } from '@gridlaunch/primitives';",
    "import type { Context, DeviceArray, F32, I32, U32 } from '@gridlaunch/launch-core';",
    ...Object.entries(GIVEN).flatMap(([type, names]) =>
      names.split(/\s+/).map((name) => `declare const ${name}: ${type};`),
    ),
  ];
  const statements = ALGORITHMS.map(({ example }) => example.replace(/\/\/.*/g, '').replace(/\s+/g, ' '));
  const failures = [...compileStatements(preamble.join('\n'), statements)].filter(([, messages]) => messages);
  expect(failures).toEqual([]);
});

describe("the algorithms' example", async () => {
  calmPolling();
  const gpu = await contextForFile();
  const AsyncFunction = (async () => {}).constructor;
  const examples = [...new Set(ALGORITHMS.map(({ example }) => example))];

  // Each example compiles kernels of its own, so they take turns.
  test.each(inTurn(examples, 8))('%s runs', async (example) => {
    const unheard = [];
    const own = await core.createContext({ device: gpu.device, onError: (error) => unheard.push(error) });
    const given = (example.match(/\w+/g) ?? []).map((name) => [name, givenValue(own, name)]);
    const scope = { ...core, ...primitives, ...Object.fromEntries(given.filter(([, value]) => value !== undefined)) };
    // Within a block, the example may declare a name that is also given.
    await AsyncFunction(...Object.keys(scope), `{ ${example}\n}`)(...Object.values(scope));
    await own.synchronize();
    own.dispose();
    expect(unheard).toEqual([]);
  });
});
