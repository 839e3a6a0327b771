import { syncEnabled } from '@gridlaunch/debug-levels';
import * as ex from '@gridlaunch/execution';
import { u32 } from '@gridlaunch/launch-core';
import { selectIf, sum, transform } from '@gridlaunch/primitives';
import { ensure, equal, randomWords, rejects } from '@gridlaunch/testing';
import { broken, watch } from '../../launch-core/test/kernels.ts';
import { addOne, belowTen, errorOf, increment, natively, onGpu, step, test } from './support.ts';

const { bulk, conditional, enqueue, just, repeatUntil, thenValue } = ex;
const collatz = conditional(test('x % 2 == 0'), thenValue(step('x / 2')), thenValue(step('3 * x + 1')));

/** Steps of one number. `side` makes a function or a test of an expression that WGSL and JavaScript both read. */
function randomSteps(side, words, depth = 0) {
  const next = () => words.next().value;
  const part = () => randomSteps(side, words, depth + 1);
  const kind = next() % (depth < 3 ? 5 : 1);
  if (kind === 0) return thenValue(side.map(['(x * 3 + 1) % 101', '(x + 7) % 101', 'x >> 1'][next() % 3]));
  if (kind === 1) return conditional(side.holds(`x % ${2 + (next() % 2)} == 0`), part(), part());
  if (kind === 2) return repeatUntil(side.holds('x % 11 == 0'), thenValue(side.map('x + 1')));
  const [first, second] = [part(), kind === 3 ? part() : thenValue(side.check)];
  return (values) => values.pipe(first, second);
}

const ON_DEVICE = { map: step, holds: test, check: step('if (x % 8 == 1) { raise(odd, x); } return x;', { odd: u32 }) };
const ON_HOST = {
  map: (code) => new Function('x', `return ${code}`),
  holds: (code) => ON_HOST.map(code),
  check: (x) => (x % 8 === 1 ? Promise.reject({ payload: x }) : x),
};

export default natively({
  async 'conditional on the device reads nothing back'({ openDevice }) {
    const gpu = await openDevice();
    const submissions = watch(gpu.device.queue, 'submit');
    let sender = just(27);
    for (let count = 0; count < 20; count++) sender = sender.pipe(collatz);
    equal(await onGpu(gpu, sender), [274]);
    ensure(syncEnabled || submissions.length === 1, `${submissions.length} submissions are one`);
  },

  async 'only the branch that is taken writes, raises, or has its preconditions checked'({ gpu }) {
    const [x, counts] = [gpu.upload(u32, [5, 20]), gpu.alloc(u32, 2)];
    const branch =
      (at, ...more) =>
      (values) =>
        ex.sequence(values, just(counts.scalarAt(at)).pipe(bulk(1, addOne)), just(x).pipe(...more));
    const large = enqueue((items) => sum(selectIf(items, 'x > 9')));
    const choice = conditional(test('x > 0'), branch(0, large), branch(1, large, thenValue(belowTen)));
    equal(await onGpu(gpu, just(1).pipe(choice, thenValue(increment))), [21]);
    equal(await counts.read(), [1, 0]);
    await rejects(onGpu(gpu, just(0).pipe(choice, choice)), 'device-raised');
    equal(await counts.read(), [1, 1]);
  },

  async 'branches may give different arrays, or run on the host'({ gpu }) {
    const x = gpu.upload(u32, [1, 2]);
    const times = (factor) => enqueue(() => transform(x, u32, `${factor} * x`));
    const ran = [];
    const note = (name) => thenValue((value) => ran.push(name) && value);
    for (const flag of [0, 1]) {
      const [result] = await onGpu(gpu, just(flag).pipe(conditional(test('x > 0'), times(10), times(20))));
      equal(await result.read(), flag ? [10, 20] : [20, 40]);
      equal(
        await onGpu(gpu, just(flag).pipe(thenValue(increment), conditional(test('x > 1'), note('yes'), note('no')))),
        [flag + 1],
      );
    }
    equal(ran, ['no', 'yes']);
  },

  async 'repeatUntil on the device runs exactly to its end, with many iterations for each read-back'({ openDevice }) {
    const gpu = await openDevice();
    const submissions = watch(gpu.device.queue, 'submit');
    for (const end of [1, 7, 8, 9, 200]) {
      const count = gpu.scalar(u32);
      submissions.length = 0;
      const loop = just(count).pipe(bulk(1, addOne), repeatUntil(test(`x >= ${end}`)), thenValue(increment));
      equal([await onGpu(gpu, loop), submissions.length <= end / 8 + 2 || syncEnabled], [[end + 1], true]);
      equal(await count.read(), end);
    }
    equal(await onGpu(gpu, just(7).pipe(repeatUntil(test('x == 1'), collatz))), [1]);
  },

  async 'a loop carries arrays, and holds only those of one round'({ open }) {
    const gpu = await open();
    const x = gpu.alloc(u32, 4096);
    const { used } = gpu.memory;
    let most = 0;
    const body = enqueue((_, items) => {
      const next = transform(items, u32, 'x + 1');
      most = Math.max(most, gpu.memory.used - used);
      return [next.scalarAt(0), next];
    });
    for (const [isDone, arrays] of [
      [test('x == 600'), 258],
      [(first) => first === 600, 2],
    ]) {
      most = 0;
      const [first, last] = await onGpu(gpu, just(0, x).pipe(repeatUntil(isDone, body)));
      equal([first, (await last.read())[4095]], [600, 600]);
      ensure(most <= arrays * (4 * 4096 + 1024), `${most} bytes are those of ${arrays} arrays`);
      last.dispose();
      equal(gpu.memory.used, used);
    }
  },

  async 'a raise, a failure to compile or a stop ends a loop that would not end'({ gpu }) {
    const endless = (body) => just(gpu.scalar(u32)).pipe(repeatUntil(test('x > 4000000000'), body));
    const raising = (values) => values.pipe(thenValue(increment), thenValue(belowTen));
    equal((await rejects(onGpu(gpu, endless(raising)), 'device-raised')).payload, 10);
    await rejects(onGpu(gpu, endless(bulk(1, broken))), 'compile-failed');
    const controller = new AbortController();
    setTimeout(() => controller.abort(), 50);
    equal((await errorOf(onGpu(gpu, endless(thenValue(increment)), { signal: controller.signal }))).name, 'AbortError');
  },

  async 'random nests of branches, loops and raises do on the device what they do on the host'({ gpu }) {
    const ending = (promise) => promise.catch((error) => ({ raised: error.payload ?? error.message }));
    const kinds = new Set();
    for (let seed = 1; seed <= 60; seed++) {
      const [onDevice, onHost] = [ON_DEVICE, ON_HOST].map((side) =>
        just(seed).pipe(randomSteps(side, randomWords(200, seed).values())),
      );
      const expected = await ending(ex.syncWait(onHost));
      equal(await ending(onGpu(gpu, onDevice)), expected, `the result for the seed ${seed}`);
      kinds.add(Array.isArray(expected));
    }
    equal(kinds.size, 2, 'the kinds of ending');
  },
});
