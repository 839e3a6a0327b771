import type { DeviceScalar } from '../api/objects.ts';
import type { Stream } from '../api/streams.ts';
import { GATE_WORD } from '../device/dispatch.ts';
import { filledRegion } from '../device/filled-region.ts';
import { describe } from '../errors/describe.ts';
import { GridlaunchError, invalid } from '../errors/error.ts';
import type { Outcome } from '../errors/outcome.ts';
import type { KernelDispatch } from '../kernel/kernel.ts';
import type { Operation } from '../queue/operation.ts';
import { type U32, u32 } from '../types/scalars.ts';
import { brandOf } from '../util/brand.ts';
import { type ActiveCall, type Runtime, runtimeOf } from './runtime.ts';

const SITE = { name: 'Gate' };

function skip(outcome: Outcome, where: 'host' | 'device'): void {
  if (outcome.error) return;
  outcome.skipped = where;
  const problem = 'it was skipped: an earlier step failed, its branch was not taken, or its chain was stopped.';
  outcome.fail(new GridlaunchError(outcome.site, 'aborted', problem, "Use the chain's own result."));
}

/** Whether the operation would change the caller's data even while the gate is closed. */
function ignoresWord({ outcome, uses = [], writes = [], isGated }: Operation): boolean {
  return !isGated && writes.some((region) => uses.includes(region) && region.allocation.producer !== outcome);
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
  /** The gate's flag. It is made only once something can set it, so that earlier calls need not look at it. */
  #word: DeviceScalar<U32> | undefined;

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
    this.#runtime = runtimeOf(stream);
  }

  /**
   * The gate's flag, on the device. It starts at 0, and a raise sets it to 1. Kernels that cannot raise may set it to
   * anything.
   */
  get word(): DeviceScalar<U32> {
    const runtime = this.#runtime;
    // No scope owns it, since it lives as long as the gate.
    this.#word ??= runtime.within({ scope: undefined }, () => {
      const region = filledRegion(SITE, runtime.device, u32, 1, new Uint8Array(4));
      return runtime.makeData('scalar', u32, [region]) as DeviceScalar<U32>;
    });
    return this.#word;
  }

  /** @internal What a launch that is made now must look at. */
  get check(): DeviceScalar<U32> | undefined {
    return this.#runtime.ambient.bypassed === this ? undefined : this.#word;
  }

  /** Puts the calls that `work` makes behind the gate. Those that name no stream take the gate's. */
  run<R>(work: () => R): R {
    return this.#runtime.within({ gate: this, stream: this.stream }, work);
  }

  /** Runs `work` as `run` does, but its calls do not look at `word`, and so can set it back to 0. */
  bypass<R>(work: () => R): R {
    return this.#runtime.within({ gate: this, stream: this.stream, bypassed: this }, work);
  }

  /** Resolves when its calls so far have settled, or rejects with the first failure, which no `onError` gets. */
  async settled(): Promise<void> {
    await this.#outcomes.at(-1)?.catch(() => {});
    const failed = this.#outcomes.find(({ error, skipped }) => error && skipped !== 'device');
    if (failed) throw failed.error;
    this.#outcomes = this.#outcomes.filter(({ open }) => open > 0);
  }

  /** @internal Has a dispatch look at the word, and set it if it raises. */
  bind(given: KernelDispatch): KernelDispatch {
    // A launch that is made before the word exists need not check it.
    const checked = given.canBeGated ? (this.check?.regions ?? []) : [];
    const tripped = given.reporting?.raise ? this.word.regions : [];
    const copies = [...checked.map((region) => ({ region, word: GATE_WORD, bytes: 4 })), ...given.copies];
    return { ...given, copies, uses: [...given.uses, ...checked, ...tripped], reads: [...given.reads, ...checked] };
  }

  /** Frees the word. Calls that are under way are not affected. */
  dispose(): void {
    this.#word?.dispose();
  }

  /** @internal The operations of a call that has returned, behind those that decide whether it is skipped. */
  admit({ outcome, sink }: ActiveCall, operations: Operation[]): Operation[] {
    const previous = this.#outcomes.at(-1);
    this.#outcomes.push(outcome);
    Object.assign(outcome, { observed: true, isChained: true });
    const word = this.check?.regions[0];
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
      encode(commands) {
        // The host is asked again, since it has learnt only now that an input of the previous call had failed.
        if (previous?.error) askHost();
        at = word && commands.download(word, 4);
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
