import type { Runtime } from '../context/runtime.ts';
import { checkFunction } from '../errors/checks.ts';
import { invalid, type Site } from '../errors/error.ts';
import { Keeper } from '../memory/keeper.ts';
import { lossError } from '../stream/failures.ts';
import type { Operation } from '../stream/operation.ts';
import type { Sink } from '../stream/sink.ts';
import { Stream } from '../stream/stream.ts';

/** Gathers the operations that a function enqueues, and runs none of them. */
export class Collector implements Sink {
  readonly keeper: Keeper;
  readonly operations: Operation[] = [];
  #open = true;

  constructor(
    readonly runtime: Runtime,
    readonly name: 'capture' | 'prepare',
  ) {
    this.keeper = new Keeper(runtime.pool);
  }

  collect<R>(work: (stream: Stream) => R): R {
    this.runtime.checkOpen(this);
    checkFunction(this, 'the work', work);
    try {
      const result = work(new Stream(this.runtime, 'capture', this));
      if (!(result instanceof Promise)) return result;
      result.catch(() => {});
      return invalid(this, 'the work is async, but nothing in it runs yet.', 'Pass a function that does not await.');
    } finally {
      this.#open = false;
    }
  }

  /** Settles the calls' handles once their kernels are compiled. Rejects with the first error among them. */
  async compiled(): Promise<void> {
    await Promise.all(this.operations.map((operation) => operation.prepare?.()));
    const { loss } = this.runtime.scheduler;
    for (const { outcome } of this.operations) {
      if (loss !== undefined) outcome.fail(lossError(outcome.site, loss));
      outcome.finish();
    }
    const failed = this.operations.find(({ outcome }) => outcome.error);
    if (failed) throw failed.outcome.error;
  }

  checkOpen(site: Site): void {
    if (!this.#open) invalid(site, `the stream's ${this.name} has ended.`, 'Use it only within that function.');
  }

  accept({ uses = [] }: Operation): void {
    for (const { allocation } of uses) this.keeper.keep(allocation.block);
  }

  push(operations: readonly Operation[]): void {
    for (const operation of operations) this.operations.push(operation);
  }

  queueFor(site: Site): never {
    return invalid(site, `a stream of ${this.name} runs nothing.`, "Await the graph's launch.");
  }
}
