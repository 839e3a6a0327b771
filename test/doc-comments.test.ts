// An editor shows the comments of the built declarations, so these tests read those.
import ts from 'typescript';
import { expect, test } from 'vitest';
import { entryPoints } from '../scripts/entry-points.mjs';
import { compileStatements, OPTIONS } from './compile.ts';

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

/** The variables that an example may use without declaring them, by type. */
const GIVEN = {
  Context: 'gpu',
  GPUTexture: 'image',
  HashIndex: 'byCode',
  number: 'cellCount centres classes columns height step vocabulary width',
  'DeviceArray<F32>': `density depths distance distances latitude logits longitude matrix net position positions price
    prices probabilities results samples scores speed suffixSums thresholds velocity x`,
  'DeviceArray<I32>': 'amount cents delay delays payments quantities',
  'DeviceArray<U32>': `ages airline airportCodes airportStates blockList cell counts days destination flags freeSlots id
    ids isKnown isValid itemsPerOrder lengths lineOffsets lines month newIds newTimes order origin packed pixels
    productIds quantity rank requests rgba seconds sender sold sortedCustomers sparksPerEmitter sprites starts text
    times users values widths`,
};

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
