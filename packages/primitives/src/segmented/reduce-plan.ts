import { type DeviceArray, u32, wgsl } from '@gridlaunch/launch-core';
import { bindArray, type Call } from '@gridlaunch/launch-core/abi';
import { tilesOf } from '../collectives/tile.wgsl.ts';
import { type FittedTile, fitInOrder, fitTile } from '../collectives/tile-shape.ts';
import { groupsOf } from '../common/extent.ts';
import { endsOf, type Fold, started, verifyStatements } from '../operators/monoid.ts';
import { gridOf, launch, launchEach } from '../passes/launch.ts';
import { arrayReader, type Reader, within } from '../readers/reader.ts';
import { tuningOf } from '../tuning/overrides.ts';
import type { TileShape } from '../tuning/policies.ts';
import { type RowShape, reduceRowsCode } from './rows.wgsl.ts';
import type { SegmentReader } from './segments.ts';
import { blockTotalsCode, treeQueryCode } from './tree.wgsl.ts';

const TREE: TileShape = { threads: 256, quads: 8 };
const ROWS: TileShape = { threads: 256, quads: 4 };

/** The levels, lowest first, end to end. Each has only whole blocks. A dispatch builds all that divide its tile evenly. */
function buildTree(call: Call, shape: FittedTile, items: Reader, fold: Fold): DeviceArray {
  const block = 4 * shape.quads;
  const tree = call.scratch(fold.monoid.type, Math.floor(items.capacity / (block - 1)));
  const lengthOf = (span: number): number => Math.floor(items.capacity / span);
  let below = items;
  for (let start = 0, span = block; span <= items.capacity; span *= block) {
    const starts: number[] = [];
    let lastAt = 0;
    for (let blocks = shape.threads; blocks % block === 0; blocks /= block) {
      lastAt += lengthOf(span);
      starts.push(lastAt);
      span *= block;
    }
    const built = tree.subarray(start, start + lastAt + lengthOf(span));
    const own = start === 0 ? fold : { monoid: fold.monoid };
    const code = blockTotalsCode(call.context, shape, below, own, built, starts);
    launch(call, 'totalBlocks', gridOf(call, tilesOf(shape, below), shape.threads), code, { itemsPerThread: block });
    const count = wgsl`${items.count} / ${u32(Math.min(span, 2 ** 32 - 1))}`;
    below = within(arrayReader(built.subarray(lastAt)), { capacity: lengthOf(span), count, counted: items.counted });
    start += built.length;
  }
  return tree;
}

/** The shape for rows of `length`, unless they are longer than a tile. */
function rowShape(call: Call, length: number, items: Reader, { monoid }: Fold): RowShape | undefined {
  const wanted = { ...ROWS, ...tuningOf(call.context).segmented };
  const { threads, quads } = fitTile(call, wanted, monoid.type, items.type.stride, () => 0);
  // A row that starts within a quad touches more of them.
  const touched = Math.ceil((length + (length % 4 > 0 ? 3 : 0)) / 4);
  const teamBits = Math.max(0, Math.ceil(Math.log2(touched / quads)));
  return 2 ** teamBits <= threads ? { threads, quads: Math.min(quads, touched), teamBits } : undefined;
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
  const details = { overwrites: [results] };
  const store = wgsl`
    ${verifyStatements(fold, wgsl`index == 0`)}
    let value = ${started(fold, wgsl`total`)};
    ${bindArray(results, 'output')}[index] = ${fold.finish ?? wgsl`value`};`;
  const rows = segments.length && rowShape(call, segments.length, items, fold);
  if (rows) {
    const grid = gridOf(call, groupsOf(segments, rows.threads >> rows.teamBits), rows.threads);
    const code = reduceRowsCode(call.context, rows, items, segments, fold, store);
    launch(call, 'reduceRows', grid, code, { ...details, itemsPerThread: 4 * rows.quads });
    return;
  }
  const { type } = fold.monoid;
  const wanted = { ...TREE, ...tuningOf(call.context).segmented };
  const shape = fitInOrder(call, wanted, type, items.type);
  const statements = wgsl`
    ${treeQueryCode(items, fold, buildTree(call, shape, items, fold), 4 * shape.quads)}
    ${segments.bounds(wgsl`index`)}
    let total = foldSegment(begin, end);
    ${store}`;
  launchEach(call, 'reduceSegments', segments, statements, details);
}
