import { level, setLogSink } from '@gridlaunch/debug-levels';
import { type Context, type ContextOptions, createContext, type GridlaunchError } from '@gridlaunch/launch-core';
import { type BuildName, environmentOf } from './builds.ts';
import type { Case, LogLine } from './case.ts';
import { cramped, posingAsGpu } from './disguises.ts';
import { hasDawn, thisHost } from './hosts.ts';
import { modePlugin } from './modes.ts';
import { poisoned, poisonPlugin } from './poison.ts';
import { PROFILES, type ProfileName } from './profiles.ts';

/** Runs cases on one device. Vitest and the harness both go through it. */
export class CaseRunner {
  /** The device's own complaints. gridlaunch catches all of its errors, so any of these is a fault. */
  readonly #uncaptured: string[] = [];

  private constructor(
    readonly profile: ProfileName,
    readonly gpu: Context,
    private readonly reported: GridlaunchError[],
    private readonly owner: Context | undefined,
  ) {
    gpu.device.addEventListener('uncapturederror', (event) => {
      this.#uncaptured.push((event as GPUUncapturedErrorEvent).error.message);
    });
  }

  static async open(profile: ProfileName, build: BuildName, asGpu: boolean): Promise<CaseRunner> {
    const wanted = environmentOf(build, {}).GRIDLAUNCH_DEBUG;
    if (level !== wanted)
      throw new Error(`The build ${build} needs the debug level ${wanted}, but this process has ${level}.`);
    const reported: GridlaunchError[] = [];
    const owner = profile === 'borrowed' || asGpu ? await createContext(PROFILES[profile]) : undefined;
    const gpu = await createContext({
      ...(owner ? { device: asGpu ? posingAsGpu(owner.device) : owner.device } : PROFILES[profile]),
      plugins: [poisonPlugin, modePlugin],
      // Most kernels run only a few times here, so stand-ins would keep the real ones from being tested.
      standIns: false,
      onError: (error) => reported.push(error),
    });
    return new CaseRunner(profile, gpu, reported, owner);
  }

  get isHardware(): boolean {
    return !(this.owner ?? this.gpu).device.adapterInfo.isFallbackAdapter;
  }

  /** Why the case cannot run here, if it cannot. */
  skipReason({ needs = [], skipIn = {} }: Case): string | undefined {
    const host = thisHost();
    if (skipIn[host]) return `${host} ${skipIn[host]}`;
    const traits: Partial<Record<string, boolean>> = { hardware: this.isHardware, Dawn: hasDawn(host) };
    const missing = needs.filter((need) => !(traits[need] ?? this.gpu.features.has(need)));
    return missing.length > 0 ? `needs ${missing.join(' and ')}` : undefined;
  }

  /** Rejects if the case fails. */
  async run(testCase: Case): Promise<void> {
    const { gpu, reported } = this;
    const opened: Context[] = [];
    const open = async (options: ContextOptions): Promise<Context> => {
      const context = await createContext({ onError: (error) => reported.push(error), standIns: false, ...options });
      opened.push(context);
      return context;
    };
    const log: LogLine[] = [];
    setLogSink((line, { kind, milliseconds }) => log.push({ line, kind, milliseconds }));
    reported.length = 0;
    this.#uncaptured.length = 0;
    try {
      await gpu.scope(async () => {
        await testCase.run({
          gpu,
          reported,
          log,
          isHardware: this.isHardware,
          open: (options) => open({ device: gpu.device, ...options }),
          openDevice: (options) => open({ ...PROFILES[this.profile], ...options }),
          openCramped: () => open({ device: cramped(gpu.device), plugins: [poisonPlugin] }),
          poisoned: (type, length) => poisoned(gpu, type, length),
        });
      });
    } finally {
      // Work that the case left behind must report before the next case starts. It may have ended a context itself.
      await Promise.allSettled([gpu, ...opened].map(async (context) => context.synchronize()));
      for (const context of opened) context.dispose();
    }
    if (reported[0]) throw new Error(`A failure reached onError: ${reported[0].message}`, { cause: reported[0] });
    if (this.#uncaptured[0]) throw new Error(`The device reported an uncaptured error: ${this.#uncaptured[0]}`);
  }

  dispose(): void {
    this.gpu.dispose();
    this.owner?.dispose();
  }
}
