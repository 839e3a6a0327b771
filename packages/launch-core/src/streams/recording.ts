// Encodes calls into the caller's encoder as they come. Once the caller has submitted it, the default stream gets
// a stand-in for each operation, which settles it like any other.
import type { Device } from '../device/device.ts';
import { readItems } from '../device/transfers.ts';
import { GridlaunchError, invalid, type Site } from '../errors/error.ts';
import { silentOutcome } from '../errors/outcome.ts';
import type { Allocation } from '../memory/allocation.ts';
import { guarded, type Rejection } from '../memory/guarded.ts';
import { HeldBlocks } from '../memory/held-blocks.ts';
import { bytesOf, type Region } from '../memory/region.ts';
import { checkStorage, dependencyError } from '../queue/failures.ts';
import { checkFilled, Locks } from '../queue/locks.ts';
import { draftTimeline, inheritFailure, leaveMarks } from '../queue/marks.ts';
import { encodeAll, NO_REGIONS, type Operation } from '../queue/operation.ts';
import type { Sink } from '../queue/sink.ts';
import { CallerCommands } from './caller-commands.ts';
import { failIfOvertaken, type Receipt, submitEarlier } from './order.ts';

export class Recording implements Sink {
  readonly mode = 'record';
  readonly blocks: HeldBlocks;
  /** How it ended, once it has. */
  ending: 'submitted' | 'discarded' | undefined;
  readonly #device: Device;
  readonly #commands: CallerCommands;
  readonly #locks = new Locks();
  /** Marks what the recording's own failed calls should have written. */
  readonly #timeline = draftTimeline((allocation) => this.#mayRecover(allocation));
  readonly #results = new Set<Allocation>();
  readonly #operations: Operation[] = [];
  readonly #encoded: Operation[] = [];
  readonly #waits: Promise<void>[] = [];
  #receipt: Receipt | undefined;
  #rejection: Rejection | undefined;

  constructor(device: Device, encoder: GPUCommandEncoder) {
    this.#device = device;
    this.blocks = new HeldBlocks(device.pool);
    this.#commands = new CallerCommands(device.native, device.pool, this.blocks, encoder);
    // Only `finish` tells that no more calls will come before the submission, so that all parameters take one write.
    const { finish } = encoder;
    encoder.finish = (descriptor) => {
      this.send();
      return finish.call(encoder, descriptor);
    };
  }

  /** Writes the calls' parameters so far to the device. */
  send(): void {
    if (!this.ending && this.#commands.hasUnsent) this.#guard(() => this.#commands.send());
  }

  addResult({ allocation }: Region): void {
    this.#results.add(allocation);
  }

  checkOpen(site: Site): void {
    if (this.ending) invalid(site, `the recorded stream was already ${this.ending}.`, 'Call gpu.record again.');
  }

  accept(operation: Operation): void {
    // Other recordings' locks are not checked, since the caller decides the order of its encoders.
    checkFilled(operation);
    for (const { block } of operation.uses ?? NO_REGIONS) this.blocks.hold(block);
  }

  push(operations: readonly Operation[]): void {
    if (operations.length === 0) return;
    if (this.#operations.length === 0) this.#device.pool.recordings++;
    const stillWaiting = submitEarlier(this.#device, operations);
    for (const operation of operations) {
      this.#operations.push(operation);
      this.#await(operation.prepare?.());
      checkStorage(operation, this.#device.scheduler.loss);
      this.#locks.add(operation);
    }
    this.#guard(() => {
      this.#receipt ??= this.#encodeReceipt();
      for (const earlier of stillWaiting) failIfOvertaken(earlier, operations, this.#receipt);
      encodeAll(
        this.#commands,
        operations.filter((operation) => this.#admit(operation)),
      );
      this.#commands.commands();
    });
  }

  submitted(): void {
    this.#end('submitted', 'submitted');
    if (this.#operations.length > 0) {
      const downloads = new Uint8Array(this.#commands.downloadBytes);
      let ran: ArrayBuffer | undefined;
      this.#fetch(downloads, (arrived) => {
        if (arrived && this.#receipt && new Uint32Array(downloads.buffer)[0] === this.#receipt.word)
          ran = downloads.buffer;
        else this.#failAll();
      });
      for (const operation of this.#operations) {
        const { outcome, reads, writes, overwrites } = operation;
        const complete = (): void => operation.complete?.(ran);
        this.#device.queue.enqueue({ outcome, reads, writes, overwrites, complete });
      }
    }
    this.blocks.release();
  }

  /** With `forgotten`, the first call's failure says so, and reaches `onError` unless something awaits it. */
  discard(forgotten?: GridlaunchError): void {
    this.#end('discard', 'discarded');
    const reported = forgotten && this.#operations[0]?.outcome;
    for (const operation of this.#operations) {
      const { outcome } = operation;
      if (forgotten && outcome === reported) outcome.fail(forgotten);
      outcome.silent = outcome !== reported;
      outcome.fail(
        new GridlaunchError(outcome.site, 'aborted', 'its recorded stream was discarded.', 'Call it again.'),
      );
      // The caller's own arrays are as they were. Only results that now have nothing in them count as failed.
      const writes = operation.writes?.filter(({ allocation }) => this.#results.has(allocation));
      this.#device.queue.enqueue({ outcome, writes, complete: () => operation.complete?.(undefined) });
    }
    this.blocks.release();
  }

  #end(name: string, ending: Recording['ending']): void {
    this.checkOpen({ name });
    this.ending = ending;
    this.#locks.drop();
    if (this.#operations.length > 0) this.#device.pool.recordings--;
  }

  #await(wait: Promise<void> | undefined): void {
    if (wait) this.#waits.push(wait);
  }

  #guard(work: () => void): void {
    const keep = (rejection: Rejection | undefined): void => {
      this.#rejection ??= rejection;
    };
    this.#await(guarded(this.#device.native, work, 1).then(keep));
  }

  #encodeReceipt(): Receipt {
    const commands = this.#commands;
    const word = 1 + Math.floor(Math.random() * (2 ** 32 - 1));
    const place = commands.report(4, 4);
    commands.copy(commands.upload([word]), place, 4);
    return { ...place, word };
  }

  /**
   * Whether waiting work or another recording may overwrite a failure before this encoder runs. A call that reads the
   * data is then encoded, and its stand-in fails if the failure is still there.
   */
  #mayRecover(allocation: Allocation): boolean {
    const overwritten = [...this.#device.busy].flatMap(({ waiting }) =>
      waiting.flatMap(({ overwrites }) => overwrites ?? []),
    );
    return (
      overwritten.some((region) => region.allocation === allocation) ||
      [...(allocation.locks ?? [])].some(([owner, { written }]) => written.length > 0 && owner !== this.#locks)
    );
  }

  /** Whether the operation is to be encoded. */
  #admit(operation: Operation): boolean {
    this.#await(operation.admit?.());
    inheritFailure(operation, this.#timeline);
    leaveMarks(operation, this.#timeline);
    if (!operation.outcome.error) this.#encoded.push(operation);
    return !operation.outcome.error;
  }

  /** Enqueues the reading of the downloads, and then a call of `done`. */
  #fetch(into: Uint8Array, done: (arrived: boolean) => void): void {
    const { queue } = this.#device;
    const outcome = silentOutcome();
    for (const { block, first, used } of this.#commands.parts) {
      queue.enqueue(readItems(outcome, bytesOf(block, used), 1, () => into.subarray(first)));
    }
    const ready = Promise.all(this.#waits).then(() => {});
    queue.enqueue({ outcome, prepare: () => ready, complete: () => done(!outcome.error) });
  }

  /** Fails every call of the recording, since one invalid command cancels the caller's whole submission. */
  #failAll(): void {
    for (const operation of this.#encoded) {
      operation.discard?.();
      checkStorage(operation, this.#device.scheduler.loss);
    }
    const culprit = this.#encoded.find(({ outcome }) => outcome.error)?.outcome.error;
    const reason = this.#rejection ? `: ${this.#rejection.message}` : '.';
    const fix = 'Record between passes, finish and submit the encoder without errors, and then call submitted().';
    for (const { outcome } of this.#operations) {
      outcome.fail(
        culprit
          ? dependencyError(outcome.site, culprit, 'its encoder')
          : new GridlaunchError(outcome.site, 'invalid-argument', `its encoder did not run${reason}`, fix),
      );
    }
  }
}
