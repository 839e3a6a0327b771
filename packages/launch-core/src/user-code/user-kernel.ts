import type { Stored } from '../device/stored.ts';
import { fail, type Site } from '../errors/error.ts';
import { checkFeatures } from '../kernel/bind-code.ts';
import { type Grid, type GridConfig, volume } from '../kernel/config.ts';
import type { Arguments, Kernel, KernelDefaults, KernelDispatch, Launcher } from '../kernel/kernel.ts';
import type { Params } from '../kernel/params.ts';
import { usageIn } from '../kernel/probes.ts';
import type { Target } from '../kernel/source-plugin.ts';
import { checkWorkgroupBytes, NO_MEMORY } from '../kernel/workgroup-memory.ts';
import { BRAND } from '../util/brand.ts';
import type { ErrorTypes } from '../wgsl/device-fn.ts';
import type { Unit } from '../wgsl/flatten.ts';
import type { Capture } from '../wgsl/slots.ts';
import { locate } from '../wgsl/source.ts';
import { LastLaunch } from './last-launch.ts';
import { requireSplitter } from './splitter.ts';
import { UserDispatcher } from './user-arguments.ts';
import type { UserCode } from './user-code.ts';
import { resolveConfig } from './user-config.ts';
import { resolveLengths } from './user-memory.ts';

/** What `defineKernel` makes. */
export class UserKernel<P extends Params = Params, E extends ErrorTypes = ErrorTypes> implements Kernel<P, E> {
  readonly [BRAND] = 'kernel';
  readonly name: string;
  /** By a context's list of plugins, which is replaced whenever its pipelines are. */
  #lastLaunches: WeakMap<object, LastLaunch | undefined> | undefined;

  constructor(
    readonly params: P,
    readonly errors: E,
    readonly defaults: KernelDefaults,
    readonly code: UserCode,
    /** The arguments of the slots that have no name. */
    readonly captures: readonly Capture[],
  ) {
    this.name = code.name;
  }

  resolve(site: Site, target: Target, config: GridConfig): Grid {
    const last = this.#lastLaunches?.get(target.plugins);
    if (last?.hasConfig(config)) return last.grid;
    const grid = this.#resolveAnew(site, target, config);
    // A kernel with captures is mostly defined for one launch.
    if (this.captures.length > 0) return grid;
    this.#lastLaunches ??= new WeakMap();
    this.#lastLaunches.set(target.plugins, LastLaunch.of(config, grid));
    return grid;
  }

  #resolveAnew(site: Site, target: Target, config: GridConfig): Grid {
    const { code, defaults } = this;
    const grid = resolveConfig(site, target.device, config, defaults.workgroupSize);
    const usage = usageIn(target, code);
    const stray = usage.features.get('deviceLaunch');
    if (stray) {
      const fix = "Give it a launchSlot() parameter, in the kernel's own code.";
      fail(site, 'unsupported', 'deviceLaunch has no launch slot here.', fix, { location: locate(stray) });
    }
    if (usage.features.size > 0) checkFeatures(site, target.device, usage.features);
    // A kernel that does not parse gets no more checks, since none of its arrays are known. The device reports the
    // error.
    if (code.program.syntaxProblem) return grid;
    grid.memory = resolveLengths(
      site,
      code.program.unsized,
      usage.unsized,
      config.workgroupMemory,
      defaults.workgroupMemory,
    );
    const memoryKey = grid.memory === NO_MEMORY ? '' : JSON.stringify(grid.memory);
    grid.key += memoryKey;

    const [sync] = usage.syncs;
    if (config.cooperative) {
      const split = requireSplitter(site);
      // Without a main, the device has a syntax error to report.
      if (sync && code.program.main) grid.cooperation = split(site, target, code, grid.memory);
    } else if (sync) {
      const fix = 'Add cooperative: true to the configuration.';
      fail(site, 'invalid-config', 'gridSync() needs a cooperative launch.', fix, { location: locate(sync) });
    }
    const running = (grid.cooperation?.code as UserCode | undefined) ?? code;
    grid.workgroupBytes = running.workgroupBytes(usageIn(target, running), grid.memory, memoryKey);
    checkWorkgroupBytes(site, target.device.limits, grid.workgroupBytes);
    checkThreads(site, volume(grid.workgroupSize), usage.sized);
    return grid;
  }

  dispatch(launcher: Launcher, grid: Grid, args: Arguments, gate: Stored | undefined): KernelDispatch {
    const { code } = this;
    const known = this.#lastLaunches?.get(launcher.target.plugins);
    const last = known?.grid === grid && gate === undefined ? known : undefined;
    const repeated = last?.repeat(code, args);
    if (repeated) return repeated;
    const dispatch = new UserDispatcher(launcher, code, grid).dispatch(this.captures, args, gate);
    last?.keep(code, args, dispatch);
    return dispatch;
  }
}

/** Refuses a workgroup size that a collective in the kernel was not made for, since it would give wrong results. */
function checkThreads(site: Site, threads: number, units: readonly Unit[]): void {
  for (const unit of units) {
    if (unit.threads === threads) continue;
    const problem = `${unit.name} was made for ${unit.threads} threads, but the workgroups have ${threads}.`;
    fail(site, 'invalid-config', problem, `Launch with workgroupSize: ${unit.threads}.`);
  }
}
