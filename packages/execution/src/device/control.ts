// Branches and loops on the device. A branch skips its steps by writing its own number, called a mark, into the gate's
// flag. Later launches read that flag and do nothing. Each branch or loop clears only its own mark, so it never undoes
// a skip that a raise, or a branch or a loop around it, asked for.
import { type DeviceFn, type DeviceScalar, defineKernel, inout, output, u32, wgsl } from '@gridlaunch/launch-core';
import { invalid } from '../core/checks.ts';
import type { Task } from '../core/task.ts';
import { ONE_THREAD, onDevice } from './chain.ts';
import { ScalarSteps } from './scalar-steps.ts';
import { storedType } from './signature.ts';

/** A raise closes the gate by writing this into its flag. */
const RAISED = 1;

export function predicateOf(name: string, test: DeviceFn): ScalarSteps {
  if (storedType(test)?.name !== 'u32') {
    invalid(name, `${test.name} returns ${test.returns?.name ?? 'nothing'}.`, 'Pass a test that returns bool.');
  }
  return new ScalarSteps(name, [test]);
}

/** Closes the gate if `flag` is, or is not, zero. Returns the mark. */
export function closeIf(task: Task, name: string, flag: DeviceScalar, isSet: boolean): number {
  const kernel = defineKernel({
    name,
    params: { word: output(u32), flag: u32, isSet: u32, mark: u32 },
    code: 'fn main() { if (min(flag, 1) == isSet) { word[0] = mark; } }',
  });
  return onDevice(task, name, (gpu, chain) => {
    const mark = (task.lastMark ?? RAISED) + 1;
    task.lastMark = mark;
    chain.hasMarks = true;
    gpu.launch(kernel, ONE_THREAD, { word: chain.gate.word, flag: flag as never, isSet: Number(isSet), mark });
    return mark;
  });
}

function swap(task: Task, name: string, mark: number, ifOpen: number): void {
  const kernel = defineKernel({
    name,
    params: { word: inout(u32), mark: u32, ifOpen: u32 },
    code: 'fn main() { if (word[0] == mark) { word[0] = 0; } else if (word[0] == 0) { word[0] = ifOpen; } }',
  });
  onDevice(task, name, (gpu, chain) => {
    chain.hasMarks = true;
    chain.gate.bypass(() => gpu.launch(kernel, ONE_THREAD, { word: chain.gate.word, mark, ifOpen }));
  });
}

/** Opens the gate if it has this mark, and closes it with the mark if it is open. */
export function flip(task: Task, name: string, mark: number): void {
  swap(task, name, mark, mark);
}

/** Opens the gate if it has this mark. */
export function reopen(task: Task, name: string, mark: number): void {
  swap(task, name, mark, 0);
}

/** Copies a value, unless the gate is closed. */
export function store(task: Task, name: string, value: unknown, target: DeviceScalar): void {
  const { type } = target;
  const code = wgsl`fn main() { stored[0] = value; }`;
  const kernel = defineKernel({ name, params: { value: type, stored: output(type) }, code });
  onDevice(task, name, (gpu) => gpu.launch(kernel, ONE_THREAD, { value, stored: target } as never));
}
