import { checkFunction } from '../errors/checks.ts';
import { invalid, type Site } from '../errors/error.ts';
import type { Runtime } from '../launch/runtime.ts';
import { HeldBlocks } from '../memory/held-blocks.ts';
import type { Region } from '../memory/region.ts';
import { lossError } from '../queue/failures.ts';
import { NO_REGIONS, type Operation } from '../queue/operation.ts';
import type { Sink } from '../queue/sink.ts';
import { runOn, Stream } from './stream.ts';

/** Gathers the operations that a function enqueues, and runs none of them. */
export class Collector implements Sink {
  readonly blocks: HeldBlocks;
  readonly operations: Operation[] = [];
  /** What the function allocated, which has nothing in it until the operations have run. */
  readonly results: Region[] = [];
  #isOpen = true;

  constructor(
    readonly runtime: Runtime,
    readonly mode: 'capture' | 'prepare',
  ) {
    this.blocks = new HeldBlocks(runtime.device.pool);
  }

  collect<R>(work: (stream: Stream) => R): R {
    const site = { name: this.mode };
    this.runtime.device.checkOpen(site);
    checkFunction(site, 'the work', work);
    try {
      return runOn(site, new Stream(this.runtime, this), work);
    } finally {
      this.#isOpen = false;
    }
  }

  /** Settles the calls' handles once their kernels are compiled. Rejects with the first error among them. */
  async compiled(): Promise<void> {
    await Promise.all(this.operations.map((operation) => operation.prepare?.()));
    if (this.mode === 'prepare') await this.runtime.device.replaced;
    const { loss } = this.runtime.device.scheduler;
    for (const { outcome } of this.operations) {
      if (loss !== undefined) outcome.fail(lossError(outcome.site, loss));
      outcome.finish();
    }
    const failed = this.operations.find(({ outcome }) => outcome.error);
    if (failed) throw failed.outcome.error;
  }

  addResult(region: Region): void {
    this.results.push(region);
    if (this.mode === 'capture') region.allocation.awaitsReplay = true;
  }

  checkOpen(site: Site): void {
    if (!this.#isOpen) invalid(site, `the stream's ${this.mode} has ended.`, 'Use it only within that function.');
  }

  accept({ uses = NO_REGIONS }: Operation): void {
    for (const { block } of uses) this.blocks.hold(block);
  }

  push(operations: readonly Operation[]): void {
    for (const operation of operations) this.operations.push(operation);
  }
}
