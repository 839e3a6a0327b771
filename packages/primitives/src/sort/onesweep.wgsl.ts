// One pass of OneSweep (Adinets and Merrill, 2022): each workgroup orders a tile by one digit in workgroup memory,
// looks back for where each digit's run goes, and writes the runs out.
//
// A key's rank among those of its digit comes from one atomic on its row's counter. That is stable only if a row's
// atomics take effect in lane order, which WGSL does not promise. So the write-out checks the order, and a tile that
// fails is scattered again carefully. The counts hold either way, so no other tile is affected.
import {
  atomic,
  type Context,
  type DataType,
  defineKernel,
  type Fragment,
  input,
  type Kernel,
  u32,
  wgsl,
} from '@gridlaunch/launch-core';
import { packedOutput } from '@gridlaunch/launch-core/abi';
import type { Reader } from '../collectives/reader.ts';
import { workgroupScanCode } from '../collectives/workgroup-scan.wgsl.ts';
import { constants } from '../common/constants.ts';
import { sumFold } from '../operators/sums.ts';
import { isChosen } from '../tuning/faults.wgsl.ts';
import { tuningOf } from '../tuning/overrides.ts';
import { remembered } from '../tuning/remembered.ts';
import { carefulScatterCode } from './careful-scatter.wgsl.ts';
import { digitLookBackCode } from './digit-look-back.wgsl.ts';
import { type KeyOrder, rankCode, stateLayoutCode } from './digits.wgsl.ts';
import type { SortPolicy } from './policy.ts';
import { bareWriteOutCode, type Payload, taggedWriteOutCode } from './write-out.wgsl.ts';

export interface PassDefinition {
  readonly order: KeyOrder;
  readonly keyType: DataType;
  /** For keys that are no words: an expression for the word that stands for one in this pass. */
  readonly wordOf: ((key: Fragment) => Fragment) | undefined;
  /** An expression for the number of keys. */
  readonly count: Fragment;
  /** Equal digits so far do not make keys interchangeable. */
  readonly tagged: boolean;
  readonly valueType: DataType | undefined;
  /** What the first pass reads in place of `keysIn` and `valuesIn`, where those are no arrays. */
  readonly firstKeys: Reader | undefined;
  readonly firstValues: Reader | undefined;
}

function inFirstPass(reader: Reader | undefined): Fragment {
  return reader ? wgsl`if (place == 0) { return ${reader.item(wgsl`index`)}; }` : wgsl``;
}

function valuesCode(type: DataType, first: Reader | undefined): Fragment {
  return wgsl`fn valueAt(index: u32) -> ${type} { ${inFirstPass(first)} return valuesIn[index]; }`;
}

/** Needs the code of `onesweepKernel`, which says what the keys and values are. */
function passCode(gpu: Context, policy: SortPolicy, writeOut: Fragment): Fragment {
  const { stall, missRanks } = tuningOf(gpu).faults ?? {};
  return wgsl`
    ${workgroupScanCode(gpu, policy.threads, sumFold(u32, u32).monoid)}
    ${stateLayoutCode()}
    ${digitLookBackCode(policy, stall)}
    ${writeOut}
    ${carefulScatterCode()}
    ${constants({ KEYS: policy.keys, ROW_LANES: policy.rowLanes })}
    const TILE = THREADS * KEYS;
    const ROWS = THREADS / ROW_LANES;
    const OWN_DIGITS = max(1, RADIX / THREADS);

    // First each row's digit counters, then the tile in rank order.
    var<workgroup> stage: array<atomic<u32>, max(TILE, max(ROWS, MASK_ROWS) * RADIX)>;
    // For each digit, what turns a slot of the ordered tile into an index of the output.
    var<workgroup> digitOffsets: array<atomic<u32>, RADIX>;
    var<private> firstPosition: u32;

    fn digitOf(key: u32) -> u32 { return (rankOf(key) >> shift) & mask & (RADIX - 1); }
    fn ownsDigits() -> bool { return thread * OWN_DIGITS < RADIX; }
    fn ownDigit(own: u32) -> u32 { return thread * OWN_DIGITS + own; }
    fn counterOf(key: u32) -> u32 { return thread / ROW_LANES * RADIX + digitOf(key); }
    // A row takes a run of the tile, one key for each lane in each round.
    fn positionOf(round: u32) -> u32 { return firstPosition + round * ROW_LANES; }

    // The slots of the ordered tile that one digit takes.
    struct Run { start: u32, count: u32 }

    // Publishes the tile's counts, and turns each row's counter into the slot of the row's first key of that digit.
    fn layOutRuns(tile: u32) -> array<Run, OWN_DIGITS> {
      var runs: array<Run, OWN_DIGITS>;
      var total = 0u;
      if (ownsDigits()) {
        for (var own = 0u; own < OWN_DIGITS; own++) {
          for (var row = 0u; row < ROWS; row++) { runs[own].count += atomicLoad(&stage[row * RADIX + ownDigit(own)]); }
          publish(tile, ownDigit(own), OWN_TOTAL, runs[own].count);
          total += runs[own].count;
        }
      }
      var slot = workgroupScan(total).before;
      assert(slot + total <= TILE, "ranked %u keys in a tile of %u", slot + total, TILE);
      if (ownsDigits()) {
        for (var own = 0u; own < OWN_DIGITS; own++) {
          runs[own].start = slot;
          for (var row = 0u; row < ROWS; row++) {
            let inRow = atomicLoad(&stage[row * RADIX + ownDigit(own)]);
            atomicStore(&stage[row * RADIX + ownDigit(own)], slot);
            slot += inRow;
          }
        }
      }
      return runs;
    }

    fn findDigitOffsets(tile: u32, runs: array<Run, OWN_DIGITS>) {
      let earlier = countEarlierKeys(tile);
      if (!ownsDigits()) { return; }
      for (var own = 0u; own < OWN_DIGITS; own++) {
        let digit = ownDigit(own);
        publish(tile, digit, runningTotal(), earlier[own].count + runs[own].count);
        let digitStart = atomicLoad(&state[COUNTS_AT + place * RADIX + digit]);
        atomicStore(&digitOffsets[digit], digitStart + earlier[own].count - runs[own].start);
      }
    }

    fn copyTile(tile: u32, live: u32) {
      for (var index = tile * TILE + thread; index < tile * TILE + live; index += THREADS) {
        moveItem(keyAt(index), index, index);
      }
      // The next pass would take what the last one left for its own.
      for (var digit = thread; digit < RADIX; digit += THREADS) { publish(tile, digit, runningTotal(), 0); }
    }

    fn main(t: Thread) {
      enter(t);
      if (t.workgroup * TILE >= keyCount()) { return; }
      var ticket = 0u;
      if (thread == 0) { ticket = atomicAdd(&state[4 * place], 1); }
      let drawn = workgroupBroadcast(ticket);
      let tile = drawn % ONE_DIGIT;
      let first = tile * TILE;
      assert(first < keyCount(), "took tile %u, with %u keys", tile, keyCount());
      let live = min(TILE, keyCount() - first);
      if (drawn >= ONE_DIGIT) {
        copyTile(tile, live);
        return;
      }
      let lane = select(thread, ~thread, ${isChosen(missRanks)}) % ROW_LANES;
      firstPosition = thread / ROW_LANES * ROW_LANES * KEYS + lane;

      var keys: array<u32, KEYS>;
      var slots: array<u32, KEYS>;
      for (var round = 0u; round < KEYS; round++) { keys[round] = keyAt(first + min(positionOf(round), live - 1)); }
      for (var round = 0u; round < KEYS; round++) {
        slots[round] = atomicAdd(&stage[counterOf(keys[round])], u32(positionOf(round) < live));
      }
      workgroupBarrier();
      let runs = layOutRuns(tile);
      workgroupBarrier();
      for (var round = 0u; round < KEYS; round++) { slots[round] += atomicLoad(&stage[counterOf(keys[round])]); }
      workgroupBarrier();
      for (var round = 0u; round < KEYS; round++) {
        if (positionOf(round) < live) { atomicStore(&stage[slots[round]], staged(keys[round], positionOf(round))); }
      }
      findDigitOffsets(tile, runs);
      workgroupBarrier();
      if (workgroupMax(u32(writeOut(first, live, keys))) == 0) { return; }

      // The second scatter goes to the same places as the first, and must land after it.
      storageBarrier();
      if (ownsDigits()) {
        for (var own = 0u; own < OWN_DIGITS; own++) { atomicAdd(&digitOffsets[ownDigit(own)], runs[own].start); }
      }
      scatterCarefully(first, live);
    }`;
}

/** One pipeline serves every pass: `place` numbers the pass, and `shift` and `mask` pick its digit. */
export function onesweepKernel(
  gpu: Context,
  policy: SortPolicy,
  { order, keyType, wordOf, count, tagged, valueType, firstKeys, firstValues }: PassDefinition,
): Kernel {
  const payloadOf = ({ name }: DataType): Payload => (name === 'u32' ? 'words' : 'items');
  const [keys, values] = [payloadOf(keyType), valueType && payloadOf(valueType)];
  const pass = remembered(gpu, `sortPass ${tagged} ${keys} ${values}`, () =>
    passCode(gpu, policy, tagged ? taggedWriteOutCode(keys, values) : bareWriteOutCode()),
  );
  const code = wgsl`
    ${pass}
    ${rankCode(order)}
    ${valueType ? valuesCode(valueType, firstValues) : wgsl``}

    fn keyCount() -> u32 { return ${count}; }
    fn itemAt(index: u32) -> ${keyType} { ${inFirstPass(firstKeys)} return keysIn[index]; }
    fn keyAt(index: u32) -> u32 { return ${wordOf?.(wgsl`itemAt(index)`) ?? wgsl`itemAt(index)`}; }

    fn moveItem(key: u32, index: u32, to: u32) {
      keysOut[to] = ${wordOf ? wgsl`itemAt(index)` : wgsl`key`};
      ${valueType ? wgsl`valuesOut[to] = valueAt(index);` : wgsl``}
    }`;
  const params = {
    keysIn: input(keyType),
    keysOut: packedOutput(keyType),
    ...(valueType && { valuesIn: input(valueType), valuesOut: packedOutput(valueType) }),
    state: atomic(u32),
    place: u32,
    shift: u32,
    mask: u32,
  };
  return defineKernel({ name: 'sortPass', params, code });
}
