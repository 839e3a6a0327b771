// Turns an algorithm and its CPU reference into seeded property cases.
//
// A description has:
//   kinds    the types of item to try; the first is also tried in every layout, mode and tuning
//   inputs   (draw, kind) => the inputs, each { type, items }, which `draw` helps to make
//   call     (algorithms, inputs, options, kind) => the result
//   expect   (the inputs' items, kind) => what the result reads as
//   inPlace  (inputs) => an `out` that names them, if the algorithm has one
//   inPieces how many of the kinds to try past one binding, if the algorithm works there
import { u32 } from '@gridlaunch/launch-core';
import * as primitives from '@gridlaunch/primitives';
import { mapped, reversed } from '@gridlaunch/primitives';
import { withTuning } from '@gridlaunch/primitives/tuning';
import { equal, inEveryMode, randomWords } from '@gridlaunch/testing';
import * as fc from 'fast-check';
import { tuned } from './algorithms.ts';
import { itemsOf, orderOf, PATTERNS } from './kinds.ts';

const SCANNING = { threads: 16, quads: 2, window: 4, spins: 4 };

/** Tiles of 48 or 128 items, so that a short input has many, and a grid that the device sizes. */
export const SMALL_TILES = {
  reduce: { threads: 16, quads: 2, maxWorkgroups: 5 },
  scan: SCANNING,
  select: SCANNING,
  runs: { ...SCANNING, slots: 2 },
  sort: { threads: 64, keys: 2, spins: 4 },
  merge: { threads: 16, items: 3 },
  histogram: { threads: 16, quads: 2, maxWorkgroups: 5 },
  segmented: { threads: 16, quads: 2 },
  short: { maxLength: 0 },
  grid: { maxIdle: 2 },
};

/** The algorithms in small tiles, which compile fastest, for cases that are not about tiles. */
export const small = Object.fromEntries(
  Object.entries(primitives).map(([name, algorithm]) => [
    name,
    typeof algorithm !== 'function'
      ? algorithm
      : (...args) => {
          const [main] = args;
          const gpu = main.device ? main : (main.context ?? Object.values(main)[0]?.context);
          return gpu ? withTuning(gpu, SMALL_TILES, () => algorithm(...args)) : algorithm(...args);
        },
  ]),
);

/** A sort's statuses fit in a cramped binding, which keeps its pieces few. */
export const PIECE_TILES = { ...SMALL_TILES, sort: { threads: 64, keys: 16, spins: 4 } };
const SMALL_EDGES = [4, 48, 96, 128, 256, 384, 512, 768, 1536];
const USUAL_EDGES = [1024, 1792, 2048, 2304, 2816, 4096, 6144, 7168, 8192, 10_240, 11_264, 14_336, 16_384];
const STALLS = [
  { every: 2 ** 31, offset: 2 ** 31 },
  { every: 2 },
  { every: 3, offset: 2 },
  { every: 2 ** 31 },
  { every: 1 },
];

/** One tile in two, the first, all, and one in 512, each with a length that has several such tiles. */
const FORCED_STALLS = [
  [1537, { every: 2 }],
  [1537, { every: 2 ** 31 }],
  [1537, { every: 1 }],
  [66_500, { every: 512, offset: 1 }],
];

const around = (edges) => fc.constantFrom(...edges.flatMap((edge) => [edge - 1, edge, edge + 1]));

export async function readAll(result) {
  if (result.read) return result.read();
  const parts = await Promise.all(Object.values(result).map(readAll));
  return Array.isArray(result)
    ? parts
    : Object.fromEntries(Object.keys(result).map((name, index) => [name, parts[index]]));
}

function drawer({ length, pattern, seed }) {
  let next = seed;
  const items = (kind, count = length, how = pattern) => ({
    type: kind.type,
    items: itemsOf(kind, how, count, ++next),
    filler: kind.of(7),
  });
  const numbers = (list, type = u32) => ({ type, items: Array.from(list), filler: 1 });
  return {
    length,
    pattern,
    items,
    numbers,
    words: (count = length) => randomWords(count, ++next),
    random: (kind, count = length) => items(kind, count, 'random'),
    sorted(kind, count = length, order = orderOf()) {
      const input = items(kind, count);
      return { ...input, items: input.items.sort(order) };
    },
  };
}

/** Undoes the reversal of what was stored. A function cannot give packed items. */
const viewOf = (stored) => (stored.type.size < 4 ? reversed(stored) : mapped(reversed(stored), stored.type, 'x'));

/** Puts the items amid others, which no algorithm may read as live or change. */
function place(gpu, { type, items, filler }, { offset, counted, viewed, spare = counted ? 300 : 0 }) {
  const fillers = (count) => Array.from({ length: count }, () => filler);
  const whole = [...fillers(offset), ...(viewed ? items.toReversed() : items), ...fillers(spare + 3)];
  const backing = gpu.upload(type, whole);
  const array = backing.subarray(offset, offset + items.length + spare);
  const stored = counted ? array.take(gpu.scalar(u32, items.length)) : array;
  return {
    input: viewed ? viewOf(stored) : stored,
    async check(mayChange) {
      const outside = (all) =>
        Array.from(all).filter((_, index) => !mayChange || index < offset || index >= offset + array.length);
      equal(outside(await backing.read()), outside(whole), 'an input');
    },
  };
}

function trial(gpu, description, kind, sample, tuning) {
  return gpu.scope(async () => {
    const host = description.inputs(drawer(sample), kind);
    const placed = host.map((input) => place(gpu, input, sample));
    const inputs = placed.map(({ input }) => input);
    const out = sample.inPlace ? description.inPlace?.(inputs) : undefined;
    const result = description.call(tuned(gpu, tuning), inputs, out ? { out } : {}, kind);
    const expected = description.expect(
      host.map(({ items }) => items),
      kind,
    );
    equal(await readAll(result), expected);
    await Promise.all(placed.map(({ check }) => check(out !== undefined || description.changesInput)));
  });
}

function holds(gpu, description, kind, numRuns, choices, tuningFor = () => ({})) {
  const sample = fc.record({
    pattern: fc.constantFrom(...Object.keys(PATTERNS)),
    seed: fc.nat(),
    counted: fc.boolean(),
    offset: fc.constant(0),
    ...choices,
  });
  const [first] = fc.sample(sample, { seed: 1, numRuns: 1 });
  const examples = [0, 1].flatMap((length) => [false, true].map((counted) => [{ ...first, length, counted }]));
  const property = fc.asyncProperty(sample, (drawn) => trial(gpu, description, kind, drawn, tuningFor(drawn)));
  return fc.assert(property, {
    seed: 5,
    numRuns: numRuns + examples.length,
    examples,
    endOnFailure: true,
    unbiased: true,
    includeErrorInReport: true,
  });
}

/** Five or six pieces. In the first sample the edges of the buffers fall within pieces; in the second the last are empty. */
function pastOneBinding(name, description, kind) {
  const run = async ({ openCramped }) => {
    const gpu = await openCramped();
    const shape = description.inputs(drawer({ length: 1, pattern: 'random', seed: 1 }), kind);
    const piece = 8192 / Math.max(...shape.map(({ type }) => type.stride));
    const samples = [
      { length: 4 * piece + 1, pattern: 'short runs', offset: 3 },
      { length: 2 * piece, pattern: 'long runs', offset: 0, counted: true, spare: 2 * piece + 4, inPlace: true },
    ];
    const tuning = { ...PIECE_TILES, faults: { stall: { every: 3 }, missRanks: { every: 2 } } };
    for (const sample of samples) await trial(gpu, description, kind, { ...sample, seed: 5 }, tuning);
  };
  return { name: `${name}: ${kind.name} past one binding`, needs: kind.needs, profiles: ['native'], run };
}

function casesFor(name, description) {
  const [first, ...others] = description.kinds;
  const usualLengths = (isHardware) =>
    isHardware ? fc.oneof(around(USUAL_EDGES), fc.nat(200_000)) : around(USUAL_EDGES);
  const inSmallTiles = {
    name: `${name}: small tiles, some stalled, at odd offsets and in place`,
    async run({ gpu, isHardware }) {
      const tuningFor = ({ stall }) => ({ ...SMALL_TILES, faults: { stall, missRanks: stall } });
      for (const [length, stall] of FORCED_STALLS) {
        for (const inPlace of description.inPlace && length < 2000 ? [false, true] : [false]) {
          await trial(
            gpu,
            description,
            first,
            { length, pattern: 'short runs', seed: 5, offset: 1, inPlace },
            tuningFor({ stall }),
          );
        }
      }
      const choices = {
        length: around(SMALL_EDGES),
        offset: fc.constantFrom(1, 3),
        inPlace: fc.boolean(),
        stall: fc.constantFrom(...STALLS),
      };
      return holds(gpu, description, first, isHardware ? 40 : 16, choices, tuningFor);
    },
  };
  const inUsualTiles = (kind, choices = {}, label = kind.name) => ({
    name: `${name}: ${label}`,
    needs: kind.needs,
    run: ({ gpu, isHardware }) =>
      holds(gpu, description, kind, isHardware ? 8 : 3, { length: usualLengths(isHardware), ...choices }),
  });
  const ofViews = description.changesInput ? [] : [inUsualTiles(first, { viewed: fc.constant(true) }, 'views')];
  // A profile changes the tiles and the collectives, and neither depends on how a number is compared or read.
  const isAboutTiles = (kind) => kind.type.kind !== 'scalar';
  const natively = (testCase) => ({ ...testCase, profiles: ['native'] });
  return [
    natively(inSmallTiles),
    ...description.kinds.slice(0, description.inPieces ?? 0).map((kind) => pastOneBinding(name, description, kind)),
    ...inEveryMode([inUsualTiles(first)]),
    ...ofViews.map(natively),
    ...others.map((kind) => {
      const testCase = inUsualTiles(kind, { offset: fc.constant(1) });
      return isAboutTiles(kind) ? testCase : natively(testCase);
    }),
  ];
}

export function properties(descriptions) {
  return Object.entries(descriptions).flatMap(([name, description]) => casesFor(name, description));
}

/** The runs of equal items, each { begin, end }. */
export function runsOf(items, isSame) {
  const begins = items.flatMap((item, index) => (index > 0 && isSame(items[index - 1], item) ? [] : [index]));
  return begins.map((begin, run) => ({ begin, end: begins[run + 1] ?? items.length }));
}

/** The indices of the items, in stable order. */
export function orderBy(items, order) {
  return items.map((_, index) => index).sort((a, b) => order(items[a], items[b]));
}

export const pick = (items, indices) => indices.map((index) => items[index]);
