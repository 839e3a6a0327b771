import type { Runtime } from '../context/runtime.ts';
import { BRAND } from '../util/brand.ts';
import { lossError } from './failures.ts';
import { Outcome } from './outcome.ts';

/** Orders work, and batches it into few submissions. It flushes by itself. */
export class Stream {
  readonly [BRAND] = 'stream';
  /** @internal */
  readonly runtime: Runtime;

  /** @internal */
  constructor(runtime: Runtime) {
    this.runtime = runtime;
  }

  /** Resolves once all work enqueued so far is submitted. Rejects only if the device is lost. */
  flush(): Promise<void> {
    const outcome = this.#marker('flush');
    outcome.observed = true;
    return new Promise((resolve, reject) => {
      const submitted = (): void => {
        const { loss } = this.runtime.queue;
        if (loss === undefined) resolve();
        else reject(lossError(outcome.site, loss));
      };
      this.runtime.enqueue({ outcome, submitted });
    });
  }

  /** Resolves once all work enqueued so far has finished, failed work included. Rejects only if the device is lost. */
  synchronize(): Promise<void> {
    const outcome = this.#marker('synchronize');
    this.runtime.enqueue({ outcome });
    return outcome.then();
  }

  #marker(name: string): Outcome {
    this.runtime.checkOpen({ name });
    return new Outcome({ name });
  }
}
