// The commonest wrong comparison is `a <= b`. It puts an item before itself, which one thread can tell from one item.
import type { DeviceFn } from '@gridlaunch/launch-core';
import { type Call, raiseFn } from '@gridlaunch/launch-core/abi';
import { wgsl } from '../common/bare.ts';
import { launchOneThread } from '../passes/launch.ts';
import type { Reader } from '../readers/reader.ts';

/** Enqueues the check. Call it after the launches that write the results, so that those fail with it. */
export function checkComparison(call: Call, less: DeviceFn, keys: Reader): void {
  if (keys.capacity === 0) return;
  const raise = raiseFn(
    'notAnOrder',
    null,
    'the comparison puts an item before itself.',
    'Make it false for items that tie: write a < b, and not a <= b.',
  );
  const statements = wgsl`
    if (${keys.count} == 0) { return; }
    let first = ${keys.item(wgsl`0u`)};
    if (${less}(first, first)) { ${raise}(); }`;
  launchOneThread(call, 'checkComparison', statements);
}
