// The merge of two runs of several pieces each. Its path crosses a grid of cells, one for each piece of the first run
// with each of the second. A cell has the items from when both its pieces have begun until the next of either begins.
// Within it the path is that of the merge of those two pieces alone, which a kernel can bind.

import { type DeviceArray, type DeviceFn, type Fragment, u32 } from '@gridlaunch/launch-core';
import { bindArray, type Call } from '@gridlaunch/launch-core/abi';
import { bisectStatements } from '../collectives/bisect.wgsl.ts';
import { wgsl } from '../common/bare.ts';
import { type Extent, extentBetween } from '../common/extent.ts';
import { launchOneThread } from '../passes/launch.ts';
import type { Piece } from '../readers/pieces.ts';
import { arrayReader, indexedReader, type Reader, within } from '../readers/reader.ts';
import { mergePathCode } from './path.wgsl.ts';
import { concatenated } from './plan.ts';

export interface Cell {
  readonly a: Piece;
  readonly b: Piece;
  readonly runs: { readonly begin: number; readonly middle: number; readonly end: number };
  /** The live extent of the whole array, of which this is a piece. */
  readonly live: Extent;
}

/** What a cell gives to one piece of the result, as only the device knows it. It is often nothing. */
export interface Share {
  readonly extent: Extent;
  readonly countOfA: Fragment;
  /** Where in that piece it goes. */
  readonly at: Fragment;
  /** The share's items, given the cell's piece of the keys or of the values. */
  ofA(piece: DeviceArray): Reader;
  ofB(piece: DeviceArray): Reader;
}

/** Where in the result the first item of the merge of the cell's pieces alone would go. */
export function cellStart({ a, b, runs }: Cell): number {
  return a.begin + b.begin - runs.middle;
}

/**
 * Declares `name(position, first)`: how many of `items` go before the piece of the other run, from `begin` to `end`,
 * that starts at `position` with `first`. `precedes` is a test of `item` and `first`.
 */
function edgeCode(
  name: Fragment,
  items: Reader,
  begin: number,
  end: number,
  live: Extent,
  precedes: Fragment,
): Fragment {
  return wgsl`
    fn ${name}(position: u32, first: ${items.type}) -> u32 {
      if (position == ${u32(begin)}) { return 0; }
      if (position >= min(${u32(end)}, ${live.count})) { return ${items.count}; }
      ${bisectStatements(wgsl`0`, items.count, items.item, precedes)}
      return low;
    }`;
}

export function findShare(call: Call, less: DeviceFn, keys: DeviceArray, cell: Cell, target: Piece): Share {
  const { runs, live } = cell;
  const itemsOf = (piece: Piece): Reader =>
    within(arrayReader(piece.in(keys)), extentBetween(live, piece.begin, piece.end));
  const [a, b] = [itemsOf(cell.a), itemsOf(cell.b)];
  const startAt = (position: number): Fragment =>
    wgsl`${u32(position)}, ${keys.scalarAt(Math.min(position, runs.end - 1))}`;
  const start = cellStart(cell);
  const words = call.scratch(u32, 5);
  const found = bindArray(words, 'output');
  const statements = wgsl`
    ${edgeCode(wgsl`edgeInA`, a, runs.middle, runs.end, live, wgsl`!${less}(first, item)`)}
    ${edgeCode(wgsl`edgeInB`, b, runs.begin, runs.middle, live, wgsl`${less}(item, first)`)}
    ${mergePathCode(less, concatenated(call, a, b).item)}
    let entered = edgeInA(${startAt(cell.b.begin)}) + edgeInB(${startAt(cell.a.begin)});
    let left = edgeInA(${startAt(cell.b.end)}) + edgeInB(${startAt(cell.a.end)});
    let begin = clamp(${u32(Math.max(0, target.begin - start))}, entered, left);
    let end = clamp(${u32(target.end - start)}, entered, left);
    let beginA = takenFromFirst(0, ${a.count}, ${a.count} + ${b.count}, begin);
    let countA = takenFromFirst(0, ${a.count}, ${a.count} + ${b.count}, end) - beginA;
    ${found}[0] = beginA;
    ${found}[1] = countA;
    ${found}[2] = begin - beginA;
    ${found}[3] = end - begin - countA;
    ${found}[4] = ${u32(start)} + begin - ${u32(target.begin)};`;
  launchOneThread(call, 'findShare', statements);

  const word = (index: number): Fragment => wgsl`${words.scalarAt(index)}`;
  const [beginA, countA, beginB, countB, at] = [word(0), word(1), word(2), word(3), word(4)];
  const partOf = (piece: DeviceArray, begin: Fragment, count: Fragment): Reader =>
    indexedReader(
      piece.type,
      { capacity: piece.length, count, counted: true },
      (index) => wgsl`${piece}[${begin} + ${index}]`,
    );
  const capacity = Math.min(a.capacity + b.capacity, target.end - target.begin);
  return {
    extent: { capacity, count: wgsl`${countA} + ${countB}`, counted: true },
    countOfA: countA,
    at,
    ofA: (piece) => partOf(piece, beginA, countA),
    ofB: (piece) => partOf(piece, beginB, countB),
  };
}
