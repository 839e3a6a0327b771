// What joins the scans of an array's pieces: the total of the earlier pieces, kept on the device.
import { type DeviceArray, wgsl } from '@gridlaunch/launch-core';
import { bindArray, type Call } from '@gridlaunch/launch-core/abi';
import type { Monoid } from '../operators/monoid.ts';
import { launchOneThread } from '../passes/launch.ts';

/** The total before the piece at hand, and the total after it. A piece with no live item leaves both as they are. */
export type Carry = DeviceArray;

export function startCarry(call: Call, { type, code }: Monoid): Carry {
  const carry = call.scratch(type, 2);
  const totals = bindArray(carry, 'output');
  launchOneThread(call, 'startCarry', wgsl`${code} ${totals}[0] = identity(); ${totals}[1] = identity();`);
  return carry;
}

export function advanceCarry(call: Call, carry: Carry): void {
  const totals = bindArray(carry, 'inout');
  launchOneThread(call, 'advanceCarry', wgsl`${totals}[0] = ${totals}[1];`);
}
