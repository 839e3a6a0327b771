// Stops that come first, the clean-up that follows them, and senders that host functions return.
import * as ex from '@gridlaunch/execution';
import { deviceFn, u32 } from '@gridlaunch/launch-core';
import { equal, rejects } from '@gridlaunch/testing';
import { addOne, belowTen, errorOf, increment, natively, observe, onGpu, onHost, puppet, test } from './support.ts';

const { bulk, conditional, enqueue, just, justError, justStopped, letError, letStopped, syncWait, thenValue } = ex;
const { repeatUntil, sequence, whenAll, whenAny, withResource } = ex;
const STOP = { signal: AbortSignal.abort() };
const never = () => ex.schedule(ex.manualScheduler());
const noting = (log, word) => just().pipe(thenValue(() => void log.push(word)));

/** Each runs its argument once, and gives its values. */
const WRAPPERS = {
  whenAll: (inner) => whenAll(just(), inner),
  whenAny: (inner) => whenAny(inner),
  sequence: (inner) => sequence(just(), inner),
  split: (inner) => ex.split(inner),
  letValue: (inner) => just().pipe(ex.letValue(() => inner)),
  'an async letValue': (inner) => just().pipe(ex.letValue(async () => inner)),
  letError: (inner) => justError(1).pipe(letError(() => inner)),
  letStopped: (inner) => justStopped().pipe(letStopped(() => inner)),
  conditional: (inner) =>
    just().pipe(
      conditional(
        () => true,
        ex.letValue(() => inner),
      ),
    ),
  repeatUntil: (inner) => inner.pipe(repeatUntil(() => true)),
  continuesOn: (inner) => inner.pipe(ex.continuesOn(ex.eventLoopScheduler)),
  writeEnv: (inner) => inner.pipe(ex.writeEnv({ key: 1 })),
  withResource: (inner) =>
    just().pipe(
      withResource(
        () => ({ dispose() {} }),
        async () => inner,
      ),
    ),
  createSender: (inner) => ex.createSender((receiver) => inner.connect(receiver)),
};

const onTheHost = onHost({
  async 'under a stop that came first, any two adaptors start their sender once, which sees the stop'() {
    for (const [outerName, outer] of Object.entries(WRAPPERS)) {
      for (const [innerName, inner] of Object.entries(WRAPPERS)) {
        let runs = 0;
        const probe = ex.readEnv('signal').pipe(thenValue(({ aborted }) => aborted && ++runs));
        equal([await syncWait(outer(inner(probe)), STOP), runs], [[1], 1], `${innerName} in ${outerName}`);
        equal((await errorOf(syncWait(outer(inner(never())), STOP))).name, 'AbortError');
      }
    }
  },

  async 'promises and loops run in the clean-up after a stop, and only there'() {
    const work = ex
      .fromPromise(async () => 0)
      .pipe(
        repeatUntil(
          (x) => x === 3,
          thenValue((x) => x + 1),
        ),
      );
    equal((await errorOf(syncWait(work, STOP))).name, 'AbortError');
    equal(await syncWait(never().pipe(letStopped(() => whenAll(work, ex.split(work)))), STOP), [3, 3]);
    equal(await syncWait(justError(1).pipe(letError(() => work)), STOP), [3]);
    equal(await errorOf(syncWait(never().pipe(letStopped(() => ex.fromPromise(() => Promise.reject(7)))), STOP)), 7);
    const race = whenAny(ex.fromPromise(new Promise(() => {})), work);
    equal(await syncWait(never().pipe(letStopped(() => race)), STOP), [3]);
  },

  async 'a stop still ends a loop whose iterations handle it, and a handler that retries'() {
    const handled = never().pipe(ex.uponStopped(() => 1));
    equal(observe(handled.pipe(repeatUntil(() => false)), STOP), [['stopped']]);
    let attempts = 0;
    const retry = () => ex.fromPromise(() => Promise.reject(++attempts)).pipe(letError(attempts < 9 ? retry : just));
    equal([(await errorOf(syncWait(justError(0).pipe(letError(retry)), STOP))).name, attempts], ['AbortError', 1]);
  },

  'an operation that joins a split after its stop completes with the others'() {
    const shared = ex.split(never());
    const first = observe(shared);
    equal([observe(shared, STOP), first], [[['stopped']], [['stopped']]]);
  },

  async 'a sender that frees a resource runs to its end, however the use of it ended'() {
    for (const ending of [just(1), justError(2), never()]) {
      const log = [];
      const freeing = ex.on(ex.eventLoopScheduler, whenAll(noting(log, 'a'), noting(log, 'b')));
      const foreign = { connect: (receiver) => freeing.connect(receiver) };
      for (const [resource, release] of [
        [1, () => freeing],
        [1, async () => freeing],
        [1, () => foreign],
        [{ dispose: () => freeing }],
      ]) {
        const using = just().pipe(
          withResource(
            () => resource,
            () => ending,
            release,
          ),
        );
        const [outcome, expected] = await Promise.all(
          [using, ending].map((each) => syncWait(each, STOP).catch(String)),
        );
        equal([outcome, log.splice(0)], [expected, ['a', 'b']]);
      }
    }
    const failing = (ending, freeing) =>
      observe(
        just().pipe(
          withResource(
            () => 1,
            () => ending,
            () => freeing,
          ),
        ),
      )[0];
    equal(
      [failing(just(), justError(3)), failing(justError(2), justStopped())],
      [
        ['error', 3],
        ['error', 2],
      ],
    );
    equal(failing(justError(2), justError(3))[1].errors, [2, 3]);
  },

  async 'a resource may come from a sender, and a stop on the way does not leak it'() {
    const [controller, log] = [new AbortController(), []];
    const opening = ex.fromPromise(async () => controller.abort() ?? 'file');
    const using = just().pipe(
      withResource(
        () => opening,
        never,
        (name) => log.push(name),
      ),
    );
    equal([(await errorOf(syncWait(using, { signal: controller.signal }))).name, log], ['AbortError', ['file']]);
  },

  async 'a resource that has a connect method is not taken for a sender'() {
    const log = [];
    class Socket {
      connect() {
        log.push('connect');
      }
      destroy() {
        log.push('destroy');
        return this;
      }
    }
    equal(
      [
        await syncWait(
          just().pipe(
            withResource(
              () => new Socket(),
              () => just(1),
            ),
          ),
        ),
        log,
      ],
      [[1], ['destroy']],
    );
  },

  async 'a sender that a host function returns is run, is a value, or is refused'() {
    const log = [];
    await syncWait(just().pipe(bulk(3, (index) => ex.on(ex.eventLoopScheduler, noting(log, index)))));
    equal([log, observe(just().pipe(bulk(3, justStopped)))], [[0, 1, 2], [['stopped']]]);
    equal(
      observe(
        just(1).pipe(
          conditional(
            () => just(false),
            thenValue(() => 2),
          ),
        ),
      ),
      [['value', 1]],
    );
    equal(
      observe(
        just(0).pipe(
          repeatUntil(
            (x) => just(x > 2),
            thenValue((x) => x + 1),
          ),
        ),
      ),
      [['value', 3]],
    );
    const inner = puppet();
    equal(
      [(await syncWait(just().pipe(thenValue(() => inner.sender))))[0] === inner.sender, inner.receiver],
      [true, undefined],
    );
    await rejects(syncWait(ex.fromPromise(() => just())), 'invalid-argument', /returned a sender.*letValue/);
    await rejects(syncWait(ex.createSender(() => just())), 'invalid-argument', /Return \{ start \}/);
    equal(await errorOf(syncWait(ex.createSender(() => ({ start: () => Promise.reject(5) })))), 5);
  },
});

const onTheDevice = natively({
  async 'device steps run in the clean-up after a stop, and only there'({ gpu }) {
    const [device, y] = [ex.gpuScheduler(gpu), gpu.alloc(u32, 1)];
    const count = just(y).pipe(bulk(1, addOne));
    const stopped = ex.startsOn(device, count);
    const loop = just(0).pipe(repeatUntil(test('x >= 20'), thenValue(increment)));
    const five = deviceFn({ params: {}, returns: u32, code: '5' });
    const cleanUp = ex.on(device, whenAll(sequence(count, just()), ex.split(loop)));
    equal(await syncWait(stopped.pipe(letStopped(() => cleanUp)), STOP), [20]);
    equal(await syncWait(stopped.pipe(ex.uponStopped(five), thenValue(increment)), STOP), [6]);
    const lateError = justError(1).pipe(ex.continuesOn(device));
    equal(await syncWait(lateError.pipe(ex.uponError(five)), STOP), [5]);
    await syncWait(lateError.pipe(letError(() => count)), STOP);
    const using = just().pipe(
      ex.continuesOn(device),
      withResource(
        () => 1,
        () => count,
        () => count,
      ),
    );
    equal([(await errorOf(syncWait(using, STOP))).name, await y.read()], ['AbortError', [3]]);
    await rejects(onGpu(gpu, just().pipe(enqueue(() => count))), 'invalid-argument', /returned a sender/);
  },

  async 'a handler does not get the failure of a device step before its source'({ gpu }) {
    const [failing, handle] = [just(10).pipe(thenValue(belowTen)), ex.uponError(() => 'caught')];
    for (const handler of [handle, letError(just), ex.on(ex.gpuScheduler(gpu), handle)]) {
      await rejects(onGpu(gpu, sequence(failing, just(1).pipe(handler))), 'device-raised');
    }
    await rejects(onGpu(gpu, failing.pipe(repeatUntil(() => true, handle))), 'device-raised');
  },

  async 'what the host throws counts only where the device runs the step'({ gpu }) {
    const [isPositive, next] = [test('x > 0'), thenValue(increment)];
    const throwing = enqueue(() => {
      throw 'thrown';
    });
    const outcome = (x, ...steps) => onGpu(gpu, just(x).pipe(...steps, next)).catch(String);
    const inFirst = conditional(isPositive, throwing, next);
    const inSecond = conditional(isPositive, next, throwing);
    for (const [steps, ifZero, ifOne] of [
      [inFirst, [2], 'thrown'],
      [inSecond, 'thrown', [3]],
      [conditional(isPositive, inSecond, inFirst), [2], [3]],
      [conditional(isPositive, inFirst, inSecond), 'thrown', 'thrown'],
      [conditional(isPositive, inSecond, inSecond), 'thrown', [3]],
    ]) {
      equal([await outcome(0, steps), await outcome(1, steps)], [ifZero, ifOne]);
    }
    for (const [allowed, expected] of [
      [3, [21]],
      [2, 'thrown'],
    ]) {
      let calls = 0;
      const limited = enqueue(() => {
        if (++calls > allowed) throw 'thrown';
      });
      equal(
        await outcome(
          17,
          repeatUntil(test('x >= 20'), (values) => values.pipe(limited, next)),
        ),
        expected,
      );
    }
  },
});

export default [...onTheHost, ...onTheDevice];
