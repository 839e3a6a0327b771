import type { CallOptions } from '../api/streams.ts';
import { STOPWATCH_BYTES, Stopwatch } from '../device/stopwatch.ts';
import { checkFunction } from '../errors/checks.ts';
import { fail, invalid, resite, type Site } from '../errors/error.ts';
import { Outcome, silentOutcome } from '../errors/outcome.ts';
import { runPublic } from '../launch/call.ts';
import type { Runtime } from '../launch/runtime.ts';
import type { Operation } from '../queue/operation.ts';
import type { Sink } from '../queue/sink.ts';

interface Clock {
  readonly site: Site;
  readonly sink: Sink;
}

/** Enqueues a timestamp. The function that it returns enqueues another, and gives the milliseconds between them. */
function startClock(runtime: Runtime, { site, sink }: Clock): () => Promise<number> {
  const outcome = new Outcome(site);
  const opening = silentOutcome();
  const stopwatch = new Stopwatch(runtime.device);
  let milliseconds = 0;
  const closing: Operation = {
    outcome,
    downloadBytes: STOPWATCH_BYTES,
    encode: (commands) => stopwatch.stop(commands),
    complete(downloads) {
      if (opening.error) outcome.fail(resite(site, opening.error));
      milliseconds = stopwatch.read(outcome.error ? undefined : downloads) ?? 0;
    },
  };
  // The time of a stand-in would be that of a kernel which the program soon stops running.
  const prepare = (): Promise<void> | undefined =>
    runtime.device.replaced?.then(() => stopwatch.compiling) ?? stopwatch.compiling;
  sink.push([{ outcome: opening, prepare, encode: (commands) => stopwatch.start(commands) }]);
  return () => {
    sink.checkOpen?.(site);
    sink.push([closing]);
    return outcome.then(() => milliseconds);
  };
}

async function timeSpan(runtime: Runtime, { site, sink }: Clock, work: () => unknown): Promise<number> {
  const stop = startClock(runtime, { site, sink });
  const spanned = new Set<Outcome>();
  let strayed = false;
  const watch = (operations: readonly Operation[], to: Sink): void => {
    if (to === sink) for (const { outcome } of operations) spanned.add(outcome);
    else strayed ||= operations.length > 0;
  };
  runtime.watchers.add(watch);
  let elapsed: Promise<number>;
  try {
    const result = work();
    if (strayed) invalid(site, 'the work went to another stream.', 'Give time and the work the same { stream }.');
    // Only a real promise is awaited. Waiting for a launch's handle would put a round trip inside the span.
    if (result instanceof Promise) await result;
  } finally {
    runtime.watchers.delete(watch);
    elapsed = runtime.device.isClosed ? Promise.resolve(0) : stop();
    elapsed.catch(() => {});
  }
  runtime.device.checkOpen(site);
  // A failure of the work rejects the time too, since the time of work that did not run would be a wrong answer.
  const [milliseconds] = await Promise.all([elapsed, ...spanned]);
  return milliseconds;
}

export function time(runtime: Runtime, work: () => unknown, options: CallOptions | undefined): Promise<number> {
  const clock = runPublic(runtime.context, 'time', options, [], (call): Clock => {
    checkFunction(call, 'the work to time', work);
    if (call.sink.mode === 'capture' || call.sink.mode === 'prepare') {
      invalid(call, 'work that is being captured or prepared does not run.', "Time the graph's launch.");
    }
    if (!runtime.device.features.has('timestamp-query')) {
      const fix = 'Request it, or time synchronize() on the host.';
      fail(call, 'unsupported', 'this device lacks the feature timestamp-query.', fix);
    }
    return { site: call.outcome.site, sink: call.sink };
  });
  return timeSpan(runtime, clock, work);
}
