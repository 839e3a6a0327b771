import { checkKeys } from '../errors/checks.ts';
import { fail, type Site } from '../errors/error.ts';
import { volume } from '../kernel/config.ts';
import type { Cooperation } from '../kernel/cooperation.ts';
import { usageIn } from '../kernel/probes.ts';
import type { Target } from '../kernel/source-plugin.ts';
import type { WorkgroupMemory } from '../kernel/workgroup-memory.ts';
import { type BoundLaunch, Launch } from '../launch/launch.ts';
import { bindRequest, type LaunchRequest } from '../launch/start.ts';
import type { Region } from '../memory/region.ts';
import { u32 } from '../types/scalars.ts';
import { UserDispatcher } from '../user-code/user-arguments.ts';
import type { UserCode } from '../user-code/user-code.ts';
import type { UserKernel } from '../user-code/user-kernel.ts';
import { Cache } from '../util/cache.ts';
import { metered } from '../wgsl/effort.ts';
import { locate } from '../wgsl/source.ts';
import { countSyncs } from './count-syncs.ts';
import type { Sync } from './flow.ts';
import { type Split, split } from './split.ts';
import { CONTROL_WORDS, FIRST_RECORDS, TURNS } from './step.wgsl.ts';
import { fixedSteps, openEndedSteps, type Run } from './steps.ts';

const DEFAULT_MAX_STEPS = 100_000;
/** Up to this many steps, enqueuing them all costs less than asking the device whether they are needed. */
const FEW_STEPS = 256;
/** Each step of a graph or a recording is a command, and an object on the host. */
const MAX_FIXED_STEPS = 1_000_000;

/** The splitter writes `main` once for each sync, so it gets the allowance of a longer kernel. */
const SPLIT_FACTOR = 8;
const SPLIT_BASE = 2 ** 17;

const splits = new Cache<string, Split>(256, ({ code }) => code.program.size / 2048);

function stateLength({ call, grid }: LaunchRequest, { storage }: Split): number {
  const words =
    CONTROL_WORDS +
    volume(grid.workgroups) * (storage.workgroupWords + volume(grid.workgroupSize) * storage.threadWords);
  const limit = Math.min(call.runtime.device.maxBindingSize, call.runtime.device.pool.maxBlockSize);
  if (4 * words <= limit) return words;
  const problem = `what lives across gridSync() takes ${4 * words} bytes, and this device can bind ${limit}.`;
  return fail(call, 'unsupported', problem, 'Launch fewer threads, each with more work, or keep less across it.');
}

/** The most syncs that the launch may pass, and whether all their steps are enqueued at once. */
function budgetOf(
  { call, kernel, config, grid, args }: LaunchRequest,
  parts: Split,
): [maxSteps: number, isFixed: boolean] {
  const count = (cap: number): number => countSyncs(parts, grid.memory, args, (kernel as UserKernel).captures, cap);
  if (call.sink.mode === 'prepare') return [0, true];
  if (call.sink.mode === 'submit') {
    const { maxSteps = DEFAULT_MAX_STEPS } = config;
    const needed = Math.min(maxSteps, count(FEW_STEPS));
    return needed <= FEW_STEPS ? [needed, true] : [maxSteps, false];
  }
  const needed = Math.min(
    config.maxSteps ?? Infinity,
    count(Math.min(config.maxSteps ?? DEFAULT_MAX_STEPS, MAX_FIXED_STEPS)),
  );
  if (needed <= MAX_FIXED_STEPS) return [needed, true];
  const { syncs } = parts.flow;
  const { token } = syncs.find(({ path }) => path.some(({ kind }) => kind === 'loop')) ?? (syncs[0] as Sync);
  const problem = 'nothing can be read back in a graph or a recorded stream, so this loop needs a bound.';
  const fix = `Give maxSteps, the most times that it may pass a gridSync(), of at most ${MAX_FIXED_STEPS}.`;
  return fail(call, 'invalid-config', problem, fix, { location: locate(token) });
}

function start(request: LaunchRequest, parts: Split): void {
  const { call, kernel, grid, args, details } = request;
  const { runtime, outcome, stream } = call;
  const { original, code, flow } = parts;
  checkKeys(call, args, 'parameter', original.paramNames);
  const state = call.scratch(u32, stateLength(request, parts));
  const stepArgs = { ...args, gl_syncState: state, gl_syncTurn: 0 };
  const dispatch = new UserDispatcher(call, code, grid).dispatch(
    (kernel as UserKernel).captures,
    stepArgs,
    details.gate,
  );
  const [maxSteps, isFixed] = budgetOf(request, parts);
  const turns = Array.from({ length: TURNS }, (_, turn) =>
    bindRequest(request, { ...dispatch, words: dispatch.words.with(code.offsets.at(-1) as number, turn) }),
  );
  state.write(FIRST_RECORDS);

  const run: Run = {
    device: runtime.device,
    site: outcome.site,
    turns,
    state: state.regions[0] as Region,
    syncs: flow.syncs,
    maxSteps,
    signal: details.signal ?? call.gate?.signal,
  };
  if (volume(grid.workgroups) === 0) call.enqueue(new Launch(turns[0] as BoundLaunch, outcome, stream));
  else if (isFixed) for (const operation of fixedSteps(run, outcome, stream)) call.enqueue(operation);
  else call.enqueue(openEndedSteps(run, outcome, stream));
}

export function cooperate(
  site: Site,
  target: Target,
  code: UserCode,
  memory: WorkgroupMemory,
): Cooperation<LaunchRequest> {
  const usage = usageIn(target, code);
  const key = `${code.key} split ${usage === code.usage(false)} ${JSON.stringify(memory)}`;
  const parts = splits.obtain(key, () =>
    metered(site, SPLIT_FACTOR * code.program.size + SPLIT_BASE, () => split(site, key, code, usage, memory)),
  );
  return { code: parts.code, start: (request) => start(request, parts) };
}
