// Turns a launch, as its caller gave it, into steps.
import type { LaunchDetails } from '../api/call.ts';
import type { LaunchConfig } from '../api/objects.ts';
import { ABI_VERSION, type LaunchRecord, type Plugin } from '../api/plugin.ts';
import { sizeGrid } from '../device/raw-kernels.ts';
import { checkUsage, type Stored } from '../device/stored.ts';
import { checkKeys } from '../errors/checks.ts';
import { describe } from '../errors/describe.ts';
import { invalid, type Site } from '../errors/error.ts';
import type { ClosedCode } from '../kernel/arguments.ts';
import type { Grid } from '../kernel/config.ts';
import type { Cooperation } from '../kernel/cooperation.ts';
import type { Arguments, Kernel, KernelDispatch } from '../kernel/kernel.ts';
import type { Region } from '../memory/region.ts';
import { u32 } from '../types/scalars.ts';
import { brandOf } from '../util/brand.ts';
import { COPY_SRC, INDIRECT } from '../util/usage-flags.ts';
import { type BoundLaunch, bindLaunch, Launch } from './launch.ts';
import { checksPreconditions, offerPreconditions } from './preconditions.ts';
import type { ActiveCall } from './runtime.ts';
import { LaunchStep } from './steps.ts';
import { countLive } from './storage.ts';

/** A launch whose configuration has been checked. */
export interface LaunchRequest {
  readonly call: ActiveCall;
  readonly kernel: Kernel;
  readonly config: LaunchConfig;
  readonly grid: Grid;
  readonly args: Arguments;
  readonly details: LaunchDetails;
}

const DETAILS = ['overwrites', 'itemsPerThread', 'preconditions', 'gate', 'signal'];

export function checkKernel(site: Site, kernel: Kernel): void {
  if (brandOf(kernel) !== 'kernel')
    invalid(site, `the kernel is ${describe(kernel)}.`, 'Pass what defineKernel returns.');
}

function capturesOf(kernel: Kernel): unknown[] {
  return Array.from((kernel as Partial<ClosedCode>).captures ?? [], (each) => ('slot' in each ? each.argument : each));
}

export function watchesLaunches({ beforeSubmit, onComplete }: Plugin): boolean {
  return (beforeSubmit ?? onComplete) !== undefined;
}

function recordOf({ call, kernel, config, grid, args, details }: LaunchRequest, canBeGated: boolean): LaunchRecord {
  const { gate = canBeGated ? call.gate?.check : undefined, itemsPerThread = 1, preconditions = [] } = details;
  return {
    abiVersion: ABI_VERSION,
    kernel,
    config: { ...config },
    args: { ...args },
    captures: capturesOf(kernel),
    stream: call.stream,
    call,
    workgroups: grid.count ? undefined : grid.workgroups,
    workgroupSize: grid.workgroupSize,
    workgroupBytes: grid.workgroupBytes,
    itemsPerThread,
    preconditions,
    gate,
  };
}

function withDetails(dispatch: KernelDispatch, { overwrites }: LaunchDetails): KernelDispatch {
  return overwrites ? { ...dispatch, overwrites: overwrites.flatMap(({ regions }) => regions) } : dispatch;
}

/**
 * Binds a launch outside any plan. That serves one which plugins or a signal follow, or which is dispatched many times.
 */
export function bindRequest(request: LaunchRequest, dispatch: KernelDispatch): BoundLaunch {
  const { call, details } = request;
  const record = call.runtime.plugins.some(watchesLaunches) ? recordOf(request, dispatch.canBeGated) : undefined;
  return bindLaunch(call, withDetails(dispatch, details), details.signal, record);
}

/** The dispatch of a launch whose size only the device knows. */
function deviceSized({ call, kernel, grid, args, details }: LaunchRequest, given: Stored): KernelDispatch {
  const { device, makeData } = call.runtime;
  const count = given.live ? makeData('scalar', u32, [countLive(call, given)]) : given;
  const items = count.regions[0] as Region;
  checkUsage(call, 'items', items, COPY_SRC, 'COPY_SRC');
  const sized = call.temporary(3, INDIRECT);
  // The grid is sized first, since the launch may reset the very slot that has the count.
  call.add(new LaunchStep(sizeGrid(device, items, grid.workgroupSize[0], grid.folds, sized)));
  const dispatch = kernel.dispatch(call, { ...grid, count }, args, details.gate);
  return { ...dispatch, grid: sized, uses: [...dispatch.uses, sized], reads: [...dispatch.reads, sized] };
}

export function startLaunch(
  call: ActiveCall,
  kernel: Kernel,
  config: LaunchConfig,
  args: Arguments,
  details: LaunchDetails,
): void {
  checkKernel(call, kernel);
  checkKeys(call, details, 'launch detail', DETAILS);
  const { signal } = details;
  if (signal !== undefined && typeof signal?.aborted !== 'boolean') {
    invalid(call, `signal is ${describe(signal)}.`, 'Pass an AbortSignal.');
  }
  const grid = kernel.resolve(call, call.runtime, config);
  const request = { call, kernel, config, grid, args, details };
  if (checksPreconditions(call)) {
    const values = [...Object.values(args ?? {}), ...capturesOf(kernel), config.items];
    offerPreconditions(call, details.preconditions ?? [], values);
  }
  if (grid.cooperation) {
    (grid.cooperation as Cooperation<LaunchRequest>).start(request);
    return;
  }
  const dispatch = grid.count ? deviceSized(request, grid.count) : kernel.dispatch(call, grid, args, details.gate);
  if (signal || call.runtime.plugins.some(watchesLaunches))
    call.enqueue(new Launch(bindRequest(request, dispatch), call.outcome, call.stream));
  else call.add(new LaunchStep(withDetails(dispatch, details)));
}
