// The scanner that adds up runs of equal keys. Each thread takes a block of items. A run's head gives its key and the
// total of the run before, and these go out through workgroup memory, a part at a time.
import { type DataType, type DeviceFn, type Fragment, wgsl } from '@gridlaunch/launch-core';
import { blockedLoader } from '../collectives/loaders.wgsl.ts';
import { eachStep } from '../collectives/steps.wgsl.ts';
import type { TileFoldCode } from '../collectives/tile.wgsl.ts';
import { stagingWriter } from '../collectives/writers.wgsl.ts';
import type { RestartingFold } from '../operators/restarting.wgsl.ts';
import { stepCheckCode } from '../operators/steps.wgsl.ts';
import type { ScannerCode } from '../scan/kernel.wgsl.ts';
import type { RunsPolicy } from '../tuning/policies.ts';

/** The items are `{ marks, key, value }`, and the head of each run is marked. */
export interface Runs {
  readonly key: DataType;
  readonly result: DataType;
  readonly fold: RestartingFold;
  /** The built-in equality, if the keys use it. It is quicker than the marks, but also sees keys past the end. */
  readonly equal: DeviceFn | undefined;
  /**
   * Whether the values are combined as they are. The caller's operator may do that, and must see no value past the end.
   */
  readonly takesValues: boolean;
  /** Statements of a run's `position`, its `key`, and the result of the run before, which is `value`. */
  readonly store: Fragment;
}

export function runsScanner(tiles: TileFoldCode, policy: RunsPolicy, runs: Runs): ScannerCode {
  const { key, result, fold, equal, takesValues, store } = runs;
  const { inner } = fold;
  const steps = 4 * policy.quads;
  return wgsl`
    ${blockedLoader(tiles, policy)}
    ${stagingWriter(tiles, policy.slots, [key, result], store)}
    ${stepCheckCode(fold)}

    var<private> previous: ${key};
    // This has a bit for each of the thread's items.
    var<private> heads: u32;
    var<private> running: ${inner.identity.returns as DataType};
    var<private> slot: u32;
    // A fold is tested by its steps only if no item is negative, so that a part of a run overflows only if the run does.
    var<private> hasOverflowed: bool;

    fn isHead(step: u32) -> bool { return (heads & (1u << step)) != 0; }

    fn markStep(step: u32) {
      heads |= ${equal ? wgsl`u32(!${equal}(previous, items[step].key))` : wgsl`items[step].marks`} << step;
      previous = items[step].key;
    }

    fn addStep(step: u32) {
      let own = ${inner.lift}(items[step].value, indexOf(step));
      hasOverflowed |= overflowsStep(Value(0, running), Value(u32(isHead(step)), own));
      if (isHead(step)) { running = own; } else { running = ${inner.combine}(running, own); }
    }

    fn addLiveStep(step: u32) {
      if (indexOf(step) < itemCount()) {
        addStep(step);
      } else {
        // The staging adds it all the same.
        ${takesValues ? wgsl`items[step].value = ${inner.identity}();` : wgsl``}
      }
    }

    fn foldOwnItems() -> Value {
      let first = indexOf(0);
      previous = itemAt(clamp(first, 1, itemCount()) - 1).key;
      heads = u32(first == 0);
      ${eachStep('markStep', steps)}
      running = ${inner.identity}();
      if (first + ITEMS <= itemCount()) {
        ${eachStep('addStep', steps)}
      } else {
        heads = extractBits(heads, 0, itemCount() - min(first, itemCount()));
        ${eachStep('addLiveStep', steps)}
      }
      return Value(countOneBits(heads), running);
    }

    fn spreadPrefixes(first: Value) {}

    fn stageStep(step: u32) {
      if (isHead(step) & (slot < SLOTS)) { stagePair(slot, items[step].key, ${inner.finish}(running)); }
      slot += u32(isHead(step));
      addStep(step);
    }

    fn writeTile(prefix: Value, scanned: Scanned) {
      let runs = workgroupBroadcast(scanned.total.marks);
      let before = combine(prefix, scanned.before).value;
      // A thread with a head takes each step again, from the true total before it. Others take theirs as one.
      hasOverflowed |= (heads == 0) & overflowsStep(Value(0, before), Value(0, running));
      for (var done = 0u; done < runs; done += SLOTS) {
        // The subtraction wraps around for heads that have been stored already, which puts them out of range.
        slot = scanned.before.marks - done;
        running = before;
        // This changes nothing. Without it a compiler would work out all the steps before the loop, and hold them in
        // registers.
        heads ^= done >> 31;
        if (i32(slot) < i32(SLOTS) && i32(slot + countOneBits(heads)) > 0) { ${eachStep('stageStep', steps)} }
        storeStaged(prefix.marks + done, runs - done);
      }
      if (hasOverflowed) { raiseOverflow(); }
    }` as ScannerCode;
}
