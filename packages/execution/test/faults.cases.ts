// Faults amid real work, through every layer. In each, every promise settles with the right code on the right call, the
// inputs are intact, nothing is left in use, and the context goes on unless the device is lost.
import { enqueue, just, thenValue } from '@gridlaunch/execution';
import { u32 } from '@gridlaunch/launch-core';
import * as p from '@gridlaunch/primitives';
import { withTuning } from '@gridlaunch/primitives/tuning';
import { cases, ensure, equal, randomWords, rejects, throws, withMembers } from '@gridlaunch/testing';
import { append, broken, copy, fill, plugin, rawBuffer, USAGE } from '../../launch-core/test/kernels.ts';
import { SMALL_TILES } from '../../primitives/test/properties.ts';
import { addOne, increment, onGpu } from './support.ts';

const ONE = { items: 1 };
const ITEMS = randomWords(1000).map((word) => word % 1000);
const TOTAL = ITEMS.reduce((sum, item) => sum + item);

/** Several algorithms in a row, whose result is the sum of the items. */
const pipeline = (x, options) =>
  withTuning(x.context, SMALL_TILES, () => p.sum(p.sort(p.selectIf(x, 'x > 0', options), options), options));

/** What became of a promise: its value, or the code and the name of the call that failed first. */
const fateOf = (promise) =>
  promise.then(
    (value) => value,
    (error) =>
      `${(error.code === 'dependency-failed' ? error.cause : error).code} in ${(error.code === 'dependency-failed' ? error.cause : error).operation}`,
  );

/** `run` gets a context of its own and an input. `optionsFor` may put something between it and the device. */
function surviving(run, optionsFor = () => ({})) {
  const body = async (context) => {
    const fault = {};
    const gpu = await context.open(optionsFor(context.gpu.device, fault));
    const x = gpu.upload(ITEMS);
    const { used } = gpu.memory;
    await gpu.scope((scope) => run({ ...context, gpu, x, fault, own: (value) => scope.own(value) }));
    equal(await gpu.scope(() => Promise.all([x.read(), pipeline(x).read()])), [ITEMS, TOTAL], 'the input and its sum');
    await gpu.synchronize();
    equal(gpu.memory.used, used, 'the bytes in use');
  };
  return { profiles: ['native'], inEverySample: true, run: body };
}

/** `refuse` makes the buffer that is asked for when `fault.countdown` reaches 0. */
const failingToAllocate = (refuse) => (device, fault) => ({
  device: withMembers(device, {
    createBuffer: (descriptor) =>
      fault.countdown-- === 0 ? refuse(device, descriptor) : device.createBuffer(descriptor),
  }),
});

async function failEachAllocation({ gpu, x, fault, reported }) {
  let failures = 0;
  for (let nth = 0; ; nth++) {
    await gpu.synchronize();
    gpu.trim();
    fault.countdown = nth;
    const [fate, other] = await gpu.scope(() => Promise.all([fateOf(pipeline(x).read()), fateOf(x.read())]));
    const hasFailed = fault.countdown < 0;
    fault.countdown = undefined;
    if (!hasFailed) break;
    if (fate !== TOTAL) failures++;
    ensure(
      fate === TOTAL || /^out-of-memory in (selectIf|sort|sum|read)$/.test(fate),
      `allocation ${nth} gave ${fate}`,
    );
    if (other !== 'out-of-memory in read') equal(other, ITEMS, 'an independent read');
    await gpu.synchronize();
    for (const { code } of reported.splice(0))
      ensure(/^(out-of-memory|dependency-failed)$/.test(code), `${code} is expected`);
  }
  ensure(failures >= 4, `at least four allocations mattered, but ${failures} did`);
}

export default cases({
  'device loss in mid-chain settles every kind of work': {
    skipIn: { Firefox: 'crashes if work follows the loss of a device' },
    profiles: ['native'],
    inEverySample: true,
    async run({ openDevice, reported }) {
      for (const lostAfter of [0, 1, 3]) {
        const gpu = await openDevice();
        const [x, y] = [gpu.upload(ITEMS), gpu.alloc(u32, 1)];
        const graph = gpu.capture((stream) => gpu.launch(addOne, ONE, { y }, { stream }));
        const { queue } = gpu.device;
        const submit = queue.submit.bind(queue);
        let submissions = 0;
        queue.submit = (commands) => {
          submit(commands);
          if (submissions++ === lostAfter) gpu.device.destroy();
        };
        const handles = Array.from({ length: 1200 }, () => gpu.launch(addOne, ONE, { y }));
        const chain = just(y.scalarAt(0)).pipe(
          thenValue(increment),
          enqueue(() => p.copy(x)),
        );
        const last = [
          graph.launch(),
          p.copy(y, { stream: gpu.stream() }).read(),
          onGpu(gpu, chain),
          y.read(),
          gpu.synchronize(),
        ];
        const fates = await Promise.all([...handles, ...last].map(fateOf));
        const first = fates.findIndex((fate) => fate !== undefined);
        ensure(
          first >= 0 && first <= 256 * lostAfter,
          `the first failure, ${first}, is in the batch that was lost or before`,
        );
        equal(
          fates.slice(first).filter((fate) => !/^device-lost in/.test(fate)),
          [],
        );
        await rejects(
          gpu.prepare(() => gpu.launch(fill, ONE, { y, word: 1 })).then(() => y.read()),
          'device-lost',
        );
      }
      equal([...new Set(['device-lost', ...reported.splice(0).map(({ code }) => code)])], ['device-lost']);
    },
  },

  'the device refuses each allocation of a chain in turn': {
    skipIn: { Firefox: 'crashes in this case' },
    ...surviving(
      failEachAllocation,
      failingToAllocate((device, { size, usage }) =>
        Object.defineProperty(device.createBuffer({ size: 2 ** 46, usage }), 'size', { value: size }),
      ),
    ),
  },

  'each allocation of a chain in turn throws': surviving(
    failEachAllocation,
    failingToAllocate(() => {
      throw new RangeError('no memory');
    }),
  ),

  'a destroyed, mapped or foreign buffer fails its users alone': surviving(
    async ({ gpu, x, openDevice, reported, own }) => {
      const { device } = gpu;
      const other = await openDevice();
      const destroyed = rawBuffer(device, ITEMS);
      const mapped = device.createBuffer({ size: ITEMS.byteLength, usage: USAGE.ALL, mappedAtCreation: true });
      const [ofDestroyed, ofMapped, ofForeign] = [destroyed, mapped, rawBuffer(other.device, ITEMS)].map((buffer) =>
        own(gpu.wrap(buffer, u32)),
      );
      const disposed = gpu.scope(() => p.copy(x));
      disposed.dispose();
      throws(() => pipeline(disposed), 'invalid-argument', /^selectIf: .*disposed/);
      throws(() => p.copy(x, other.upload(ITEMS)), 'invalid-argument', /^copy: .*another context/);
      throws(() => pipeline(ofMapped), 'invalid-argument', /^selectIf: .*mapped/);

      const results = gpu.scope(() => [
        pipeline(x),
        pipeline(ofDestroyed),
        p.copy(x, ofForeign),
        pipeline(ofForeign),
        pipeline(x),
      ]);
      destroyed.destroy();
      equal(await Promise.all(own(results).map((result) => fateOf(result.read()))), [
        TOTAL,
        'invalid-argument in selectIf',
        'invalid-argument in copy',
        'invalid-argument in copy',
        TOTAL,
      ]);
      equal(reported, []);
    },
  ),

  'bad shaders and a bad buffer within 2,000 launches fail alone, and the rest keep their order': surviving(
    async ({ gpu }) => {
      const [y, spoilt] = [gpu.alloc(u32, 1), gpu.alloc(u32, 1)];
      const gone = gpu.wrap(rawBuffer(gpu.device, Uint32Array.of(0)), u32);
      const faults = {
        0: ['compile-failed in broken', (options) => gpu.launch(broken, ONE, { y: spoilt }, options)],
        777: ['invalid-argument in fill', (options) => gpu.launch(fill, ONE, { y: gone, word: 1 }, options)],
        1500: ['compile-failed in broken', (options) => gpu.launch(broken, ONE, { y: spoilt }, options)],
      };
      let expected = 0;
      const handles = Array.from({ length: 2000 }, (_, index) => {
        if (faults[index]) return faults[index][1]({ label: `${index}` });
        expected = (Math.imul(10, expected) + index) >>> 0;
        return gpu.launch(append, ONE, { y, digit: index });
      });
      gone.buffer.destroy();
      equal(
        await Promise.all(handles.map(fateOf)),
        handles.map((_, index) => faults[index]?.[0]),
      );
      for (const index of Object.keys(faults)) equal((await handles[index].catch((error) => error)).label, index);
      equal(await y.read(), [expected]);
    },
  ),

  'a plugin that throws from any hook fails that call alone': surviving(
    async ({ gpu, x, fault }) => {
      for (const hook of ['onCall', 'onScratch', 'transformSource', 'beforeSubmit', 'onComplete']) {
        fault.hook = hook;
        const attempt = async () =>
          p.transform(x, u32, `x + ${hook.length}u + ${hook.charCodeAt(2)}`, { label: 'doomed' }).read();
        const [error, total] = await gpu.scope(() =>
          Promise.all([attempt().catch((thrown) => thrown), pipeline(x).read()]),
        );
        ensure(/the plugin broke/.test(error.message) && error.operation !== 'read', `${hook} gave ${error}`);
        equal([total, fault.hook], [TOTAL, undefined]);
      }
    },
    (_, fault) => {
      const once = (hook) => () => {
        if (fault.hook !== hook) return;
        fault.hook = undefined;
        throw new Error('the plugin broke');
      };
      const hooks = ['onCall', 'onScratch', 'transformSource', 'beforeSubmit', 'onComplete'].map((hook) => [
        hook,
        once(hook),
      ]);
      return { plugins: [plugin(Object.fromEntries(hooks))] };
    },
  ),

  'other code’s error scopes stay open across the work, and keep their own errors': surviving(async ({ gpu, x }) => {
    const { device } = gpu;
    const [y, spoilt] = [gpu.alloc(u32, 1), gpu.wrap(rawBuffer(device, Uint32Array.of(0)), u32)];
    spoilt.buffer.destroy();
    device.pushErrorScope('validation');
    const fates = Promise.all(
      [pipeline(x).read(), gpu.launch(broken, ONE, { y }), gpu.launch(fill, ONE, { y: spoilt, word: 1 })].map(fateOf),
    );
    let isDone = false;
    fates.then(() => {
      isDone = true;
    });
    while (!isDone) {
      device.pushErrorScope('validation');
      await undefined;
      device.createBuffer({ size: 4, usage: USAGE.MAP_READ | USAGE.STORAGE });
      ensure(await device.popErrorScope(), 'the other code gets its error');
      await new Promise((resolve) => setTimeout(resolve));
    }
    equal(await fates, [TOTAL, 'compile-failed in broken', 'invalid-argument in fill']);
    equal(await device.popErrorScope(), null, 'what the outer scope caught');
  }),

  '200 tasks share a context, some of which fail': surviving(async ({ gpu, x }) => {
    const streams = [gpu.defaultStream, gpu.stream(), gpu.stream()];
    const pauses = [
      () => undefined,
      () => gpu.flush(),
      () => new Promise((resolve) => setTimeout(resolve, 1)),
      () => x.read(),
    ];
    const task = (word, number) =>
      gpu.scope(async (scope) => {
        const stream = streams[word % 3];
        const own = gpu.upload(ITEMS.subarray(0, 300 + number));
        await pauses[(word >>> 8) % 4]();
        gpu.launch(number % 7 === 0 ? broken : addOne, ONE, { y: own }, { label: `task ${number}` }).catch(() => {});
        await pauses[(word >>> 16) % 4]();
        const twin = scope.own(gpu.alloc(u32, own.length));
        gpu.launch(copy, { items: own.length }, { x: own, y: twin }, { stream }).catch(() => {});
        return pipeline(twin, { stream })
          .read()
          .catch((error) => error.cause.label);
      });
    const expected = (number) =>
      number % 7 === 0 ? `task ${number}` : ITEMS.subarray(0, 300 + number).reduce((sum, item) => sum + item, 1);
    const words = Array.from(randomWords(200));
    equal(
      await Promise.all(words.map(task)),
      words.map((_, number) => expected(number)),
    );
  }),
});
