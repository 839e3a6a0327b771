import { type Fragment, u32, wgsl } from '@gridlaunch/launch-core';
import { bindArray, type Call, raiseFn } from '@gridlaunch/launch-core/abi';
import type { Extent } from '../common/extent.ts';
import { launchOneThread } from '../passes/launch.ts';

/** The extent of `wanted` items. If they exceed the capacity, the call fails with `capacityExceeded` and their number. */
export function checkedCount(call: Call, wanted: Fragment, capacity: number, problem: string, fix: string): Extent {
  const count = call.scratch(u32, 1).scalarAt(0);
  const statements = wgsl`
    let wanted = ${wanted};
    if (wanted > ${u32(capacity)}) { ${raiseFn('capacityExceeded', u32, problem, fix)}(wanted); }
    ${bindArray(count, 'output')}[0] = min(wanted, ${u32(capacity)});`;
  launchOneThread(call, 'checkCapacity', statements);
  return { capacity, count: wgsl`${count}`, counted: true };
}
