// Encodes calls into the caller's encoder as they come. Once the caller has submitted it, the default stream gets
// a stand-in for each operation, which settles it like any other.
import type { Runtime } from '../context/runtime.ts';
import { GridlaunchError, invalid, type Site } from '../errors/error.ts';
import { guarded, type Rejection } from '../errors/guarded.ts';
import { Allocation } from '../memory/allocation.ts';
import { Keeper } from '../memory/keeper.ts';
import { readPiece } from '../memory/read.ts';
import { Region } from '../memory/region.ts';
import { Claims, checkClaims } from '../stream/claims.ts';
import { checkStorage, dependencyError } from '../stream/failures.ts';
import { Footprint } from '../stream/footprint.ts';
import { draftTimeline, inheritFailure, leaveMarks } from '../stream/marks.ts';
import type { Operation } from '../stream/operation.ts';
import { silentOutcome } from '../stream/outcome.ts';
import type { Queue } from '../stream/queue.ts';
import type { Sink } from '../stream/sink.ts';
import { CallerCommands } from './caller-commands.ts';

export class Recording implements Sink {
  readonly keeper: Keeper;
  readonly #runtime: Runtime;
  readonly #commands: CallerCommands;
  readonly #claims = new Claims(
    'recording',
    'a recorded stream that has not been submitted uses the data.',
    'Submit the encoder and call stream.submitted() first, or pass { stream } to record this call too.',
  );
  /** What its own failed calls should have written. */
  readonly #timeline = draftTimeline();
  readonly #operations: Operation[] = [];
  readonly #encoded: Operation[] = [];
  readonly #waits: (Promise<void> | undefined)[] = [];
  /** The first download. If it comes back, the encoder ran. */
  readonly #receipt = 1 + Math.floor(Math.random() * (2 ** 32 - 1));
  #rejection: Rejection | undefined;
  #ending: string | undefined;

  constructor(runtime: Runtime, encoder: GPUCommandEncoder) {
    this.#runtime = runtime;
    this.keeper = new Keeper(runtime.pool);
    this.#commands = new CallerCommands(runtime.device, this.keeper, encoder);
    runtime.recordings.add(this);
  }

  checkOpen(site: Site): void {
    if (this.#ending) invalid(site, `the recorded stream was already ${this.#ending}.`, 'Call gpu.record again.');
  }

  accept(operation: Operation): void {
    // The caller orders recordings among themselves.
    checkClaims(operation, 'graph');
    for (const { allocation } of operation.uses ?? []) this.keeper.keep(allocation.block);
  }

  push(operations: readonly Operation[]): void {
    if (operations.length === 0) return;
    for (const operation of operations) {
      this.#operations.push(operation);
      this.#waits.push(operation.prepare?.());
      checkStorage(operation, this.#runtime.scheduler.loss);
      for (const region of operation.uses ?? []) this.#claims.add(region, !!operation.writes?.includes(region));
    }
    const commands = this.#commands;
    const verdict = guarded(this.#runtime.device, () => {
      if (commands.downloads.total === 0) {
        const at = commands.upload([this.#receipt]);
        commands.download(commands.arena, at, 4);
      }
      for (const operation of operations) this.#encode(operation);
      commands.commands();
    });
    this.#waits.push(
      verdict.then((rejection) => {
        this.#rejection ??= rejection;
      }),
    );
  }

  queueFor(site: Site): Queue {
    if (!this.#ending) invalid(site, 'a recorded stream submits nothing.', 'Submit the encoder, and call submitted().');
    return this.#runtime.queue;
  }

  submitted(): void {
    this.#end('submitted');
    if (this.#operations.length > 0) {
      this.#checkOrder();
      const downloads = new Uint8Array(this.#commands.downloads.total);
      let ran: ArrayBuffer | undefined;
      this.#fetch(downloads, (arrived) => {
        if (arrived && new Uint32Array(downloads.buffer)[0] === this.#receipt) ran = downloads.buffer;
        else this.#failAll();
      });
      for (const operation of this.#operations) {
        const { outcome, reads, writes, overwrites } = operation;
        this.#runtime.enqueue({ outcome, reads, writes, overwrites, complete: () => operation.complete?.(ran) });
      }
    }
    this.keeper.release();
  }

  discard(): void {
    this.#end('discarded');
    // The caller's own arrays are as they were. Only results that now hold nothing count as failed.
    const blank = new Set(this.keeper.blank.map(({ allocation }) => allocation));
    for (const operation of this.#operations) {
      const { outcome } = operation;
      outcome.silent = true;
      outcome.fail(
        new GridlaunchError(outcome.site, 'aborted', 'its recorded stream was discarded.', 'Call it again.'),
      );
      const writes = operation.writes?.filter(({ allocation }) => blank.has(allocation));
      this.#runtime.enqueue({ outcome, writes, complete: () => operation.complete?.(undefined) });
    }
    this.keeper.release();
  }

  #end(name: string): void {
    this.checkOpen({ name: name === 'discarded' ? 'discard' : name });
    this.#ending = name;
    this.#claims.drop();
    this.#runtime.recordings.delete(this);
  }

  #encode(operation: Operation): void {
    this.#waits.push(operation.admit?.());
    inheritFailure(operation, this.#timeline);
    leaveMarks(operation, this.#timeline, new Map());
    if (operation.outcome.error) return;
    this.#encoded.push(operation);
    operation.encode?.(this.#commands);
  }

  /** Claims keep later work out, so whatever conflicts and is still waiting came first, and has been overtaken. */
  #checkOrder(): void {
    const unsent = [...this.#runtime.scheduler.busy].flatMap((queue) => queue.unsent).filter(({ uses }) => uses);
    const [earlier, recorded] = [new Footprint(), new Footprint()];
    for (const operation of unsent) earlier.add(operation);
    const early = this.#encoded.filter((operation) => earlier.conflictsWith(operation));
    for (const operation of early) recorded.add(operation);
    for (const { outcome } of [...early, ...unsent.filter((operation) => recorded.conflictsWith(operation))]) {
      const problem = 'an encoder was submitted ahead of earlier work on the same buffer.';
      const fix = 'Await gpu.flush() before you submit it, or record that work too.';
      outcome.fail(new GridlaunchError(outcome.site, 'invalid-argument', problem, fix));
    }
  }

  /** Enqueues the reading of the downloads, and then a call of `done`. */
  #fetch(into: Uint8Array, done: (arrived: boolean) => void): void {
    const outcome = silentOutcome();
    let at = 0;
    for (const { block, used } of this.#commands.downloads.parts) {
      this.#runtime.enqueue(readPiece(outcome, new Region(new Allocation(block), 0, used, 1, 1), into.subarray(at), 1));
      at += used;
    }
    const ready = Promise.all(this.#waits).then(() => {});
    this.#runtime.enqueue({ outcome, prepare: () => ready, complete: () => done(!outcome.error) });
  }

  /** One invalid command cancels the caller's whole submission. */
  #failAll(): void {
    for (const operation of this.#encoded) {
      operation.discard?.();
      checkStorage(operation, this.#runtime.scheduler.loss);
    }
    const culprit = this.#encoded.find(({ outcome }) => outcome.error)?.outcome.error;
    const reason = this.#rejection ? `: ${this.#rejection.message}` : '.';
    const fix = 'Record between passes, finish and submit the encoder without errors, and then call submitted().';
    for (const { outcome } of this.#encoded) {
      outcome.fail(
        culprit
          ? dependencyError(outcome.site, culprit, 'its encoder')
          : new GridlaunchError(outcome.site, 'invalid-argument', `its encoder did not run${reason}`, fix),
      );
    }
  }
}
