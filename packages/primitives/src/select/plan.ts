// Selection is a scan of one bit for each item, whose last step stores each kept item at the number of kept ones before
// it. It is one pass with decoupled look-back (Merrill and Garland, 2016), as in CUB's DeviceSelect. Neighbouring threads
// take neighbouring items, so the stores coalesce with no workgroup memory. Columns are gathered by selected row numbers.
import { type DeviceArray, type Fragment, u32, wgsl } from '@gridlaunch/launch-core';
import { bindArray, type Call } from '@gridlaunch/launch-core/abi';
import { joined } from '../common/constants.ts';
import type { Fold } from '../operators/monoid.ts';
import { withStoredCount } from '../passes/launch.ts';
import { type Piece, piecesOf } from '../readers/pieces.ts';
import { carriedOf, movedAsBits, type Reader, within } from '../readers/reader.ts';
import type { Target } from '../results/results.ts';
import { advanceCarry, startCarry } from '../scan/carry.ts';
import { byMarks, scanAndEmit, scanWithCounts } from '../scan/emit.ts';
import { marksFold } from '../scan/marks.wgsl.ts';

/** The value is an expression of the item `x`, or else what a reader has at the item's index. */
type Output = readonly [array: DeviceArray, value: Fragment | Reader];
type Result = readonly [target: Target, value: Output[1]];

function storesOf(outputs: readonly Output[], from: Piece, to: Fragment): Fragment {
  const codeOf = (value: Output[1]): Fragment => ('cuts' in value ? from.of(value).item(wgsl`index`) : value);
  return joined(outputs.map(([array, value]) => wgsl`${bindArray(array, 'output')}[${to}] = ${codeOf(value)};`));
}

/**
 * Only the device knows where a piece's items go. So there is a launch for each piece of the outputs that they can
 * reach, and all are empty but those for the pieces that they do reach.
 */
function compactPieces(
  call: Call,
  pieces: readonly Piece[],
  reader: Reader,
  fold: Fold,
  outputs: readonly Output[],
): Fragment {
  const carry = startCarry(call, fold.monoid);
  const send = (from: Piece, to: Piece): void => {
    const items = from.of(reader);
    const [begin, end] = [u32(to.begin), u32(to.end)];
    // The launch for the piece in which the items start comes first, and tells the others where they end.
    const reaches = wgsl`${carry}[0] < ${end} && (${carry}[0] >= ${begin} || ${carry}[1] > ${begin})`;
    const extent = { capacity: items.capacity, count: wgsl`select(0, ${items.count}, ${reaches})`, counted: true };
    const parts = outputs.map(([array, value]): Output => [to.in(array), value]);
    const job = {
      name: 'select',
      reader: within(items, withStoredCount(call, extent)),
      fold: from.folding(fold),
      emit: wgsl`if (own > 0 && before >= ${begin} && before < ${end}) { ${storesOf(parts, from, wgsl`before - ${begin}`)} }`,
      carry,
      overwrites: parts.map(([array]) => array),
    };
    scanAndEmit(call, job, byMarks('marked'));
  };
  pieces.forEach((from, index) => {
    if (index > 0) advanceCarry(call, carry);
    for (const to of pieces.slice(0, index + 1)) call.context.scope(() => send(from, to));
  });
  return wgsl`${carry}[1]`;
}

/**
 * For each item that `keeps` holds of, appends a value to each array, in one pass. `keeps` is an expression of `x` and
 * `index`. Those that find no room are dropped. Returns the count to `finish` the targets with.
 */
export function compact(call: Call, reader: Reader, keeps: Fragment, results: readonly Result[]): Fragment | undefined {
  const fold = marksFold(keeps);
  const outputs = results.map(([{ items }, value]): Output => {
    if (!('cuts' in value)) return [items, value];
    const [bits, array] = movedAsBits(value, items);
    return [array, bits];
  });
  const arrays = outputs.map(([array]) => array);
  const pieces = piecesOf(reader, ...arrays, ...outputs.map(([, value]) => ('cuts' in value ? value : undefined)));
  const room = (arrays[0] as DeviceArray).length;
  const fitted = (count: Fragment): Fragment => (room < reader.capacity ? wgsl`min(${count}, ${u32(room)})` : count);
  if (!pieces[0].isWhole) return fitted(compactPieces(call, pieces, reader, fold, outputs));
  const hasRoom = room < reader.capacity ? wgsl`before < ${u32(room)}` : wgsl`true`;
  const emit = wgsl`if (own > 0 && ${hasRoom}) { ${storesOf(outputs, pieces[0], wgsl`before`)} }`;
  const targets = results.map(([target]) => target);
  const job = { name: 'select', reader, fold, emit, overwrites: arrays };
  return scanWithCounts(call, job, byMarks('marked'), { targets, of: (total) => targets.map(() => fitted(total)) })[0];
}

/** What to store for a kept item: the one that the kernel holds, unless the reader can give its very bits. */
export function keptItem(reader: Reader, held: Fragment): Fragment | Reader {
  return carriedOf(reader) === reader ? held : reader;
}
