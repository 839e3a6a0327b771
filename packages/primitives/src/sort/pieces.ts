// Past one binding, or the bound on scratch, each piece is sorted by radix, and runs of pieces are then merged in pairs.
// The data alternates between the outputs and one spare copy, so as to end in the outputs.
import type { DeviceArray, DeviceFn } from '@gridlaunch/launch-core';
import type { Call } from '@gridlaunch/launch-core/abi';
import type { Extent } from '../common/extent.ts';
import { type Cell, cellStart, findShare } from '../merge/cell.ts';
import { concatenated, mergeInto } from '../merge/plan.ts';
import { rankLess } from '../operators/ranks.ts';
import { withStoredCount } from '../passes/launch.ts';
import { writeItems } from '../passes/write-items.ts';
import { type Piece, piecesOf } from '../readers/pieces.ts';
import { arrayReader, type Reader, within } from '../readers/reader.ts';
import { sortNarrow } from './narrow.ts';
import { type Columns, eachColumn, type SortJob } from './passes.ts';
import { withinScratch } from './scratch.ts';
import { sortWide } from './wide/wide.ts';

/** Sorts what fits in one binding. `spare` gives arrays that the passes may overwrite on their way. */
function radixSort(call: Call, job: SortJob, spare: () => Columns): void {
  if (job.keyType.size === 8) sortWide(call, job, spare());
  else sortNarrow(call, job, spare);
}

/** Sorts one piece into `to`, by way of `other`. */
function sortPiece(call: Call, job: SortJob, piece: Piece, to: Columns, other: Columns): void {
  const ofPiece = piece.of(job.keys);
  const keys = within(ofPiece, withStoredCount(call, ofPiece));
  const inputs = { ...job, keys, values: job.values && piece.of(job.values), dropsKeys: false };
  const [out, spare] = [eachColumn(to, (array) => piece.in(array)), eachColumn(other, (array) => piece.in(array))];
  if (!job.inPlace || to === job.out) {
    radixSort(call, { ...inputs, out }, () => spare);
    return;
  }
  // `other` is the input, which the first pass must not overwrite.
  radixSort(call, { ...inputs, out: spare }, () => out);
  for (const name of ['keys', 'values'] as const) {
    const [from, target] = [spare[name], out[name]];
    if (from && target) writeItems(call, within(arrayReader(from), keys), target);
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
        call.context.scope(() => mergeShare(call, less, cell, target, from, to));
      }
    }
  }
}

export function sortAnyLength(call: Call, job: SortJob): void {
  const { keys, values, out } = job;
  const piecesWith = (spare?: Columns): Piece[] =>
    withinScratch(
      call.context,
      spare ? { ...job, dropsKeys: false } : job,
      piecesOf(keys, values, out.keys, out.values, spare?.keys, spare?.values),
    );
  const newSpare = (): Columns => eachColumn(out, ({ type, length }) => call.scratch(type, length));
  if (piecesWith()[0]?.isWhole) {
    radixSort(call, job, newSpare);
    return;
  }
  const spare = newSpare();
  const less = rankLess(job.keyType, job.order);
  const sortRun = (run: readonly Piece[], to: Columns, other: Columns): void => {
    if (run.length === 1) {
      call.context.scope(() => sortPiece(call, job, run[0] as Piece, to, other));
      return;
    }
    const [first, second] = [run.slice(0, run.length >> 1), run.slice(run.length >> 1)];
    sortRun(first, other, to);
    sortRun(second, other, to);
    mergeRuns(call, less, keys, first, second, other, to);
  };
  sortRun(piecesWith(spare), out, spare);
}
