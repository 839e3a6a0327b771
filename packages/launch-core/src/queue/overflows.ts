// An overflow spoils one frame of a loop, and must not spoil those after it. What overflowed has real items, so work on it
// can run. Once something that it spoiled has been replaced, the next frame has begun, and any write clears its marks.
import type { GridlaunchError } from '../errors/error.ts';
import type { Mark } from '../memory/allocation.ts';
import { intersects } from '../memory/byte-set.ts';
import { rootOf } from './failures.ts';
import { type Changes, leniency, SETTLED, unmark } from './marks.ts';
import { type Effects, NO_REGIONS } from './operation.ts';

/** The overflows of past frames. */
export const pastOverflows = /* @__PURE__ */ new WeakSet<GridlaunchError>();

function overflowBehind({ outcome }: Mark): GridlaunchError | undefined {
  const root = rootOf(outcome.error as GridlaunchError);
  return root.raised === 'capacityExceeded' ? root : undefined;
}

export function isOfPastFrame(mark: Mark): boolean {
  return pastOverflows.has(overflowBehind(mark) as GridlaunchError);
}

function onSuccess({ writes = NO_REGIONS, overwrites = NO_REGIONS }: Effects, changes: Changes | undefined): void {
  for (const region of overwrites) {
    const { settled, lists } = region.allocation;
    if (settled.length === 0) continue;
    for (const mark of settled) {
      const overflow = overflowBehind(mark);
      if (overflow && intersects(mark, region)) pastOverflows.add(overflow);
    }
    // All that was wrong with a list that overflowed was its count.
    for (const { count, items } of lists?.values() ?? [])
      if (intersects(count, region)) unmark(items, SETTLED, changes, isOfPastFrame);
  }
  // A kernel may write only a part of its output. The rest is then at worst a part of the frame before.
  for (const region of writes) unmark(region, SETTLED, changes, isOfPastFrame);
}

/** Brings these rules into force. Only code that has the passes for users' code can overflow. */
export function tolerateOverflows(): void {
  leniency.letsRun = overflowBehind;
  leniency.onSuccess = onSuccess;
}
