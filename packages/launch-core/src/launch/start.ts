// Turns a launch, as its caller gave it, into steps.
import type { LaunchDetails } from '../api/call.ts';
import type { DeviceData, DeviceScalar, LaunchConfig } from '../api/objects.ts';
import { ABI_VERSION, type LaunchRecord, type Plugin } from '../api/plugin.ts';
import type { ParamCopy } from '../device/dispatch.ts';
import { type Stored, storedIn } from '../device/stored.ts';
import { checkKeys } from '../errors/checks.ts';
import { describe } from '../errors/describe.ts';
import { invalid, type Site } from '../errors/error.ts';
import type { ClosedCode } from '../kernel/arguments.ts';
import type { Grid } from '../kernel/config.ts';
import type { Cooperation } from '../kernel/cooperation.ts';
import type { Arguments, Kernel, KernelDispatch } from '../kernel/kernel.ts';
import { lengthOf, type Region } from '../memory/region.ts';
import type { U32 } from '../types/scalars.ts';
import { brandOf } from '../util/brand.ts';
import { MAX_U32 } from '../util/math.ts';
import { STORAGE } from '../util/usage-flags.ts';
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

const NO_DETAILS: LaunchDetails = {};
const DETAILS = ['overwrites', 'copiedCounts', 'itemsPerThread', 'preconditions', 'gate', 'signal'];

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

/** The word that has a scalar, or the count of a counted array, unless that is worked out from others. */
function wordOf({ live, regions }: Stored): Region | undefined {
  if (!live) return regions[0];
  return live.sources.length === 1 && live.sources[0]?.skip === 0 ? live.sources[0].region : undefined;
}

function withDetails(dispatch: KernelDispatch, { overwrites, copiedCounts }: LaunchDetails): KernelDispatch {
  if (!overwrites && !copiedCounts) return dispatch;
  const storedCopies = copiedCounts?.flatMap(({ from, to, limit }) => {
    const word = wordOf(from);
    const copy = dispatch.copies.findIndex(({ region, bytes }) => bytes === 4 && word?.overlaps(region));
    return copy < 0 ? [] : { copy, limit, region: to.regions[0] as Region };
  });
  return { ...dispatch, overwrites: overwrites?.flatMap(({ regions }) => regions), storedCopies };
}

/**
 * Binds a launch outside any plan. That serves one which plugins or a signal follow, or which is dispatched many times.
 */
export function bindRequest(request: LaunchRequest, dispatch: KernelDispatch): BoundLaunch {
  const { call, details } = request;
  const record = call.runtime.plugins.some(watchesLaunches) ? recordOf(request, dispatch.canBeGated) : undefined;
  return bindLaunch(call, withDetails(dispatch, details), details.signal, record);
}

type Tiled = Stored & { readonly tiles?: { readonly itemsPerWorkgroup: number; readonly limit: number } };

/**
 * What to give as a launch's `items` for one whole workgroup to each `itemsPerWorkgroup` of a count, which is capped at
 * `limit`. The count is a scalar of `u32`, or that of a counted array.
 */
export function tiled(count: DeviceData, itemsPerWorkgroup: number, limit: number): DeviceScalar<U32> {
  return Object.assign(Object.create(count), { tiles: { itemsPerWorkgroup, limit } });
}

/** The dispatch of a launch whose size only the device knows. */
function deviceSized({ call, kernel, grid, args, details }: LaunchRequest, given: Stored): KernelDispatch {
  let word = wordOf(given);
  // The kernel that works out the grid must be able to bind the count. A foreign shader knows nothing of a limit.
  if (!word || !(word.block.usage & STORAGE && grid.folds)) word = countLive(call, given);
  const count = storedIn(call.runtime.device, 'scalar', word);
  const dispatch = kernel.dispatch(call, { ...grid, count }, args, details.gate);
  if (!grid.folds) return dispatch;
  const size = grid.workgroupSize[0];
  const { tiles } = given as Tiled;
  const { itemsPerWorkgroup = size, limit = MAX_U32 } = tiles ?? {};
  const capacity = given.live ? lengthOf(given.regions) : MAX_U32;
  const rule = { itemsPerWorkgroup, limit: Math.min(limit, capacity), threads: tiles ? size : 0 };
  const items = dispatch.copies.find(({ word }) => word === 0) as ParamCopy;
  const copies = [...dispatch.copies.filter((copy) => copy !== items), { ...items, grid: rule }];
  return { ...dispatch, copies, grid: undefined };
}

export function startLaunch(
  call: ActiveCall,
  kernel: Kernel,
  config: LaunchConfig,
  args: Arguments,
  details = NO_DETAILS,
): void {
  checkKernel(call, kernel);
  if (details !== NO_DETAILS) checkKeys(call, details, 'launch detail', DETAILS);
  const { signal } = details;
  if (signal !== undefined && typeof signal?.aborted !== 'boolean') {
    invalid(call, `signal is ${describe(signal)}.`, 'Pass an AbortSignal.');
  }
  const grid = kernel.resolve(call, call.runtime, config);
  const request = { call, kernel, config, grid, args, details };
  const dispatch = grid.cooperation
    ? undefined
    : grid.count
      ? deviceSized(request, grid.count)
      : kernel.dispatch(call, grid, args, details.gate);
  // Checks come after what the dispatch has enqueued, which may find that a list has recovered from a failure.
  if (checksPreconditions(call)) {
    const values = [...Object.values(args ?? {}), ...capturesOf(kernel), config.items];
    offerPreconditions(call, details.preconditions ?? [], values);
  }
  if (!dispatch) (grid.cooperation as Cooperation<LaunchRequest>).start(request);
  else if (signal || call.runtime.plugins.some(watchesLaunches))
    call.enqueue(new Launch(bindRequest(request, dispatch), call.outcome, call.stream));
  else call.add(new LaunchStep(withDetails(dispatch, details)));
}
