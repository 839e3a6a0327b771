import type { Job, Plan } from './job.ts';
import { type CaseName, type CaseResult, namesOf, type Verdict } from './results.ts';

const HANG_MINUTES = 10;

/** A process, or a Worker, that is running a job. */
export interface Runner {
  /** Resolves when the runner has ended, with the reason if that was a failure. */
  readonly ended: Promise<string | undefined>;
  kill(): void;
}

/** Runs the job from the run at `first` on. */
export type StartRunner = (job: Job, first: number, onVerdict: (verdict: Verdict) => void) => Runner;

/** A case that hangs, or ends its runner, fails alone: a new runner goes on with the next. */
export async function supervise(start: StartRunner, plan: Plan, onResult: (result: CaseResult) => void): Promise<void> {
  const names = namesOf(plan);
  let done = 0;
  let started = performance.now();
  const record = (verdict: Verdict): void => {
    started = performance.now();
    onResult({ ...(names[done++] as CaseName), ...verdict });
  };
  while (done < names.length) {
    const problem = await watch((onVerdict) => start(plan.job, done, onVerdict), record);
    if (done === names.length && problem)
      throw new Error(`After the last case of the build ${plan.job.build}, ${problem}.`);
    if (done === names.length) return;
    const reason = problem ?? 'its process ended while the case was still waiting';
    record({ status: 'failed', reason, milliseconds: Math.round(performance.now() - started) });
  }
}

/** Kills the runner if it falls silent. Gives why it ended, if it did not end well. */
async function watch(
  start: (onVerdict: (verdict: Verdict) => void) => Runner,
  record: (verdict: Verdict) => void,
): Promise<string | undefined> {
  let hang: string | undefined;
  const startWatchdog = (): ReturnType<typeof setTimeout> =>
    setTimeout(() => {
      hang = `it did not finish in ${HANG_MINUTES} minutes`;
      runner.kill();
    }, HANG_MINUTES * 60_000);
  const runner = start((verdict) => {
    clearTimeout(watchdog);
    watchdog = startWatchdog();
    record(verdict);
  });
  let watchdog = startWatchdog();
  const problem = await runner.ended.finally(() => clearTimeout(watchdog));
  return hang ?? problem;
}
