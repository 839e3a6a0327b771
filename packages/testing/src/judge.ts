import type { BuildName } from './builds.ts';
import { CaseRunner } from './case-runner.ts';
import type { Run } from './choice.ts';

export interface Judgement {
  readonly status: 'passed' | 'failed' | 'skipped';
  /** Why it failed or was skipped. */
  readonly reason: string | null;
  readonly error?: unknown;
}

/** Runs one case after another, on a device that it keeps while their profile stays the same. */
export class Judge {
  #runner: CaseRunner | undefined;

  /** With `asGpu`, a software adapter passes for hardware with the library, which then chooses a GPU's kernels. */
  constructor(
    readonly build: BuildName,
    private readonly asGpu = false,
  ) {}

  async judge({ profile, testCase }: Omit<Run, 'module'>): Promise<Judgement> {
    try {
      if (this.#runner?.profile !== profile) {
        this.dispose();
        this.#runner = await CaseRunner.open(profile, this.build, this.asGpu);
      }
      const skipReason = this.#runner.skipReason(testCase);
      if (skipReason) return { status: 'skipped', reason: skipReason };
      await this.#runner.run(testCase);
      return { status: 'passed', reason: null };
    } catch (error) {
      return { status: 'failed', reason: error instanceof Error ? error.message : String(error), error };
    }
  }

  dispose(): void {
    this.#runner?.dispose();
    this.#runner = undefined;
  }
}
