import * as ex from '@gridlaunch/execution';
import { equal, rejects } from '@gridlaunch/testing';
import { latch } from '../../launch-core/test/kernels.ts';
import { errorOf, observe, onHost, puppet } from './support.ts';

const { just, justError, justStopped, manualScheduler, schedule, syncWait, thenValue } = ex;
const puppets = (count) => Array.from({ length: count }, puppet);
const senders = (all) => all.map(({ sender }) => sender);
const ENDINGS = [
  [just(1), ['value', 1]],
  [justError(2), ['error', 2]],
  [justStopped(), ['stopped']],
];

// Dawn polls through the global `setImmediate`, and throws if it is gone, so it is back before the event loop turns.
const withoutImmediates = (sender) =>
  ex.createSender((receiver) => ({
    start() {
      const { setImmediate } = globalThis;
      globalThis.setImmediate = undefined;
      try {
        sender.connect(receiver).start();
      } finally {
        globalThis.setImmediate = setImmediate;
      }
    },
  }));

export default onHost({
  'on goes to its scheduler and comes back, on every channel, also once stopped'() {
    for (const [ending, expected] of ENDINGS) {
      const [home, away, controller] = [manualScheduler(), manualScheduler(), new AbortController()];
      const work = ex.sequence(just().pipe(thenValue(() => controller.abort())), ending);
      const seen = observe(ex.on(away, work), { scheduler: home, signal: controller.signal });
      equal([home.pending, away.runAll(), seen], [0, 1, []]);
      equal([home.runOne(), home.runOne(), seen], [true, false, [expected]]);
    }
  },

  'on returns to where the chain has got to, and takes an adaptor too'() {
    const [first, second, third] = [1, 2, 3].map(manualScheduler);
    const where = ex.letValue((...earlier) => ex.whenAll(just(...earlier), ex.readEnv('scheduler')));
    const seen = observe(ex.startsOn(first, just()).pipe(where, ex.continuesOn(second), ex.on(third, where), where));
    equal(
      [first, second, third, second].map((each) => each.runAll()),
      [1, 1, 1, 1],
    );
    equal(seen, [['value', first, third, second]]);
  },

  'a stop takes an operation off its scheduler’s queue'() {
    const [scheduler, controller] = [manualScheduler(), new AbortController()];
    const env = { signal: controller.signal };
    const [stopped, other] = [observe(schedule(scheduler), env), observe(schedule(scheduler))];
    controller.abort();
    equal([stopped, scheduler.runAll(), other], [[['stopped']], 1, [['value']]]);
    equal(observe(schedule(ex.inlineScheduler), env), [['stopped']]);
    equal(observe(schedule(ex.inlineScheduler).pipe(ex.writeEnv({ signal: undefined })), env), [['value']]);
  },

  async 'the event loop scheduler lets timers in, with setImmediate and without'() {
    const turn = schedule(ex.eventLoopScheduler);
    for (const each of [turn, withoutImmediates(turn)]) {
      const controller = new AbortController();
      const reason = new Error('enough');
      setTimeout(() => controller.abort(reason), 5);
      const endless = each.pipe(ex.repeatUntil(() => false));
      const { name, cause } = await errorOf(syncWait(endless, { signal: controller.signal }));
      equal([name, cause], ['AbortError', reason]);
    }
  },

  'whenAll gives the values in its own order'() {
    const [a, b] = puppets(2);
    const seen = observe(ex.whenAll(a.sender, just(), b.sender));
    b.receiver.setValue(3);
    a.receiver.setValue(1, 2);
    equal([seen, observe(ex.whenAll())], [[['value', 1, 2, 3]], [['value']]]);
  },

  'whenAll stops the siblings of an error or a stop, waits for them, and reports the first error'() {
    for (const [first, last, expected] of [
      ['setError', 'setError', ['error', 'first']],
      ['setStopped', 'setError', ['error', 'last']],
      ['setStopped', 'setValue', ['stopped']],
    ]) {
      const all = puppets(3);
      const seen = observe(ex.whenAll(...senders(all)));
      all[1].receiver.setValue(1);
      equal(all[0].isAsked(), false);
      all[2].receiver[first]('first');
      equal([all[0].isAsked(), seen], [true, []]);
      all[0].receiver[last]('last');
      equal(seen, [expected]);
    }
  },

  'whenAll passes a stop on to any number of children, also one that came first'() {
    const [scheduler, controller, child] = [manualScheduler(), new AbortController(), puppet()];
    const env = { signal: controller.signal };
    const seen = observe(ex.whenAll(...Array(50).fill(schedule(scheduler))), env);
    controller.abort();
    equal([seen, scheduler.pending], [[['stopped']], 0]);
    const late = observe(ex.whenAll(child.sender), env);
    equal([child.isAsked(), late], [true, []]);
    child.receiver.setValue(1);
    equal(late, [['value', 1]]);
  },

  'whenAny takes the first completion of any kind, once the others have ended'() {
    for (const [ending, expected] of ENDINGS) {
      const slow = puppet();
      const seen = observe(ex.whenAny(slow.sender, ending));
      equal([slow.isAsked(), seen], [true, []]);
      slow.receiver.setError('late');
      equal(seen, [expected]);
    }
  },

  'sequence runs one after another, up to the first that gives no value'() {
    for (const [ending, expected] of ENDINGS) {
      const [first, last] = puppets(2);
      const seen = observe(ex.sequence(first.sender, ending, last.sender));
      equal(last.receiver, undefined);
      first.receiver.setValue('dropped');
      last.receiver?.setValue(1);
      equal([seen, last.receiver !== undefined], [[expected], expected[0] === 'value']);
    }
  },

  'split runs its source once, for operations that come early and late'() {
    const [source, controller] = [puppet(), new AbortController()];
    let runs = 0;
    const shared = ex.split(source.sender.pipe(thenValue((x) => x + ++runs)));
    equal(source.receiver, undefined);
    const early = [observe(shared), observe(shared, { signal: controller.signal })];
    controller.abort();
    equal(source.isAsked(), true);
    source.receiver.setValue(10);
    equal([...early, observe(shared)], Array(3).fill([['value', 11]]));
  },

  async 'fromPromise waits for a function that takes the signal, and for nothing else'() {
    const calls = [];
    const lazy = ex.fromPromise(async () => calls.push('called'));
    equal([calls.length, await syncWait(lazy), await syncWait(lazy)], [0, [1], [2]]);
    equal(await errorOf(syncWait(ex.fromPromise(Promise.reject('no')))), 'no');

    const { opened, open } = latch();
    const tidy = async (signal) => {
      await opened;
      signal.throwIfAborted();
    };
    const controller = new AbortController();
    const seen = [opened, () => opened, tidy].map((each) =>
      observe(ex.fromPromise(each), { signal: controller.signal }),
    );
    controller.abort();
    equal(seen, [[['stopped']], [['stopped']], []]);
    open();
    await new Promise((resolve) => setTimeout(resolve));
    equal(seen, Array(3).fill([['stopped']]));
  },

  async 'withResource frees its resource on every completion, and when use throws'() {
    const throwing = () => {
      throw 2;
    };
    for (const [use, expected] of [
      ...ENDINGS.map(([ending, seen]) => [() => ending, seen]),
      [throwing, ['error', 2]],
    ]) {
      for (const key of [Symbol.dispose, 'dispose', 'destroy']) {
        let freed = 0;
        equal([observe(just().pipe(ex.withResource(() => ({ [key]: () => freed++ }), use))), freed], [[expected], 1]);
      }
    }
    await rejects(syncWait(just().pipe(ex.withResource(() => 5, just))), 'invalid-argument', /no way to be freed/);
  },

  async 'withResource waits for async freeing, and loses neither error'() {
    const events = [];
    const release = async (name) => events.push(`freed ${await name}`);
    equal(await syncWait(just('a').pipe(ex.withResource(async (name) => `${name}!`, just, release))), ['a!', 'a']);
    equal(events, ['freed a!']);
    const failing = (ending) =>
      syncWait(
        just().pipe(
          ex.withResource(
            () => 1,
            () => ending,
            () => Promise.reject('free'),
          ),
        ),
      );
    equal(await errorOf(failing(just())), 'free');
    equal((await errorOf(failing(justError('use')))).errors, ['use', 'free']);
  },
});
