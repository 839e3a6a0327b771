// An operator of the caller's has no atomic, and may not commute. So the rows are sorted by group, stably, and each
// group is then a segment to reduce.
import { type DeviceArray, type Fragment, u32, wgsl } from '@gridlaunch/launch-core';
import type { Call } from '@gridlaunch/launch-core/abi';
import type { Fold } from '../operators/monoid.ts';
import { stored } from '../passes/write-items.ts';
import { gatherReader, mapReader, type Reader, within } from '../readers/reader.ts';
import { layOut } from '../runs/expand.ts';
import { reduceSegments } from '../segmented/reduce-plan.ts';
import { ascending, sortRows } from '../sort/several-keys.ts';
import { type Grouping, sizesOf } from './accumulate.ts';

export function foldsInto(call: Call, grouping: Grouping, items: Reader, fold: Fold, results: DeviceArray): void {
  const { groupOfRow, groups } = grouping;
  const { ends, total } = layOut(call, sizesOf(call, grouping));
  // The rows that are left out sort last, where no segment reaches them.
  const keys = mapReader(groupOfRow, u32, (group) => wgsl`min(${group}, ${u32(groups.capacity)})`);
  const rows = sortRows(call, [ascending(keys, groups.capacity)], call.scratch(u32, keys.capacity));
  const kept = within(rows, { capacity: rows.capacity, count: total, counted: true });
  const bounds = (group: Fragment): Fragment => wgsl`
    let begin = select(0, ${ends.item(wgsl`max(${group}, 1) - 1`)}, ${group} > 0);
    let end = ${ends.item(group)};`;
  const segments = { ...groups, bounds, inputs: {}, preconditions: [] };
  reduceSegments(call, stored(call, gatherReader(items, kept)), segments, fold, results);
}
