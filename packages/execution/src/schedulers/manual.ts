import { arrivalAt, type BuiltinScheduler } from './place.ts';

/** A queue that runs only when it is told to, for tests. */
export interface ManualScheduler extends BuiltinScheduler {
  /** How many operations wait. */
  readonly pending: number;
  /** Runs the one that has waited longest, and says whether there was one. */
  runOne(): boolean;
  /** Runs until none waits, and says how many that was. */
  runAll(): number;
}

/** Makes a scheduler that runs its jobs only when you tell it to, so that a test can choose their order. */
export function manualScheduler(): ManualScheduler {
  const jobs = new Set<() => void>();
  const runJob = (job: () => void): void => {
    jobs.delete(job);
    job();
  };
  const scheduler: ManualScheduler = {
    schedule: () =>
      arrivalAt(scheduler, (job) => {
        jobs.add(job);
        return () => jobs.delete(job);
      }),
    get pending() {
      return jobs.size;
    },
    runOne() {
      const [job] = jobs;
      if (job) runJob(job);
      return job !== undefined;
    },
    runAll() {
      let count = 0;
      for (const job of jobs) {
        runJob(job);
        count++;
      }
      return count;
    },
  };
  return scheduler;
}
