// Adds a check to the call for each precondition that the launch ABI defines.
import { type DeviceFn, type DeviceScalar, type Fragment, type U32, u32, wgsl } from '@gridlaunch/launch-core';
import { type Call, type Items, overlapOf, type Precondition } from '@gridlaunch/launch-core/abi';
import { show } from '../log/show.ts';
import { broken } from './failure.ts';
import { findFirst, loadedType } from './find-first.ts';
import { checkRanges } from './ranges.ts';

interface Counted {
  readonly count: DeviceScalar<U32>;
  readonly capacity: number;
}

/**
 * The counted arrays that each call has checked. Most of an algorithm's launches take the same one, and one check is
 * enough.
 */
const checkedCounts = new WeakMap<Call, Counted[]>();

function checkCount(call: Call, { count, capacity }: Counted): void {
  const checked = checkedCounts.get(call) ?? [];
  if (checked.some((each) => each.capacity <= capacity && overlapOf(each.count, count) !== 'none')) return;
  checkedCounts.set(call, [...checked, { count, capacity }]);
  call.inspect(count, ([found = 0]) => {
    if (found <= capacity) return;
    const problem = `a count of ${found} on the device exceeds its array's capacity of ${capacity}.`;
    broken(call, problem, 'Allocate more, or cap the count.', { values: [found, capacity] });
  });
}

function checkSorted(call: Call, { name, items, less }: { name: string; items: Items; less: DeviceFn }): void {
  const [own, previous] = [items.item(wgsl`index`), items.item(wgsl`index - 1`)];
  const offends = wgsl`index > 0 && ${less}(${own}, ${previous})`;
  const values = [own, previous].map((value) => [loadedType(items), value] as const);
  findFirst(call, { name: 'checkSorted', items, offends, values }, (index, found) => {
    const problem = `${name} is not in order: item ${index} is ${show(found[0])}, and the one before it is ${show(found[1])}.`;
    broken(call, problem, 'Sort it by the same comparison first.', { index, values: found });
  });
}

function checkIndices(call: Call, { name, indices, length }: { name: string; indices: Items; length: Fragment }): void {
  const own = indices.item(wgsl`index`);
  const offends = wgsl`${own} < 0 || u32(${own}) >= ${length}`;
  const values = [
    [loadedType(indices), own],
    [u32, length],
  ] as const;
  findFirst(call, { name: 'checkIndices', items: indices, offends, values }, (index, found) => {
    const problem = `${name}[${index}] is ${found[0]}, but there are ${found[1]} items.`;
    broken(call, problem, 'Keep every index from 0 to one less than that.', { index, values: found });
  });
}

const CHECKS: Record<string, (call: Call, operands: never) => void> = {
  counted: checkCount,
  sorted: checkSorted,
  'in-range': checkIndices,
  ranges: checkRanges,
};

/** Adds the check for one precondition. An unknown kind is left alone, since it is meant for another plugin. */
export function checkPrecondition(call: Call, { kind, operands }: Precondition): void {
  if (Object.hasOwn(CHECKS, kind)) CHECKS[kind]?.(call, operands as never);
}
