// Past one binding, or the bound on scratch, each piece is sorted by radix, and runs of pieces are then merged in pairs.
// The data alternates between the outputs and one spare copy, so as to end in the outputs.
import type { DeviceArray, DeviceFn } from '@gridlaunch/launch-core';
import type { Call } from '@gridlaunch/launch-core/abi';
import type { Extent } from '../common/extent.ts';
import { type Cell, cellStart, findShare } from '../merge/cell.ts';
import { concatenated, mergeInto } from '../merge/plan.ts';
import { withStoredCount } from '../passes/launch.ts';
import { writeItems } from '../passes/write-items.ts';
import { type Piece, piecesOf } from '../readers/pieces.ts';
import { arrayReader, type Reader, within } from '../readers/reader.ts';
import { asWords, type Columns, radixSort, type SortJob } from './plan.ts';
import { rankLess } from './ranks.ts';
import { withinScratch } from './scratch.ts';

function each({ keys, values }: Columns, change: (array: DeviceArray) => DeviceArray): Columns {
  return { keys: change(keys), values: values && change(values) };
}

/** Sorts one piece into `to`, by way of `other`. */
function sortPiece(call: Call, job: SortJob, piece: Piece, to: Columns, other: Columns): void {
  const inputs = { ...job, keys: piece.of(job.keys), values: job.values && piece.of(job.values) };
  const [out, spare] = [each(to, (array) => piece.in(array)), each(other, (array) => piece.in(array))];
  if (!job.inPlace || to === job.out) {
    radixSort(call, { ...inputs, out, spare });
    return;
  }
  // `other` is the input, which the first pass must not overwrite.
  radixSort(call, { ...inputs, out: spare, spare: out });
  for (const name of ['keys', 'values'] as const) {
    const [from, target] = [spare[name], out[name]];
    if (from && target) writeItems(call, within(arrayReader(asWords(from)), inputs.keys), asWords(target));
  }
}

/** Merges what the piece `target` gets from one piece of each run. */
function mergeShare(call: Call, less: DeviceFn, cell: Cell, target: Piece, from: Columns, to: Columns): void {
  const share = findShare(call, less, from.keys, cell, target);
  const both = (array: DeviceArray): Reader =>
    within(concatenated(call, share.ofA(cell.a.in(array)), share.ofB(cell.b.in(array))), share.extent);
  const step = {
    less,
    keys: both(from.keys),
    values: from.values && both(from.values),
    keysOut: target.in(to.keys),
    valuesOut: to.values && target.in(to.values),
    at: share.at,
  };
  mergeInto(call, step, share.countOfA, []);
}

/** `first` and `second` are adjacent sorted runs. Each of their pieces may meet each of the other's. */
function mergeRuns(
  call: Call,
  less: DeviceFn,
  live: Extent,
  first: readonly Piece[],
  second: readonly Piece[],
  from: Columns,
  to: Columns,
): void {
  const all = [...first, ...second];
  const runs = { begin: (first[0] as Piece).begin, middle: (second[0] as Piece).begin, end: (all.at(-1) as Piece).end };
  for (const a of first) {
    for (const b of second) {
      const cell = { a, b, runs, live };
      const begin = cellStart(cell);
      const end = begin + (a.end - a.begin) + (b.end - b.begin);
      for (const target of all.filter((piece) => piece.begin < end && piece.end > begin)) {
        call.context.scope(() => mergeShare(call, less, cell, target, each(from, asWords), each(to, asWords)));
      }
    }
  }
}

export function sortAnyLength(call: Call, job: SortJob): void {
  const { keys, values, out } = job;
  const piecesWith = (spare?: Columns): Piece[] =>
    withinScratch(call.context, job, piecesOf(keys, values, out.keys, out.values, spare?.keys, spare?.values));
  if (piecesWith()[0]?.isWhole) {
    radixSort(call, job);
    return;
  }
  const spare = each(out, ({ type, length }) => call.scratch(type, length));
  const less = rankLess(keys.type, job.order);
  const live = withStoredCount(call, keys);
  const sortRun = (run: readonly Piece[], to: Columns, other: Columns): void => {
    if (run.length === 1) {
      call.context.scope(() => sortPiece(call, { ...job, keys: within(keys, live) }, run[0] as Piece, to, other));
      return;
    }
    const [first, second] = [run.slice(0, run.length >> 1), run.slice(run.length >> 1)];
    sortRun(first, other, to);
    sortRun(second, other, to);
    mergeRuns(call, less, live, first, second, other, to);
  };
  sortRun(piecesWith(spare), out, spare);
}
