import type { BuildName } from '@gridlaunch/testing';
import type { Verdict } from '../../check/results.ts';
import type { StartRunner } from '../../check/supervise.ts';
import { Remote, WorkerEnded } from '../remote.ts';
import type { CheckRequest } from './worker.ts';

export function workerOf(build: BuildName): string {
  return new URL(`${build}/worker.js`, document.baseURI).href;
}

export function inOwnWorker(stop: AbortSignal): StartRunner {
  return (job, first, onVerdict) => {
    const remote = new Remote<CheckRequest, void, Verdict>(workerOf(job.build), stop);
    const ended = remote.ask({ job, first }, onVerdict).then(
      () => undefined,
      (error) => (error instanceof WorkerEnded ? `its Worker ended with ${error.message}` : Promise.reject(error)),
    );
    return { ended: ended.finally(() => remote.end()), kill: () => remote.end() };
  };
}
