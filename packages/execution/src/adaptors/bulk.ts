import {
  type DeviceFn,
  type DeviceScalar,
  defineKernel,
  type Kernel,
  type LaunchConfig,
  type Size,
  type U32,
  wgsl,
} from '@gridlaunch/launch-core';
import { describe, kindOf } from '@gridlaunch/launch-core/abi';
import { checkFunction, checkOptions, invalid } from '../core/checks.ts';
import { success } from '../core/completion.ts';
import type { OnHost } from '../core/host-types.ts';
import { adaptor, run } from '../core/sender.ts';
import { onHost, settle } from '../core/waiting.ts';
import { onDevice } from '../device/chain.ts';
import { argumentsOf, type DeviceArguments, type DeviceErrors, isDeviceFn } from '../device/signature.ts';
import type { Connectable, Sender, Values } from '../protocol.ts';
import { callToEnd, type HostFn } from './continuation.ts';

const NAME = 'bulk';

/** A launch's configuration, apart from how many threads it has. */
export type BulkConfig = Omit<LaunchConfig, 'items' | 'workgroups'>;

function kernelOf(fn: DeviceFn): Kernel {
  const [[, index] = [], ...others] = Object.entries(fn.params);
  if (index?.name !== 'u32') invalid(NAME, `${fn.name} takes no index first.`, 'Give it a first parameter of u32.');
  const args = wgsl.raw(others.map(([name]) => `, ${name}`).join(''));
  const call = wgsl`${fn}(gl_t.index ${args})`;
  const code = wgsl`fn main(gl_t: Thread) { if (gl_t.inRange) { ${fn.returns ? wgsl`_ =` : wgsl``} ${call}; } }`;
  return defineKernel({ name: fn.name, params: Object.fromEntries(others), code });
}

function bulkOnDevice(items: LaunchConfig['items'], kernel: Kernel, config: BulkConfig): never {
  checkOptions(NAME, config, ['workgroupSize', 'workgroupMemory', 'cooperative', 'maxSteps']);
  const whole = { ...config, items } as LaunchConfig;
  return adaptor(
    NAME,
    function* (task, source) {
      const before = yield run(task, source);
      if (before.kind !== 'value') return before;
      const args = argumentsOf(NAME, kernel, kernel.params, before.values);
      onDevice(task, NAME, (gpu) => gpu.launch(kernel, whole, args as never));
      // The kernel may have written the scalars, so the values that were read back for them earlier are dropped.
      return success(...before.values);
    },
    true,
  );
}

function bulkOnHost(count: unknown, fn: HostFn): never {
  if (!Number.isSafeInteger(count) || (count as number) < 0) {
    invalid(NAME, `the shape is ${describe(count)}.`, 'For a host function, pass a whole number.');
  }
  return adaptor(NAME, function* (task, source) {
    const before = yield settle(task, yield run(task, source));
    const args = yield onHost(task, before);
    if (args.kind !== 'value') return args;
    for (let index = 0; index < (count as number); index++) {
      const result = fn(index, ...args.values);
      // Most functions have finished when they return, and then cost no step of the task.
      if (Object(result) !== result) continue;
      const ending = yield callToEnd(task, () => result, []);
      if (ending.kind !== 'value') return ending;
    }
    return before;
  });
}

/**
 * Runs something for each index of `shape`, and passes the values on. A kernel takes the first values as its
 * parameters; a device or a host function takes the index before them. Of several failures, the lowest index's stands.
 */
export function bulk<K extends Kernel>(
  shape: Size | DeviceScalar<U32>,
  kernel: K,
  config?: BulkConfig,
): <V extends DeviceArguments<K['params']>, E>(source: Connectable<V, E>) => Sender<V, E | DeviceErrors<K['errors']>>;
export function bulk<F extends DeviceFn>(
  shape: Size | DeviceScalar<U32>,
  fn: F,
  config?: BulkConfig,
): <V extends Values, E>(source: Connectable<V, E>) => Sender<V, E | DeviceErrors<F['errors']>>;
export function bulk<V extends Values>(
  shape: number,
  fn: (index: number, ...values: OnHost<NoInfer<V>>) => unknown,
): <E>(source: Connectable<V, E>) => Sender<V, E | Error>;
export function bulk(shape: Size | DeviceScalar<U32>, work: unknown, config?: BulkConfig): unknown {
  if (isDeviceFn(work)) return bulkOnDevice(shape, kernelOf(work), config ?? {});
  if (kindOf(work) === 'kernel') return bulkOnDevice(shape, work as Kernel, config ?? {});
  checkFunction(NAME, 'the work', work, 'Pass a kernel, a device function or a function.');
  if (config !== undefined) invalid(NAME, 'a host function has no launch configuration.', 'Leave it out.');
  return bulkOnHost(shape, work as HostFn);
}
