import * as ex from '@gridlaunch/execution';
import { ensure, equal, rejects, throws } from '@gridlaunch/testing';
import { errorOf, observe, onHost, puppet } from './support.ts';

const { just, justError, justStopped, syncWait, thenValue } = ex;
const LONG = 100_000;
/** The stack holds about 11,000 calls, and each level of a nest would take several. */
const DEEP = 20_000;
const FAULT = new Error('a fault');
const raise = () => {
  throw FAULT;
};

/** An adaptor as a user writes one, on the protocol alone. */
const doubled = (source) => ({
  connect: (receiver) => source.connect({ ...receiver, setValue: (x) => receiver.setValue(2 * x) }),
});

function chain(adaptor, length) {
  let sender = just(0);
  for (let index = 0; index < length; index++) sender = adaptor(sender);
  return sender;
}

export default onHost({
  'nothing runs before start, and each operation completes once'() {
    let [runs, completions] = [0, 0];
    const sender = just(1).pipe(thenValue(() => ++runs));
    const operation = sender.connect({ setValue: () => completions++, setError: raise, setStopped: raise });
    equal(runs, 0);
    operation.start();
    throws(() => operation.start(), 'invalid-argument', /already started/);
    equal([runs, completions, observe(sender)], [1, 1, [['value', 2]]]);
  },

  'the factories complete on their channels'() {
    const all = [just(), just(1, undefined, [2]), justError(FAULT), justStopped()];
    equal(
      all.map((each) => observe(each)),
      [[['value']], [['value', 1, undefined, [2]]], [['error', FAULT]], [['stopped']]],
    );
  },

  'each adaptor takes its own channel, and lets the others pass'() {
    const sources = { value: just(1), error: justError(2), stopped: justStopped() };
    const passed = { value: ['value', 1], error: ['error', 2], stopped: ['stopped'] };
    const handle = (x = 3) => 10 * x;
    const handled = { value: 10, error: 20, stopped: 30 };
    const bySender = (x) => just(handle(x));
    const adaptors = [
      ['value', thenValue(handle)],
      ['error', ex.uponError(handle)],
      ['stopped', ex.uponStopped(handle)],
      ['value', ex.letValue(bySender)],
      ['error', ex.letError(bySender)],
      ['stopped', ex.letStopped(bySender)],
      ['value', ex.conditional(() => true, thenValue(handle))],
      ['value', ex.repeatUntil(() => true, thenValue(handle))],
      [
        'value',
        ex.withResource(
          handle,
          (made) => just(made),
          () => {},
        ),
      ],
      ['none', ex.bulk(2, () => {})],
      ['none', ex.continuesOn(ex.inlineScheduler)],
      ['none', ex.writeEnv({ a: 1 })],
      ['none', ex.split],
    ];
    for (const [own, adaptor] of adaptors) {
      for (const [channel, source] of Object.entries(sources)) {
        equal(observe(source.pipe(adaptor)), [channel === own ? ['value', handled[channel]] : passed[channel]]);
      }
    }
  },

  async 'a host function may be async, return nothing, or throw anything'() {
    equal(await syncWait(just(1, 2).pipe(thenValue(async (a, b) => a + b))), [3]);
    equal(await syncWait(just(1).pipe(thenValue(() => {}))), []);
    for (const thrown of [FAULT, 'text', undefined]) {
      equal(await errorOf(syncWait(just().pipe(thenValue(() => Promise.reject(thrown))))), thrown);
    }
    const order = [];
    await syncWait(just('a').pipe(ex.bulk(3, async (index, name) => order.push(name + (await index)))));
    equal(order, ['a0', 'a1', 'a2']);
  },

  async 'users’ senders, adaptors and schedulers mix with the package’s'() {
    const queue = [];
    const scheduler = { schedule: () => ({ connect: ({ setValue }) => ({ start: () => queue.push(setValue) }) }) };
    const sender = ex.startsOn(scheduler, ex.whenAll(doubled(just(4)), ex.readEnv('scheduler')));
    const seen = observe(sender);
    equal(seen, []);
    queue.pop()();
    equal(seen, [['value', 8, scheduler]]);
    equal(await syncWait(doubled(just(1).pipe(doubled))), [4]);
  },

  'a sender that breaks the protocol still completes its operation once'() {
    const twice = ex.createSender(({ setValue, setError }) => ({ start: () => [setValue(1), setError(2), raise()] }));
    const late = puppet();
    const seen = observe(late.sender);
    late.receiver.setStopped();
    late.receiver.setValue(1);
    equal([observe(twice), observe(ex.createSender(raise)), seen], [[['value', 1]], [['error', FAULT]], [['stopped']]]);
  },

  async 'the environment is read where it is written, and no further'() {
    const key = Symbol('key');
    const inner = ex.whenAll(ex.readEnv(key), ex.readEnv('outer')).pipe(ex.writeEnv({ [key]: 'in' }));
    equal(observe(ex.whenAll(inner, ex.readEnv(key)), { outer: 1 }), [['value', 'in', 1, undefined]]);
    equal(observe(ex.sequence(inner, ex.readEnv(key))), [['value', undefined]]);
    const { signal } = new AbortController();
    equal(await syncWait(ex.readEnv(), { signal }), [{ signal, scheduler: ex.inlineScheduler }]);
  },

  async 'a chain of 100,000 steps, or a nest of 20,000, does not overflow the stack'() {
    const next = thenValue((x) => x + 1);
    for (const step of [next, ex.letValue((x) => just(x + 1))]) equal(await syncWait(chain(step, LONG)), [LONG]);
    const adaptors = [
      (source) => next(ex.whenAll(source)),
      (source) => next(ex.split(source)),
      (source) => next(ex.on(ex.inlineScheduler, ex.sequence(source))),
    ];
    for (const adaptor of adaptors) equal(await syncWait(chain(adaptor, DEEP)), [DEEP]);
    const controller = new AbortController();
    let nested = ex.schedule(ex.manualScheduler());
    for (let depth = 0; depth < DEEP; depth++) nested = ex.whenAll(nested);
    const seen = observe(nested, { signal: controller.signal });
    controller.abort();
    equal(seen, [['stopped']]);
  },

  async 'nor does a loop of 100,000'() {
    const isLast = (x) => x === LONG;
    const inline = (x) => ex.createSender(({ setValue }) => ({ start: () => setValue(x + 1) }));
    const countUp = (x) => (isLast(x) ? just(x) : just(x + 1).pipe(ex.letValue(countUp)));
    let runs = 0;
    const loops = [
      just(0).pipe(ex.repeatUntil(isLast, ex.letValue(inline))),
      just().pipe(
        thenValue(() => ++runs),
        ex.repeatUntil(isLast),
      ),
      countUp(0),
    ];
    for (const loop of loops) equal(await syncWait(loop), [LONG]);
  },

  async 'bad input gets a clear error, at the call where that is knowable'() {
    const calls = [
      [() => thenValue('x + 1'), /^thenValue: the continuation is "x \+ 1"/],
      [() => just().pipe(just()), /argument 1 is .*Pass adaptors/],
      [() => ex.whenAll(just(), Promise.resolve()), /argument 2 is a Promise.*fromPromise/],
      [() => ex.whenAny(), /argument 1 is undefined/],
      [() => ex.on({}, just()), /the scheduler is an object/],
      [() => ex.bulk(-1, raise), /the shape is -1/],
      [() => ex.bulk(1, raise, {}), /no launch configuration/],
      [() => ex.conditional(raise, just()), /the first branch is/],
      [() => ex.fromPromise(5), /Pass a promise/],
      [() => ex.writeEnv({ signal: true }), /Pass an AbortSignal/],
      [() => ex.gpuScheduler(), /the context is undefined/],
      [() => syncWait(just(), new AbortController().signal), /object of options/],
      [() => syncWait(just(), { timeout: 1 }), /no option named "timeout"/],
      [() => just().connect({ setValue: raise }), /setError is undefined/],
    ];
    for (const [call, pattern] of calls) throws(call, 'invalid-argument', pattern);
    await rejects(
      syncWait(just().pipe(ex.letValue(() => 5))),
      'invalid-argument',
      /what the continuation returned is 5/,
    );
    await rejects(syncWait(just().pipe(ex.enqueue(raise))), 'invalid-argument', /not on a GPU scheduler/);
  },

  async 'startDetached runs its sender, and loses no error'() {
    const seen = [];
    ex.startDetached(just(1).pipe(thenValue((x) => seen.push(x))));
    ex.startDetached(justStopped(), { onError: raise });
    ex.startDetached(justError(FAULT), { onError: (error) => seen.push(error) });
    equal(seen, [1, FAULT]);
    const { reject } = Promise;
    Promise.reject = (error) => seen.push(error);
    try {
      ex.startDetached(justError('unhandled'));
    } finally {
      Promise.reject = reject;
    }
    ensure(seen.includes('unhandled'), 'without onError it is a rejection');
  },
});
