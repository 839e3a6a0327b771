// Segments are reduced from a tree of totals over the whole input: of blocks of items, of blocks of those, and so on.
// A segment takes less than two blocks from each level, so no thread has much to do, however the lengths are spread.
// The grouping depends only on the bounds, so floats give the same bits every time.
import { type DeviceArray, type Fragment, u32, wgsl } from '@gridlaunch/launch-core';
import { type BoundParam, bindArray, type Call } from '@gridlaunch/launch-core/abi';
import { tileCode, tilesOf } from '../collectives/tile.wgsl.ts';
import { fitTile } from '../collectives/tile-shape.ts';
import { workgroupScanCode } from '../collectives/workgroup-scan.wgsl.ts';
import { constants } from '../common/constants.ts';
import { endsOf, type Fold } from '../operators/monoid.ts';
import { gridOf, launch, launchEach } from '../passes/launch.ts';
import { arrayReader, type Reader, within } from '../readers/reader.ts';
import { tuningOf } from '../tuning/overrides.ts';
import type { TileShape } from '../tuning/policies.ts';
import type { SegmentReader } from './segments.ts';

/** A block is one thread's run of a tile. */
const POLICY: TileShape = { threads: 256, quads: 8 };

/** Statements that add up each block of the threads' `total`, and store those from `at` on. */
function levelAboveCode(results: BoundParam, at: number): Fragment {
  return wgsl`
    threadValues[thread] = total;
    workgroupBarrier();
    let above = t.workgroup * (THREADS / BLOCK) + thread;
    if (thread < THREADS / BLOCK && above < itemCount() / BLOCK / BLOCK) {
      var folded = identity();
      for (var step = 0u; step < BLOCK; step++) { folded = combine(folded, threadValues[thread * BLOCK + step]); }
      ${results}[${u32(at)} + above] = folded;
    }`;
}

/** Writes the totals of the blocks to the start of `totals`. With `nextAt`, it writes the level above too, from there on. */
function blockTotalsCode(
  call: Call,
  shape: TileShape,
  reader: Reader,
  fold: Fold,
  totals: DeviceArray,
  nextAt: number | undefined,
): Fragment {
  const results = bindArray(totals, 'output');
  return wgsl`
    ${workgroupScanCode(call.context, shape.threads, fold.monoid)}
    ${tileCode(shape, reader, fold.lift)}
    const BLOCK = 4 * QUADS;

    fn main(t: Thread) {
      enter(t);
      if (t.workgroup >= tileCount()) { return; }
      stageQuadTotals(t.workgroup);
      let total = foldOwnQuads();
      let block = t.workgroup * THREADS + thread;
      if (block < itemCount() / BLOCK) { ${results}[block] = total; }
      ${nextAt === undefined ? wgsl`` : levelAboveCode(results, nextAt)}
    }`;
}

/** The levels, lowest first, end to end. Each has only whole blocks. A dispatch builds two if its tiles suit both. */
function buildTree(call: Call, shape: TileShape, items: Reader, fold: Fold): DeviceArray {
  const block = 4 * shape.quads;
  const buildsTwo = shape.threads % block === 0;
  const tree = call.scratch(fold.monoid.type, Math.floor(items.capacity / (block - 1)));
  const lengthOf = (span: number): number => Math.floor(items.capacity / span);
  let below = items;
  for (let start = 0, span = block; span <= items.capacity; span *= block) {
    const nextAt = buildsTwo ? lengthOf(span) : undefined;
    if (buildsTwo) span *= block;
    const built = tree.subarray(start, start + (nextAt ?? 0) + lengthOf(span));
    const code = blockTotalsCode(call, shape, below, start === 0 ? fold : { monoid: fold.monoid }, built, nextAt);
    launch(call, 'totalBlocks', gridOf(call, tilesOf(shape, below), shape.threads), code, { itemsPerThread: block });
    const count = wgsl`${items.count} / ${u32(Math.min(span, 2 ** 32 - 1))}`;
    below = within(arrayReader(built.subarray(nextAt)), { capacity: lengthOf(span), count, counted: items.counted });
    start += built.length;
  }
  return tree;
}

/** The fold's `finish` may also name the segment's `begin` and `end`. */
export function reduceSegments(
  call: Call,
  input: Reader,
  segments: SegmentReader,
  fold: Fold,
  destination: DeviceArray,
): void {
  const [items, results] = endsOf(fold, input, destination);
  const shape = fitTile(call, { ...POLICY, ...tuningOf(call.context).segmented }, fold.monoid.type);
  const tree = buildTree(call, shape, items, fold);
  const query = wgsl`
    ${fold.monoid.code}
    ${constants({ BLOCK: 4 * shape.quads })}

    fn foldItems(begin: u32, end: u32) -> Value {
      var folded = identity();
      for (var index = begin; index < end; index++) {
        let x = ${items.item(wgsl`index`)};
        folded = combine(folded, ${fold.lift ?? wgsl`x`});
      }
      return folded;
    }

    fn foldTotals(begin: u32, end: u32) -> Value {
      var folded = identity();
      for (var index = begin; index < end; index++) { folded = combine(folded, ${tree}[index]); }
      return folded;
    }

    // The part of a range that is whole blocks.
    fn wholeBlocks(range: vec2u) -> vec2u {
      let begin = range.x + min(range.y - range.x, (BLOCK - range.x % BLOCK) % BLOCK);
      return vec2(begin, max(begin, range.y / BLOCK * BLOCK));
    }

    fn foldSegment(begin: u32, end: u32) -> Value {
      var inner = wholeBlocks(vec2(begin, end));
      var left = foldItems(begin, inner.x);
      var right = foldItems(inner.y, end);
      var start = 0u;
      for (var length = ${u32(items.capacity)} / BLOCK; inner.x < inner.y; length /= BLOCK) {
        let range = inner / BLOCK;
        inner = wholeBlocks(range);
        left = combine(left, foldTotals(start + range.x, start + inner.x));
        right = combine(foldTotals(start + inner.y, start + range.y), right);
        start += length;
      }
      return combine(left, right);
    }`;
  const statements = wgsl`
    ${query}
    ${segments.bounds(wgsl`index`)}
    let value = foldSegment(begin, end);
    ${bindArray(results, 'output')}[index] = ${fold.finish ?? wgsl`value`};`;
  launchEach(call, 'reduceSegments', segments, statements, {
    overwrites: [results],
    preconditions: segments.preconditions,
  });
}
