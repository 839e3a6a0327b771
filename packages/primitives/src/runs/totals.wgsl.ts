// Adds up the runs of equal keys. Each thread takes consecutive items. A run's head gives its key and the total of the
// run before, and these go out through workgroup memory, a part at a time, so that neighbours store neighbours.
import { type Context, type DeviceFn, type Fragment, wgsl } from '@gridlaunch/launch-core';
import { liftCode, tileGridCode } from '../collectives/tile.wgsl.ts';
import { workgroupScanCode } from '../collectives/workgroup-scan.wgsl.ts';
import { constants, unrolled } from '../common/constants.ts';
import { quadOf } from '../readers/reader.ts';
import { carryCode } from '../scan/carry.ts';
import { atEndCode, type Emitting } from '../scan/emit.wgsl.ts';
import { scanMainCode } from '../scan/scan.wgsl.ts';
import type { RunsPolicy } from '../tuning/policies.ts';
import type { RunTypes } from './policy.ts';

/**
 * The job's items have a `key`, and its fold restarts where that changes. Its `emit` is statements of a `run`'s number,
 * its `key`, and the total of the run before, which is `earlier`. `equal` may be given keys past the end.
 */
export function runTotalsCode(
  gpu: Context,
  policy: RunsPolicy,
  { key, total, hasValues }: RunTypes,
  equal: DeviceFn,
  { reader, fold, emit, atEnd }: Emitting,
  prefixes: Fragment,
): Fragment {
  const items = 4 * policy.quads;
  return wgsl`
    ${workgroupScanCode(gpu, policy.threads, fold.monoid)}
    ${tileGridCode(policy, reader)}
    ${liftCode(fold.lift)}
    ${prefixes}
    ${carryCode(undefined)}
    ${scanMainCode()}
    ${constants({ ITEMS: items, ROUNDS: policy.slots, HAS_VALUES: hasValues })}
    const SLOTS = ROUNDS * THREADS;
    alias Key = ${key};
    alias Total = ${total};

    var<workgroup> stagedKeys: array<Key, SLOTS>;
    var<workgroup> stagedTotals: array<Total, SLOTS>;
    var<private> first: u32;
    var<private> keys: array<Key, ITEMS>;
    var<private> values: array<Total, ITEMS>;
    var<private> previous: Key;
    var<private> heads: u32;
    var<private> running: Total;
    var<private> slot: u32;

    fn itemAt(index: u32) -> Item { return ${reader.item(wgsl`index`)}; }
    fn valueOf(x: Item) -> Total { return ${fold.lift as Fragment}.value; }
    fn append(a: Total, b: Total) -> Total { return combine(Value(0, a), Value(0, b)).value; }
    fn isHead(step: u32) -> bool { return (heads & (1u << step)) != 0; }

    fn loadRound(round: u32) {
      let quad = min(first / 4 + round, (itemCount() - 1) / 4);
      let items = ${quadOf(reader)};
      for (var item = 0u; item < 4; item++) {
        keys[4 * round + item] = items[item].key;
        values[4 * round + item] = valueOf(items[item]);
      }
    }

    fn markStep(step: u32) {
      heads |= u32(!${equal}(previous, keys[step])) << step;
      previous = keys[step];
    }

    fn addStep(step: u32) {
      if (isHead(step)) { running = values[step]; } else { running = append(running, values[step]); }
    }

    fn addLiveStep(step: u32) {
      if (first + step < itemCount()) {
        addStep(step);
      } else if (HAS_VALUES) {
        // The staging adds it all the same.
        values[step] = identity().value;
      }
    }

    fn stageStep(step: u32) {
      if (isHead(step) & (slot < SLOTS)) {
        stagedKeys[slot] = keys[step];
        stagedTotals[slot] = running;
      }
      slot += u32(isHead(step));
      addStep(step);
    }

    fn emit(run: u32, key: Key, earlier: Total) { ${emit} }

    fn foldOtherTile(tile: u32) -> Value {
      let begin = (tile * THREADS + thread) * ITEMS;
      var total = identity();
      for (var index = begin; index < begin + ITEMS; index++) { total = combine(total, lift(itemAt(index), index)); }
      return workgroupScan(total).total;
    }

    fn foldOwnItems() -> Value {
      previous = itemAt(clamp(first, 1, itemCount()) - 1).key;
      ${unrolled('loadRound', policy.quads)}
      heads = u32(first == 0);
      ${unrolled('markStep', items)}
      running = identity().value;
      if (first + ITEMS <= itemCount()) {
        ${unrolled('addStep', items)}
      } else {
        heads = extractBits(heads, 0, itemCount() - min(first, itemCount()));
        ${unrolled('addLiveStep', items)}
      }
      return Value(countOneBits(heads), running);
    }

    fn scanTile(tile: u32) {
      first = (tile * THREADS + thread) * ITEMS;
      let own = foldOwnItems();
      let scanned = workgroupScan(own);
      announce(tile, scanned.total);
      let runs = workgroupBroadcast(scanned.total.marks);
      let prefix = carriedPrefix(tile, scanned.total);
      let before = combine(prefix, scanned.before).value;

      for (var done = 0u; done < runs; done += SLOTS) {
        // It wraps for heads that have gone out already.
        slot = scanned.before.marks - done;
        running = before;
        // It changes nothing, but a compiler would otherwise work all the steps out before the loop, and hold them.
        heads ^= done >> 31;
        if (i32(slot) < i32(SLOTS) && i32(slot + own.marks) > 0) { ${unrolled('stageStep', items)} }
        workgroupBarrier();
        for (var round = 0u; round < ROUNDS; round++) {
          let staged = round * THREADS + thread % THREADS;
          if (staged < runs - done) { emit(prefix.marks + done + staged, stagedKeys[staged], stagedTotals[staged]); }
        }
        workgroupBarrier();
      }
      ${atEndCode(atEnd)}
    }`;
}
