import type { Runtime } from '../context/runtime.ts';
import { fail, type Site } from '../errors/error.ts';
import { Arguments } from '../launch/arguments.ts';
import { checkFeatures } from '../launch/bind-code.ts';
import { CodeDispatch } from '../launch/code-dispatch.ts';
import { type Grid, type LaunchConfig, resolveConfig } from '../launch/config.ts';
import { requireSplitter } from '../launch/cooperation.ts';
import type { Dispatch } from '../launch/dispatch.ts';
import { usageIn } from '../launch/probes.ts';
import type { LaunchRequest } from '../launch/start.ts';
import { checkWorkgroupBytes, NO_MEMORY, resolveLengths } from '../launch/workgroup-memory.ts';
import { BRAND } from '../util/brand.ts';
import type { ErrorTypes } from '../wgsl/device-fn.ts';
import type { Capture } from '../wgsl/slots.ts';
import { locate } from '../wgsl/source.ts';
import type { Kernel, KernelDefaults } from './define-kernel.ts';
import type { KernelCode } from './kernel-code.ts';
import type { Params } from './params.ts';

/** What `defineKernel` makes. */
export class CodeKernel<P extends Params = Params, E extends ErrorTypes = ErrorTypes> implements Kernel<P, E> {
  readonly [BRAND] = 'kernel';
  readonly name: string;

  constructor(
    readonly params: P,
    readonly errors: E,
    readonly defaults: KernelDefaults,
    readonly code: KernelCode,
    /** The arguments of the slots that have no name. */
    readonly captures: readonly Capture[],
  ) {
    this.name = code.name;
  }

  resolve(site: Site, runtime: Runtime, config: LaunchConfig): Grid {
    const { code, defaults } = this;
    const grid = resolveConfig(site, runtime, config, defaults.workgroupSize);
    const usage = usageIn(runtime, code);
    if (usage.features.size > 0) checkFeatures(site, runtime, usage.features);
    // A kernel that does not parse is the device's to report, and none of its arrays are known.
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
      if (sync && code.program.main) grid.cooperation = split(site, runtime, code, grid.memory);
    } else if (sync) {
      const fix = 'Add cooperative: true to the configuration.';
      fail(site, 'invalid-config', 'gridSync() needs a cooperative launch.', fix, { location: locate(sync) });
    }
    const running = grid.cooperation?.code ?? code;
    grid.workgroupBytes = running.workgroupBytes(usageIn(runtime, running), grid.memory, memoryKey);
    checkWorkgroupBytes(site, runtime.limits, grid.workgroupBytes);
    return grid;
  }

  dispatch(request: LaunchRequest): Dispatch {
    return new CodeDispatch(this.code, request.grid, new Arguments(request, this.code, this.captures));
  }
}
