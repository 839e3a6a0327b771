// Each workgroup counts its share of the tiles in bins of its own, and adds those to the result at the end. Bins that
// do not fit in workgroup memory are counted in the result itself: there are then so many that threads seldom meet.
import {
  type Context,
  type DataType,
  type DeviceArray,
  type DeviceFn,
  deviceFn,
  type Fragment,
  u32,
  wgsl,
} from '@gridlaunch/launch-core';
import { bindArray } from '@gridlaunch/launch-core/abi';
import { stripedLoader } from '../collectives/loaders.wgsl.ts';
import { tileGridCode } from '../collectives/tile.wgsl.ts';
import { workgroupCode } from '../collectives/workgroup.wgsl.ts';
import { constants, repeated } from '../common/constants.ts';
import type { Declares } from '../common/declares.ts';
import { wordsCode } from '../operators/words.wgsl.ts';
import type { Reader } from '../readers/reader.ts';
import type { TileShape } from '../tuning/policies.ts';

/** Each thread calls `prepare()` once. `binOf(x, index)` is the largest u32 for an item that is dropped. */
export type BinOfCode = Declares<'prepare' | 'binOf'>;

export interface Counting {
  readonly reader: Reader;
  readonly binning: BinOfCode;
  /** An expression of `x`, of the type `amount`. */
  readonly weight: Fragment;
  /** An integer of one or more words, lowest first. The default is `u32`. */
  readonly amount?: DataType;
  /** The words of the bins, as `u32`, all zero. */
  readonly counts: DeviceArray;
  /** The bin that `counts` start with, if they are only a range of the bins. */
  readonly firstBin?: number;
}

/**
 * Statements that add the words of `amount` to those of `bin` in the atomic array `words`. The thread whose addition
 * makes a word wrap passes the carry on, so the total is right whatever order the threads come in.
 */
function addStatements(words: Fragment, { leaves }: DataType): Fragment {
  return wgsl`
    var carry = 0u;
    ${repeated('word', 0, leaves.length)`
      let added = amount[word] + carry;
      carry = u32(added < carry);
      if (added != 0) {
        let old = atomicAdd(&${words}[bin * WORDS + word], added);
        carry = u32(old > ~added);
      }`}`;
}

/** `position` is an expression for where the item `index` is in the whole input. */
export function countCode(
  gpu: Context,
  shape: TileShape,
  ownWords: number,
  { reader, binning, weight, amount = u32, counts, firstBin }: Counting,
  position: Fragment,
): Fragment {
  const totals = bindArray(counts, 'atomic');
  return wgsl`
    ${stripedLoader(tileGridCode(workgroupCode(gpu, shape.threads), shape, reader))}
    ${wordsCode(amount)}
    ${binning}
    ${constants({ OWN_WORDS: ownWords })}
    var<workgroup> ownBins: array<atomic<u32>, max(OWN_WORDS, WORDS)>;

    fn binCount() -> u32 { return countOf(${totals}) / WORDS; }
    fn addToOwn(bin: u32, amount: Words) { ${addStatements(wgsl`ownBins`, amount)} }
    fn addToTotal(bin: u32, amount: Words) { ${addStatements(wgsl`${totals}`, amount)} }

    fn count(x: Item, index: u32) {
      let bin = binOf(x, ${position}) - ${firstBin ? u32(firstBin) : wgsl`0`};
      if (bin < binCount()) {
        if (OWN_WORDS > 0) { addToOwn(bin, toWords(${weight})); } else { addToTotal(bin, toWords(${weight})); }
      }
    }

    fn main(t: Thread) {
      enter(t);
      if (t.workgroup >= tileCount()) { return; }
      prepare();
      let whole = itemCount() / TILE;
      for (var tile = t.workgroup; tile < whole; tile += t.workgroupCount.x) {
        loadTile(tile);
        for (var round = 0u; round < QUADS; round++) {
          for (var item = 0u; item < 4; item++) { count(items[4 * round + item], indexOf(4 * round + item)); }
        }
      }
      if (t.workgroup == whole % t.workgroupCount.x) {
        for (var index = whole * TILE + thread; index < itemCount(); index += THREADS) { count(itemAt(index), index); }
      }
      if (OWN_WORDS == 0) { return; }
      workgroupBarrier();
      for (var bin = thread; bin < binCount(); bin += THREADS) {
        var amount: Words;
        for (var word = 0u; word < WORDS; word++) { amount[word] = atomicLoad(&ownBins[bin * WORDS + word]); }
        addToTotal(bin, amount);
      }
    }`;
}

/** A function that gives a `bin`'s result, by applying `finish` to the `amount` whose words `counts` holds. */
export function finishedBinFn(counts: DeviceArray, amount: DataType, finish: DeviceFn): DeviceFn {
  const code = wgsl`
    var total: ${amount};
    ${constants({ WORDS: amount.leaves.length })}
    for (var word = 0u; word < WORDS; word++) { total[word] = ${counts}[bin * WORDS + word]; }
    return ${finish}(total);`;
  return deviceFn({ name: 'finishBin', params: { bin: u32 }, returns: finish.returns, code });
}
