import { fork } from 'node:child_process';
import { once } from 'node:events';
import { environmentOf, type Run } from '@gridlaunch/testing';
import type { CaseResult, Job, Verdict } from './job.ts';

/** The build puts it beside the bundle. */
const WORKER = new URL('worker.js', import.meta.url);
const HANG_MINUTES = 10;

/** Runs the job from the run at `first` on. Gives why the process ended, if it did not end well. */
async function work(job: Job, first: number, onVerdict: (verdict: Verdict) => void): Promise<string | undefined> {
  const env = { ...process.env, ...environmentOf(job.build, process.env) };
  // What a case prints must not get into the report.
  const worker = fork(WORKER, [JSON.stringify(job), `${first}`], { env, stdio: ['ignore', 2, 2, 'ipc'] });
  let problem: string | undefined;
  const watchdog = setTimeout(() => {
    problem = `it did not finish in ${HANG_MINUTES} minutes`;
    worker.kill('SIGKILL');
  }, HANG_MINUTES * 60_000);
  worker.on('message', (verdict: Verdict) => {
    watchdog.refresh();
    onVerdict(verdict);
  });
  const [status, signal] = await once(worker, 'close').finally(() => clearTimeout(watchdog));
  return problem ?? (status === 0 ? undefined : `its process ended with ${signal ?? `status ${status}`}`);
}

/** A case that hangs, or ends its process, fails alone: a new process goes on with the next. */
export async function runInOwnProcess(
  job: Job,
  runs: readonly Run[],
  onResult: (result: CaseResult) => void,
): Promise<void> {
  let done = 0;
  let started = performance.now();
  const onVerdict = (verdict: Verdict): void => {
    const { profile, module, testCase } = runs[done++] as Run;
    started = performance.now();
    onResult({ build: job.build, profile, module, name: testCase.name, ...verdict });
  };
  while (done < runs.length) {
    const problem = await work(job, done, onVerdict);
    if (done === runs.length && problem) throw new Error(`After the last case of the build ${job.build}, ${problem}.`);
    if (done === runs.length) return;
    const reason = problem ?? 'its process ended while the case was still waiting';
    onVerdict({ status: 'failed', reason, milliseconds: Math.round(performance.now() - started) });
  }
}
