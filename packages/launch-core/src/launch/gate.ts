import type { Runtime } from '../context/runtime.ts';
import { describe } from '../errors/describe.ts';
import { GridlaunchError, invalid } from '../errors/error.ts';
import { allocate } from '../memory/allocate.ts';
import { DeviceScalar } from '../memory/device-scalar.ts';
import type { Region } from '../memory/region.ts';
import type { Operation } from '../stream/operation.ts';
import type { Outcome } from '../stream/outcome.ts';
import type { Stream } from '../stream/stream.ts';
import { type U32, u32 } from '../types/scalars.ts';
import { brandOf } from '../util/brand.ts';
import type { CallState } from './call.ts';

const SITE = { name: 'Gate' };

function skip(outcome: Outcome, where: 'host' | 'device'): void {
  if (outcome.error) return;
  outcome.skipped = where;
  const problem = 'it was skipped: an earlier step failed, its branch was not taken, or its chain was stopped.';
  outcome.fail(new GridlaunchError(outcome.site, 'aborted', problem, "Use the chain's own result."));
}

/** Whether it would change the caller's data even though the gate's word is not zero. */
function ignoresWord({ outcome, uses = [], writes = [], isGated }: Operation): boolean {
  return !isGated && writes.some((region) => uses.includes(region) && region.allocation.maker !== outcome);
}

/**
 * Makes the calls on one stream depend on each other, with no wait between them. A call is skipped if an earlier one
 * failed or raised, if the signal is aborted before its submission, or if `word` is not zero at its turn. It then
 * leaves the caller's data as it was, and rejects with `aborted`, as does reading what it should have made.
 */
export class Gate {
  readonly stream: Stream;
  readonly signal: AbortSignal | undefined;
  readonly #runtime: Runtime;
  #outcomes: Outcome[] = [];
  /** It is made only once something can set it. Until then no call need look at it. */
  #word: DeviceScalar<U32> | undefined;
  #bypassing = false;

  constructor(stream: Stream, signal?: AbortSignal) {
    if (brandOf(stream) !== 'stream' || stream.mode !== 'submit') {
      invalid(
        SITE,
        `the stream is ${describe(stream)} that does not submit.`,
        'Pass the default stream, or gpu.stream().',
      );
    }
    this.stream = stream;
    this.signal = signal;
    this.#runtime = stream.runtime;
  }

  /** It starts at 0, and a raise sets it to 1. Kernels that cannot raise may set it to anything. */
  get word(): DeviceScalar<U32> {
    const runtime = this.#runtime;
    if (!this.#word) {
      this.#word = new DeviceScalar(runtime, u32, allocate(runtime, SITE, u32, 1, new Uint8Array(4)));
      this.#word.owner?.members?.delete(this.#word);
      this.#word.owner = undefined;
    }
    return this.#word;
  }

  /** @internal What a launch that is made now must look at. */
  get check(): DeviceScalar<U32> | undefined {
    return this.#bypassing ? undefined : this.#word;
  }

  /** Puts the calls that `work` makes behind the gate. Those that name no stream take the gate's. */
  run<R>(work: () => R): R {
    const outer = this.#runtime.gate;
    this.#runtime.gate = this;
    try {
      return work();
    } finally {
      this.#runtime.gate = outer;
    }
  }

  /** The same, but the calls do not look at `word`, and so can set it back. */
  bypass<R>(work: () => R): R {
    const outer = this.#bypassing;
    this.#bypassing = true;
    try {
      return this.run(work);
    } finally {
      this.#bypassing = outer;
    }
  }

  /** Resolves when its calls so far have settled, or rejects with the first failure, which no `onError` gets. */
  async settled(): Promise<void> {
    await this.#outcomes.at(-1)?.catch(() => {});
    const failed = this.#outcomes.find(({ error, skipped }) => error && skipped !== 'device');
    if (failed) throw failed.error;
    this.#outcomes = this.#outcomes.filter(({ open }) => open > 0);
  }

  /** Frees the word. Calls that are under way are not affected. */
  dispose(): void {
    this.#word?.dispose();
  }

  /** @internal The operations of a call that has returned, behind those that decide whether it is skipped. */
  admit({ outcome, sink }: CallState, operations: Operation[]): Operation[] {
    const previous = this.#outcomes.at(-1);
    this.#outcomes.push(outcome);
    Object.assign(outcome, { observed: true, isChained: true });
    const word = this.check?.regions[0] as Region | undefined;
    const askHost = (): undefined => {
      if (this.signal?.aborted || (previous?.error && previous.skipped !== 'device')) skip(outcome, 'host');
    };
    let at: number | undefined;
    let decided = (): void => {};
    const decision: Operation = {
      outcome,
      uses: word && [word],
      downloadBytes: word ? 4 : 0,
      admit: askHost,
      encode(batch) {
        // A failed input of the previous call is known only now.
        if (previous?.error) askHost();
        at = word && batch.download(word.allocation.block.buffer, word.start, 4);
      },
      complete(downloads) {
        if (downloads && at !== undefined && !outcome.error && new DataView(downloads).getUint32(at, true)) {
          skip(outcome, 'device');
        }
        decided();
      },
    };
    sink.accept(decision);
    if (!word || !operations.some(ignoresWord)) return [decision, ...operations];
    // The device cannot skip a copy, a graph or a foreign shader, so the host waits for the word.
    const known = new Promise<void>((resolve) => {
      decided = resolve;
    });
    return [decision, { outcome, admit: () => known }, ...operations];
  }
}
