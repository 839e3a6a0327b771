// Turns a launch, as its caller gave it, into operations.
import { checkKeys } from '../errors/checks.ts';
import { describe } from '../errors/describe.ts';
import { invalid, type Site } from '../errors/error.ts';
import type { CodeKernel } from '../kernel/code-kernel.ts';
import type { Kernel } from '../kernel/define-kernel.ts';
import type { DeviceData } from '../memory/device-data.ts';
import type { DeviceScalar } from '../memory/device-scalar.ts';
import type { Region } from '../memory/region.ts';
import { ABI_VERSION, type LaunchRecord, type Plugin, type Precondition } from '../plugins/plugin.ts';
import { checksPreconditions, offerPreconditions } from '../plugins/preconditions.ts';
import type { U32 } from '../types/scalars.ts';
import { brandOf } from '../util/brand.ts';
import type { CallState } from './call.ts';
import type { Grid, LaunchConfig } from './config.ts';
import { sizeGridOnDevice } from './device-grid.ts';
import type { Dispatch } from './dispatch.ts';
import type { Gate } from './gate.ts';
import { Launch, type LaunchPlan } from './launch.ts';

/** What an algorithm may declare about one of its launches. */
export interface LaunchDetails {
  /** Outputs that the launch writes in full. If it succeeds, their earlier errors are cleared. */
  readonly overwrites?: readonly DeviceData[] | undefined;
  /** For plugins to show. The default is 1. */
  readonly itemsPerThread?: number | undefined;
  /** For plugins to check. */
  readonly preconditions?: readonly Precondition[] | undefined;
  /** The device skips the launch if this is not zero when its turn comes. */
  readonly gate?: DeviceScalar<U32> | undefined;
  /** The launch fails with `aborted` if this is aborted before its submission. */
  readonly signal?: AbortSignal | undefined;
}

/** A launch whose configuration has been checked. */
export interface LaunchRequest {
  readonly call: CallState;
  readonly kernel: Kernel;
  readonly config: LaunchConfig;
  readonly grid: Grid;
  readonly args: Readonly<Record<string, unknown>>;
  readonly details: LaunchDetails;
}

const DETAILS = ['overwrites', 'itemsPerThread', 'preconditions', 'gate', 'signal'];

export function checkKernel(site: Site, kernel: Kernel): void {
  if (brandOf(kernel) !== 'kernel')
    invalid(site, `the kernel is ${describe(kernel)}.`, 'Pass what defineKernel returns.');
}

function capturesOf(kernel: Kernel): unknown[] {
  return Array.from((kernel as Partial<CodeKernel>).captures ?? [], (each) => ('slot' in each ? each.argument : each));
}

function watchesLaunches({ beforeSubmit, onComplete }: Plugin): boolean {
  return (beforeSubmit ?? onComplete) !== undefined;
}

function recordOf({ call, kernel, config, grid, args, details }: LaunchRequest): LaunchRecord {
  const { gate, itemsPerThread = 1, preconditions = [] } = details;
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

export function planOf(request: LaunchRequest, dispatch: Dispatch, deviceGrid?: Region): LaunchPlan {
  const { call, grid, details } = request;
  const { runtime, gate } = call;
  const trips = dispatch.raises.length > 0 ? gate?.word.regions[0] : undefined;
  const uses = trips ? [...dispatch.uses, trips] : dispatch.uses;
  return {
    runtime,
    site: call.outcome.site,
    dispatch,
    grid: deviceGrid ?? grid.dispatch,
    uses: deviceGrid ? [...uses, deviceGrid] : uses,
    reads: deviceGrid ? [...dispatch.reads, deviceGrid] : dispatch.reads,
    writes: dispatch.writes,
    overwrites: details.overwrites?.flatMap((data) => data.regions),
    signal: details.signal,
    // A launch that comes before the word exists has nothing to look at.
    isGated: gate !== undefined && 'code' in request.kernel && (details.gate ?? gate.check) === gate.check,
    trips,
    plugins: runtime.plugins,
    record: runtime.plugins.some(watchesLaunches) ? recordOf(request) : undefined,
  };
}

/** Only kernels from `defineKernel` look at a gate's word. */
function behind({ check, signal }: Gate, kernel: Kernel, details: LaunchDetails): LaunchDetails {
  return { ...details, gate: details.gate ?? ('code' in kernel ? check : undefined), signal: details.signal ?? signal };
}

export function startLaunch(
  call: CallState,
  kernel: Kernel,
  config: LaunchConfig,
  args: LaunchRequest['args'],
  details: LaunchDetails,
): void {
  checkKernel(call, kernel);
  checkKeys(call, details, 'launch detail', DETAILS);
  const { signal } = details;
  if (signal !== undefined && typeof signal?.aborted !== 'boolean') {
    invalid(call, `signal is ${describe(signal)}.`, 'Pass an AbortSignal.');
  }
  const grid = kernel.resolve(call, call.runtime, config);
  const request = {
    call,
    kernel,
    config,
    grid,
    args,
    details: call.gate ? behind(call.gate, kernel, details) : details,
  };
  if (checksPreconditions(call)) {
    offerPreconditions(call, details.preconditions ?? [], [...Object.values(args ?? {}), ...capturesOf(kernel)]);
  }
  if (grid.cooperation) {
    grid.cooperation.start(request);
    return;
  }
  // The count is taken first, since the launch may reset the very slot that holds it.
  const deviceGrid = grid.count && sizeGridOnDevice(call, grid);
  call.runtime.enqueue(new Launch(planOf(request, kernel.dispatch(request), deviceGrid), call.outcome, call.stream));
}
