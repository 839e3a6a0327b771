import type { Runtime } from '../context/runtime.ts';
import { invalid } from '../errors/error.ts';
import { guarded } from '../errors/guarded.ts';
import { type CallOptions, runPublic } from '../launch/call.ts';
import type { Keeper } from '../memory/keeper.ts';
import { type Owned, Owner } from '../memory/scope.ts';
import { acquireStaging, batchArena, MAX_OPERATIONS } from '../stream/batch.ts';
import { Claims } from '../stream/claims.ts';
import { again, type Operation } from '../stream/operation.ts';
import type { Handle } from '../stream/outcome.ts';
import type { Stream } from '../stream/stream.ts';
import { BRAND } from '../util/brand.ts';
import { Collector } from './collector.ts';

const backstop = /* @__PURE__ */ new FinalizationRegistry((keeper: Keeper) => keeper.release());

/** Captured work, ready to be replayed. Made by `gpu.capture`. */
export class Graph<Result = unknown> {
  readonly [BRAND] = 'graph';
  /** What the captured function returned. Its device data can be used once the graph has been launched. */
  readonly result: Result;
  /** @internal */
  owner: Owner | undefined;
  readonly #runtime: Runtime;
  readonly #operations: readonly Operation[];
  readonly #keeper: Keeper;
  readonly #data: readonly Owned[];
  #unlaunched: Claims | undefined = new Claims(
    'graph',
    'the data is a result of a graph that has not been launched.',
    'Launch the graph first. To make this call a part of it, pass { stream }.',
  );
  #disposed = false;

  /** @internal */
  constructor(runtime: Runtime, work: (stream: Stream) => Result) {
    const collector = new Collector(runtime, 'capture');
    const owner = new Owner(runtime.owner);
    const unlaunched = this.#unlaunched as Claims;
    collector.keeper.onBlank = (region) => unlaunched.add(region, true);
    runtime.owner = owner;
    try {
      this.result = collector.collect(work);
    } catch (error) {
      owner.close();
      collector.keeper.release();
      throw error;
    } finally {
      runtime.owner = owner.parent;
      // Each replay reports a kernel that did not compile.
      collector.compiled().catch(() => {});
    }
    this.#runtime = runtime;
    this.#operations = collector.operations;
    this.#keeper = collector.keeper;
    this.#data = owner.disown();
    backstop.register(this, this.#keeper, this);
    runtime.owner?.adopt(this);
    this.#warm();
  }

  /** Replays the work as one call, which succeeds or fails as one. */
  launch(options?: CallOptions): Handle {
    const runtime = this.#runtime;
    return runPublic(runtime.context, 'graph', options, [], (call) => {
      if (this.#disposed) invalid(call, 'the graph has been disposed.', 'Dispose it after its last launch.');
      const { outcome, stream, sink } = call;
      const { blank } = this.#keeper;
      const unlaunched = this.#unlaunched;
      unlaunched?.drop();
      let runs = false;
      try {
        // A failed replay leaves nothing behind for the next.
        runtime.enqueue({ outcome, overwrites: blank });
        for (const operation of this.#operations) runtime.enqueue(again(operation, outcome, stream));
        runs = !runtime.rehearsal;
      } finally {
        if (runs) this.#unlaunched = undefined;
        for (const region of unlaunched ? blank : []) {
          // If a gate skips the first replay, the results hold nothing.
          if (call.gate) region.allocation.maker = outcome;
          if (runs) sink.keeper?.addBlank(region);
          else unlaunched?.add(region, true);
        }
      }
      return outcome;
    });
  }

  /** Frees what the captured function allocated, results included. Replays that are under way finish. */
  dispose(): void {
    this.release();
  }

  [Symbol.dispose](): void {
    this.release();
  }

  /** @internal */
  release(): void {
    if (this.#disposed) return;
    this.#disposed = true;
    this.owner?.members?.delete(this);
    this.owner = undefined;
    backstop.unregister(this);
    for (const data of this.#data) data.release();
    this.#keeper.release();
  }

  /** Makes the bind groups and the staging buffers now, so that even the first replay creates nothing. */
  #warm(): void {
    const { device, pool } = this.#runtime;
    const arena = batchArena(pool);
    const batches = Math.floor(this.#operations.length / MAX_OPERATIONS) + 1;
    const staging = Array.from({ length: batches }, (_, batch) =>
      acquireStaging(pool, this.#operations.slice(batch * MAX_OPERATIONS, (batch + 1) * MAX_OPERATIONS)),
    );
    for (const block of staging) pool.release(block);
    guarded(device, () => {
      for (const operation of this.#operations) operation.warm?.(arena);
    }).then((rejection) => {
      if (rejection) for (const operation of this.#operations) operation.discard?.();
    });
  }
}
