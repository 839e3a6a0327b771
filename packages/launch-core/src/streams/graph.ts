import type * as api from '../api/streams.ts';
import { invalid } from '../errors/error.ts';
import { type Handle, Outcome } from '../errors/outcome.ts';
import { runPublic } from '../launch/call.ts';
import type { ActiveCall, Runtime } from '../launch/runtime.ts';
import { DataScope, disown, type Owned } from '../launch/scope.ts';
import { guarded } from '../memory/guarded.ts';
import type { HeldBlocks } from '../memory/held-blocks.ts';
import { acquireStaging, batchBuffers, fitting, stagingBytes } from '../queue/batch.ts';
import { again, type Operation } from '../queue/operation.ts';
import type { Sink } from '../queue/sink.ts';
import { BRAND } from '../util/brand.ts';
import { Collector } from './collector.ts';

const backstop = /* @__PURE__ */ new FinalizationRegistry((blocks: HeldBlocks) => blocks.release());

/**
 * Enqueues copies of the operations. Each captured call gets an outcome of its own, so that a failure spoils only what
 * depends on it, as it would if the function were called again. The replay fails with the first of them.
 */
function replay(call: ActiveCall, operations: readonly Operation[]): void {
  const { outcome, stream } = call;
  // A gate skips the replay as a whole, and an algorithm fails as one.
  if (call.gate || call.parent) {
    for (const operation of operations) call.repeat(again(operation, outcome, stream));
    return;
  }
  const parts: Outcome[] = [];
  let captured: Outcome | undefined;
  let part = outcome;
  for (const operation of operations) {
    if (operation.outcome !== captured) {
      captured = operation.outcome;
      part = new Outcome(outcome.site);
      part.replay = outcome;
      part.silent = true;
      parts.push(part);
    }
    call.repeat(again(operation, part, stream));
  }
  const complete = (): void => {
    const failed = parts.find(({ error }) => error);
    if (!failed?.error) return;
    outcome.fail(failed.error);
    outcome.upstream = failed.upstream;
  };
  // Within another graph, the parts are calls of that one.
  if (call.sink.mode !== 'capture') call.enqueue({ outcome, complete });
}

/** The operations of a function's calls, with their plans bound, kept so that they can be enqueued again. */
export class Graph<Result = unknown> implements api.Graph<Result>, Owned {
  readonly [BRAND] = 'graph';
  readonly result: Result;
  scope: DataScope | undefined;
  readonly #collector: Collector;
  readonly #data: readonly Owned[];
  /** The `prepare` that made it, if one did. */
  readonly #preparing: Sink | undefined;
  #isDisposed = false;

  constructor(runtime: Runtime, work: (stream: api.Stream) => Result) {
    const { scope: outer, preparing } = runtime.ambient;
    const collector = new Collector(runtime, 'capture');
    const scope = new DataScope(outer);
    try {
      this.result = runtime.within({ scope }, () => collector.collect(work));
    } catch (error) {
      scope.close();
      collector.blocks.release();
      throw error;
    } finally {
      // A kernel that does not compile is not reported here, but by each replay.
      collector.compiled().catch(() => {});
    }
    this.#collector = collector;
    this.#preparing = preparing;
    this.#data = scope.handOver();
    backstop.register(this, collector.blocks, this);
    outer?.add(this);
    this.#warm();
  }

  get isProtected(): boolean {
    const { preparing } = this.#collector.runtime.ambient;
    return preparing !== undefined && preparing !== this.#preparing;
  }

  launch(options?: api.CallOptions): Handle {
    const { runtime, operations, results } = this.#collector;
    return runPublic(runtime.context, 'graph', options, [], (call) => {
      if (this.#isDisposed) invalid(call, 'the graph has been disposed.', 'Dispose it after its last launch.');
      const { outcome, sink } = call;
      const unfilled = results.filter(({ allocation }) => allocation.awaitsReplay);
      for (const { allocation } of unfilled) allocation.awaitsReplay = false;
      call.work.isReplay = !call.parent;
      let runs = false;
      try {
        // The results are cleared of failures first, so that a failed replay leaves nothing behind for the next.
        call.enqueue({ outcome, overwrites: results });
        replay(call, operations);
        runs = sink.mode !== 'prepare';
      } finally {
        for (const region of unfilled) {
          // If a gate skips the first replay, the results have nothing in them.
          if (call.gate) region.allocation.producer = outcome;
          if (runs) sink.addResult?.(region);
          else region.allocation.awaitsReplay = true;
        }
      }
      return outcome;
    });
  }

  dispose(): void {
    this.release();
  }

  [Symbol.dispose](): void {
    this.release();
  }

  release(): void {
    if (this.#isDisposed || this.isProtected) return;
    this.#isDisposed = true;
    disown(this);
    backstop.unregister(this);
    for (const data of this.#data) data.release();
    this.#collector.blocks.release();
  }

  /** Makes the bind groups and the staging buffers now, so that even the first replay creates nothing. */
  #warm(): void {
    const { runtime, operations } = this.#collector;
    const { native, pool, scheduler } = runtime.device;
    const staging = [];
    for (const left = [...operations]; staging.length === 0 || left.length > 0; ) {
      const batch = left.splice(0, fitting(left, scheduler.downloadLimit));
      staging.push(acquireStaging(pool, stagingBytes(batch).total));
    }
    for (const block of staging) pool.free(block);
    const buffers = batchBuffers(pool);
    guarded(native, () => {
      for (const operation of operations) operation.warm?.(buffers);
    }).then((rejection) => {
      if (rejection) for (const operation of operations) operation.discard?.();
    });
  }
}
