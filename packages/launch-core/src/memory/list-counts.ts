// Writing 0 to a list's count empties the list, and so ends a failure among its items. A scalar does not know what it
// counts, and a launch does not know what the count holds, so each leaves a note here for the other.
import type { Allocation } from './allocation.ts';
import type { Region } from './region.ts';

export interface CountNote {
  /** The items of the list that a launch last pushed to. */
  items?: Region;
  /** Whether the host has written 0 to the count since that launch. */
  isEmptied?: boolean;
}

const notes = /* @__PURE__ */ new WeakMap<Allocation, Record<number, CountNote>>();

export function noteOn({ allocation, start }: Region): CountNote {
  const byStart = notes.get(allocation) ?? {};
  notes.set(allocation, byStart);
  byStart[start] ??= {};
  return byStart[start];
}
