import { type GridlaunchError, summary } from '../errors/error.ts';
import type { Pool } from '../memory/pool.ts';
import type { Batch } from './batch.ts';
import type { Operation } from './operation.ts';
import { needsPolling, Poller } from './poller.ts';
import { Settlement } from './settlement.ts';

/** A larger read takes several batches, so that the host copies one while the next is on the bus. */
const MAX_DOWNLOAD_BYTES = 8 << 20;

/** What a context's queues share. The device has one queue, so their batches finish in the order of submission. */
export class Scheduler {
  /** Why the device was lost, once it is. */
  loss: string | undefined;
  /** The host memory of the operations that wait to be submitted. */
  hostBytes = 0;
  /** The most that one batch reads back. */
  readonly downloadLimit: number;
  readonly settlement: Settlement;
  readonly poller: Poller | undefined;
  /** A promise of the follow-up reads that finished operations have started. `synchronize` must wait for those too. */
  trailing: Promise<unknown> | undefined;
  #settled: Promise<void> = Promise.resolve();

  constructor(
    readonly device: GPUDevice,
    readonly pool: Pool,
    report: (error: GridlaunchError) => void,
  ) {
    this.settlement = new Settlement(report);
    this.downloadLimit = Math.min(MAX_DOWNLOAD_BYTES, pool.maxBlockSize);
    this.poller = needsPolling() ? new Poller(device.queue) : undefined;
    // The reference is weak, since a borrowed device outlives the context and must not keep it from being collected.
    noteLoss(device, new WeakRef(this));
  }

  /** Settles the operations once their batch, and every earlier one, has finished. No batch means that nothing ran. */
  follow(
    operations: readonly Operation[],
    submitted: Batch | Promise<Batch | undefined> | undefined,
    isInner: boolean,
  ): void {
    let batch: Batch | undefined;
    const finish = (known: Batch | undefined): Promise<ArrayBuffer | undefined> | undefined => {
      batch = known;
      const finished = batch?.finished().catch((error: unknown) => {
        this.loss ??= summary(error);
        return undefined;
      });
      if (finished) this.poller?.follow(finished);
      return finished;
    };
    const downloaded = submitted instanceof Promise ? submitted.then(finish) : finish(submitted);
    this.#settled = Promise.all([downloaded, this.#settled]).then(([downloads]) => {
      this.settlement.settle(operations, downloads, this.loss, isInner);
      batch?.release();
    });
  }
}

function noteLoss(device: GPUDevice, reference: WeakRef<Scheduler>): void {
  device.lost.then(({ message, reason }) => {
    const scheduler = reference.deref();
    if (scheduler) scheduler.loss = summary(message || reason);
  });
}
