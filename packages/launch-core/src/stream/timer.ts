import type { Runtime } from '../context/runtime.ts';
import { checkFunction } from '../errors/checks.ts';
import { fail } from '../errors/error.ts';
import { COPY_SRC, QUERY_RESOLVE } from '../util/usage-flags.ts';
import type { Batch } from './batch.ts';
import type { Operation } from './operation.ts';
import { Outcome } from './outcome.ts';

const SITE = { name: 'time' };

/** Enqueues a timestamp. The function that it returns enqueues another, and gives the milliseconds between them. */
function startClock(runtime: Runtime): () => Promise<number> {
  const outcome = new Outcome(SITE);
  const opening = new Outcome(SITE);
  opening.observed = true;
  let querySet: GPUQuerySet | undefined;
  let milliseconds = 0;
  let at = 0;
  const stamp = (batch: Batch, index: number): GPUQuerySet => {
    querySet ??= runtime.device.createQuerySet({ type: 'timestamp', count: 2 });
    batch
      .commands()
      .beginComputePass({ timestampWrites: { querySet, endOfPassWriteIndex: index } })
      .end();
    return querySet;
  };
  const closing: Operation = {
    outcome,
    downloadBytes: 16,
    encode(batch) {
      const { buffer } = runtime.pool.fixed('timestamps', 16, QUERY_RESOLVE | COPY_SRC);
      batch.commands().resolveQuerySet(stamp(batch, 1), 0, 2, buffer, 0);
      at = batch.download(buffer, 0, 16);
    },
    complete(downloads) {
      querySet?.destroy();
      if (opening.error) outcome.fail(opening.error);
      if (!downloads || outcome.error) return;
      const view = new DataView(downloads, at, 16);
      milliseconds = Math.max(0, Number(view.getBigUint64(8, true) - view.getBigUint64(0, true)) / 1e6);
    },
  };
  runtime.enqueue({ outcome: opening, encode: (batch) => stamp(batch, 0) });
  return () => {
    runtime.enqueue(closing);
    return outcome.then(() => milliseconds);
  };
}

async function timeSpan(runtime: Runtime, work: () => unknown): Promise<number> {
  const stop = startClock(runtime);
  const spanned = new Set<Outcome>();
  const watch = ({ outcome }: Operation): unknown => spanned.add(outcome);
  runtime.queue.watchers.add(watch);
  let elapsed: Promise<number>;
  try {
    const result = work();
    // Waiting for a handle would put a round trip inside the span.
    if (result instanceof Promise) await result;
  } finally {
    runtime.queue.watchers.delete(watch);
    elapsed = runtime.disposed ? Promise.resolve(0) : stop();
    elapsed.catch(() => {});
  }
  runtime.checkOpen(SITE);
  // The time of work that did not run would be a wrong answer.
  const [milliseconds] = await Promise.all([elapsed, ...spanned]);
  return milliseconds;
}

export function time(runtime: Runtime, work: () => unknown): Promise<number> {
  runtime.checkOpen(SITE);
  checkFunction(SITE, 'the work to time', work);
  if (!runtime.features.has('timestamp-query')) {
    fail(
      SITE,
      'unsupported',
      'this device lacks the feature timestamp-query.',
      'Request it, or time synchronize() on the host.',
    );
  }
  return timeSpan(runtime, work);
}
