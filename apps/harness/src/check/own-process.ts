import { fork } from 'node:child_process';
import { once } from 'node:events';
import { environmentOf } from '@gridlaunch/testing';
import type { StartRunner } from './supervise.ts';

/** The build puts this program beside the bundle. */
const WORKER = new URL('worker.js', import.meta.url);

export const startProcess: StartRunner = (job, first, onVerdict) => {
  const env = { ...process.env, ...environmentOf(job.build, process.env) };
  // The worker's output goes to standard error, so that what a case prints cannot get into the report.
  const worker = fork(WORKER, [JSON.stringify(job), `${first}`], { env, stdio: ['ignore', 2, 2, 'ipc'] });
  worker.on('message', onVerdict);
  return {
    ended: once(worker, 'close').then(([status, signal]) =>
      status === 0 ? undefined : `its process ended with ${signal ?? `status ${status}`}`,
    ),
    kill: () => worker.kill('SIGKILL'),
  };
};
