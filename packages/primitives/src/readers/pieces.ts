// Work on arrays that are larger than one binding is done piece by piece.
import { type Context, type DeviceArray, type Fragment, u32 } from '@gridlaunch/launch-core';
import { bindingCuts } from '@gridlaunch/launch-core/abi';
import { wgsl } from '../common/bare.ts';
import { partOf, type Reader } from './reader.ts';

/**
 * The longest piece. A sort's statuses count in 30 bits, and this also keeps every kernel's indices far from wrapping.
 */
const MAX_LENGTH = 2 ** 30 - 1;
const STEP = 2 ** 29;

/** The most items of so many bytes that one binding is sure to hold, wherever they start. */
export function longestBound({ limits }: Context, itemBytes: number): number {
  const bytes = Math.min(limits.maxStorageBufferBindingSize, limits.maxBufferSize);
  return Math.floor((bytes - limits.minStorageBufferOffsetAlignment) / itemBytes);
}

/** A range of items that one kernel can take. */
export class Piece {
  constructor(
    readonly begin: number,
    readonly end: number,
    readonly isWhole = false,
  ) {}

  of(reader: Reader): Reader {
    return this.isWhole ? reader : partOf(reader, this.begin, this.end);
  }

  in(array: DeviceArray): DeviceArray {
    return this.isWhole ? array : array.subarray(this.begin, this.end);
  }

  /** An expression for where the piece's item `index` is in the whole. */
  position(index: Fragment): Fragment {
    return this.isWhole ? index : wgsl`(${u32(this.begin)} + ${index})`;
  }

  /** The same fold, whose `lift` still sees each item's index in the whole. */
  folding<Fold extends { readonly lift?: Fragment | undefined }>(fold: Fold): Fold {
    if (this.isWhole || !fold.lift) return fold;
    const declaration = wgsl`fn liftInWhole(x: Item, index: u32) -> Value { return ${fold.lift}; }`;
    return { ...fold, lift: wgsl`${declaration} liftInWhole(x, ${this.position(wgsl`index`)})` };
  }
}

/**
 * Cuts the work into pieces, in order. `others` are read or written at the same indices as `reader`, so their cuts
 * count too.
 */
export function piecesOf(reader: Reader, ...others: (Reader | DeviceArray | undefined)[]): [Piece, ...Piece[]] {
  const { capacity } = reader;
  const cuts = [...reader.cuts];
  for (const each of others) if (each) cuts.push(...('cuts' in each ? each.cuts : bindingCuts(each)));
  if (capacity > MAX_LENGTH) for (let cut = STEP; cut < capacity; cut += STEP) cuts.push(cut);
  if (cuts.length === 0) return [new Piece(0, capacity, true)];
  const begins = [...new Set([0, ...cuts.filter((cut) => cut < capacity)])].sort((a, b) => a - b);
  return begins.map((begin, index) => new Piece(begin, begins[index + 1] ?? capacity)) as [Piece];
}
