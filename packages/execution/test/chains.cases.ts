import '@gridlaunch/launch-core/cooperative';
import { syncEnabled } from '@gridlaunch/debug-levels';
import * as ex from '@gridlaunch/execution';
import { ABI_VERSION, defineKernel, deviceFn, f32, inout, struct, u32, wgsl } from '@gridlaunch/launch-core';
import { kernelFromWgsl } from '@gridlaunch/launch-core/reflect';
import { fill, selectIf, sort, sum } from '@gridlaunch/primitives';
import { cases, ensure, equal, losingItsDevice, rejects, throws } from '@gridlaunch/testing';
import { broken, latch, watch } from '../../launch-core/test/kernels.ts';
import { addOne, belowTen, errorOf, increment, natively, observe, onGpu, step } from './support.ts';

const { bulk, enqueue, just, thenValue } = ex;
const repeated = (sender, count, adaptorAt) =>
  Array.from({ length: count }, (_, at) => adaptorAt(at)).reduce((all, each) => all.pipe(each), sender);

/** A context, the names of the kernels that it launches, and what counts its submissions and waits from then on. */
async function spied(openDevice, hooks = {}) {
  const kernels = [];
  const onComplete = ({ kernel }, { dispatched }) => dispatched && kernels.push(kernel.name);
  const gpu = await openDevice({ plugins: [{ name: 'spy', abiVersion: ABI_VERSION, onComplete, ...hooks }] });
  return { gpu, kernels, submissions: watch(gpu.device.queue, 'submit') };
}

const meeting = defineKernel({
  name: 'meeting',
  params: { y: inout(u32) },
  code: `fn main(t: Thread) {
    while (y[0] < 3) { gridSync(); y[t.index]++; gridSync(); }
  }`,
});

const shader = kernelFromWgsl(`@group(0) @binding(0) var<storage, read_write> y: array<u32>;
  @compute @workgroup_size(1) fn main() { y[0] += 1; }`);

/** Each way to change `y`, which holds [1, 0], in a chain, with what it then holds. */
const WRITERS = {
  bulk: (_, y) => [(sender) => ex.sequence(sender, just(y).pipe(bulk(2, addOne))), [2, 1]],
  cooperative: (_, y) => [
    (sender) => ex.sequence(sender, just(y).pipe(bulk(2, meeting, { cooperative: true }))),
    [3, 2],
  ],
  'a launch sized on the device': (gpu, y) => [enqueue(() => gpu.launch(addOne, { items: sum(y) }, { y })), [2, 0]],
  sort: (_, y) => [enqueue(() => sort(y, { out: y })), [0, 1]],
  'a count in between': (_, y) => [enqueue(() => fill(y, sum(selectIf(y, 'x > 0')))), [1, 1]],
  write: (_, y) => [enqueue(() => y.write([5, 6])), [5, 6]],
  shader: (gpu, y) => [enqueue(() => gpu.launch(shader, { workgroups: 1 }, { y })), [2, 0]],
  graph(gpu, y) {
    const graph = gpu.capture((stream) => gpu.launch(addOne, { items: 2 }, { y }, { stream }));
    return [enqueue(() => graph.launch()), [2, 1]];
  },
};

export default [
  ...cases({
    async 'of many threads that raise, the lowest index wins, with its own error and payload'({ gpu, isHardware }) {
      const Where = struct({ index: u32, hash: u32 });
      const picky = deviceFn({
        params: { index: u32, first: u32 },
        errors: { even: Where, odd: u32 },
        code: wgsl`if (index < first) { return; }
          if (index % 2 == 1) { raise(odd, ~index); }
          raise(even, ${Where}(index, index * 2654435761));`,
      });
      for (const first of [0, 777, 65_536, 99_999]) {
        for (const shape of [isHardware ? 20_000_000 : 100_000, [333, 301]]) {
          const { raised, payload, thread } = await errorOf(onGpu(gpu, just(first).pipe(bulk(shape, picky))));
          const hash = Math.imul(first, 2_654_435_761) >>> 0;
          equal(
            [raised, payload, thread],
            first % 2 ? ['odd', ~first >>> 0, first] : ['even', { index: first, hash }, first],
          );
        }
      }
    },
  }),

  ...natively({
    async 'the design’s two examples'({ gpu }) {
      const code = 'if (x < 0.0) { raise(negative, x); } return sqrt(x);';
      const root = deviceFn({ params: { x: f32 }, returns: f32, errors: { negative: f32 }, code });
      equal(await ex.syncWait(ex.on(ex.gpuScheduler(gpu), just()).pipe(thenValue(() => 42))), [42]);
      equal(await onGpu(gpu, just(f32(16)).pipe(thenValue(root))), [4]);
      equal((await rejects(onGpu(gpu, just(f32(-2)).pipe(thenValue(root))), 'device-raised')).payload, -2);
    },

    async '100 scalar steps are one dispatch, and 100 steps of any kind one submission'({ openDevice }) {
      const { gpu, kernels, submissions } = await spied(openDevice);
      const y = gpu.alloc(u32, 2);
      const scalars = repeated(just(0), 100, (at) => thenValue(at === 3 ? belowTen : increment));
      const round = [
        bulk(2, addOne),
        enqueue(sum),
        thenValue(step('if (x > 999) { raise(large); } return x;', { large: null })),
        enqueue(() => y),
      ];
      const mixed = repeated(just(y), 99, (at) => round[at % 4]);
      equal([await onGpu(gpu, scalars), kernels], [[99], ['thenValue']]);
      if (!syncEnabled) equal(submissions.length, 1);
      equal(await onGpu(gpu, ex.whenAll(mixed, scalars).pipe(thenValue(increment))), [51]);
      if (syncEnabled) ensure(submissions.length >= kernels.length, 'each launch is submitted by itself');
      else equal(submissions.length, 2);
    },

    async 'steps that are too many, or have too many arrays, for one kernel take several'({ openDevice }) {
      const { gpu, kernels } = await spied(openDevice);
      equal(
        [
          await onGpu(
            gpu,
            repeated(just(0), 2560, () => thenValue(increment)),
          ),
          kernels.splice(0).length,
        ],
        [[2560], 20],
      );
      const count = gpu.limits.maxStorageBuffersPerShaderStage + 2;
      const adding = () => thenValue(step(wgsl`x + ${gpu.upload(u32, [3])}[0]`));
      equal([await onGpu(gpu, repeated(just(0), count, adding)), kernels.length], [[3 * count], 2]);
    },

    async 'a raise stops the steps that are fused with it, also from a function within a step'({ gpu }) {
      const outer = step(wgsl`${belowTen}(x) + 50`);
      const endless = step('var y = x; while (y == 50) { y = max(x, y); } return y;');
      const { raised, payload } = await errorOf(onGpu(gpu, just(12).pipe(thenValue(outer), thenValue(endless))));
      equal([raised, payload], ['large', 12]);
    },

    async 'after a raise or a failure to compile, no later step runs, and its output is as it was'({ gpu }) {
      const sources = [
        [just(3).pipe(thenValue(belowTen)), undefined],
        [just(30).pipe(thenValue(belowTen)), 'device-raised'],
        [just(gpu.alloc(u32, 1)).pipe(bulk(1, broken)), 'compile-failed'],
      ];
      for (const [name, writer] of Object.entries(WRITERS)) {
        for (const [source, code] of sources) {
          const y = gpu.upload(u32, [1, 0]);
          const [adaptor, changed] = writer(gpu, y);
          const result = onGpu(gpu, source.pipe(adaptor));
          await (code ? rejects(result, code) : result);
          equal(await y.read(), code ? [1, 0] : changed, `${name} after ${code}`);
        }
      }
    },

    async 'a raise in an algorithm stops the chain, and what a skipped step should have made cannot be read'({ gpu }) {
      const [x, y] = [gpu.upload(u32, [1, 20]), gpu.alloc(u32, 1)];
      let late: unknown;
      const sender = just(x).pipe(
        enqueue((items) => selectIf(items, wgsl`${belowTen}(x) > 0`)),
        enqueue(() => {
          late = errorOf(sum(x).read());
          return y;
        }),
        bulk(1, addOne),
      );
      await rejects(onGpu(gpu, sender), 'device-raised', /^selectIf: /);
      equal([(await late).code, await y.read()], ['aborted', [0]]);
    },

    async 'a host step waits for the device, gets its scalars, and can go on there'({ gpu }) {
      const y = gpu.alloc(u32, 2);
      const sender = just(y).pipe(
        bulk(2, addOne),
        enqueue((items) => [sum(items), items]),
        thenValue(async (total, items) => total + (await items.read())[0]),
        thenValue(increment),
      );
      equal(await onGpu(gpu, sender), [4]);
      const seen = observe(ex.on(ex.gpuScheduler(gpu), just(1).pipe(thenValue(increment))));
      while (seen.length === 0) await gpu.synchronize();
      equal(await seen[0][1].read(), 2);
    },

    async 'stopping drops what is not yet submitted, and frees its memory'({ openDevice }) {
      const { opened, open } = latch();
      const beforeSubmit = ({ call }) => (call.label === 'held' ? opened : undefined);
      const { gpu, kernels } = await spied(openDevice, { beforeSubmit });
      const [y, controller] = [gpu.alloc(u32, 2), new AbortController()];
      const { used } = gpu.memory;
      const blocker = gpu.launch(addOne, { items: 1 }, { y }, { label: 'held' });
      const sender = just(y).pipe(
        bulk(2, addOne),
        enqueue(() => sort(gpu.alloc(u32, 1 << 16))),
        enqueue(sum),
        thenValue(belowTen),
      );
      const result = errorOf(onGpu(gpu, sender, { signal: controller.signal }));
      ensure(gpu.memory.used > used + (1 << 18), 'the steps are enqueued');
      controller.abort();
      open();
      await blocker;
      equal([(await result).name, kernels, await y.read(), gpu.memory.used], ['AbortError', ['addOne'], [1, 0], used]);
    },

    async 'stopping ends a cooperative loop'({ gpu }) {
      const code = 'fn main() { while (y[0] == 0) { gridSync(); } }';
      const endless = bulk(1, defineKernel({ name: 'endless', params: { y: inout(u32) }, code }), {
        cooperative: true,
        maxSteps: 2 ** 31,
      });
      const controller = new AbortController();
      setTimeout(() => controller.abort(), 50);
      equal(
        (await errorOf(onGpu(gpu, just(gpu.alloc(u32, 1)).pipe(endless), { signal: controller.signal }))).name,
        'AbortError',
      );
    },

    async 'an operation frees what its steps allocate, except its values'({ open }) {
      const gpu = await open();
      const x = gpu.upload(u32, [3, 1, 2]);
      const { used } = gpu.memory;
      const sorted = just(x).pipe(enqueue(sort));
      equal(await onGpu(gpu, sorted.pipe(enqueue(sum), thenValue(belowTen))), [6]);
      await errorOf(
        onGpu(
          gpu,
          sorted.pipe(
            enqueue(() => 50),
            thenValue(belowTen),
          ),
        ),
      );
      await gpu.scope(async () => {
        const [result] = await onGpu(gpu, sorted);
        equal(await result.read(), [1, 2, 3]);
      });
      equal([await x.read(), gpu.memory.used], [[3, 1, 2], used]);
    },

    async 'a scheduler’s stream takes the calls of its steps, and chains on two do not fail each other'({ gpu }) {
      const stream = gpu.stream();
      const other = ex.gpuScheduler(gpu, { stream });
      const handles = [];
      const y = gpu.alloc(u32, 1);
      const where = enqueue(() => void handles.push(gpu.launch(addOne, { items: 1 }, { y })));
      const results = [
        onGpu(gpu, just(40).pipe(thenValue(belowTen), where)),
        ex.syncWait(ex.on(other, just(4).pipe(thenValue(belowTen), where))),
      ];
      await rejects(results[0], 'device-raised');
      equal([await results[1], await y.read()], [[4], [1]]);
      await rejects(handles[0], 'aborted', /skipped/);
      gpu.capture((captured) =>
        throws(() => ex.gpuScheduler(gpu, { stream: captured }), 'invalid-argument', /submits none/),
      );
    },

    'a lost device is the chain’s error': losingItsDevice(async ({ openDevice }) => {
      const gpu = await openDevice();
      const result = onGpu(gpu, just(1).pipe(thenValue(increment), ex.repeatUntil(step('u32(x == 0)'))));
      gpu.device.destroy();
      await rejects(result, 'device-lost');
    }),

    async 'values that do not suit a device step get a clear error'({ gpu }) {
      const half = deviceFn({ name: 'half', params: { x: f32 }, returns: f32, code: 'x / 2' });
      throws(
        () => just(1).pipe(thenValue(increment), thenValue(half)),
        'invalid-argument',
        /half takes f32, but the step before it gives u32/,
      );
      throws(() => bulk(1, half), 'invalid-argument', /takes no index first/);
      throws(() => bulk(1, addOne, { items: 2 }), 'invalid-argument', /no option named "items"/);
      throws(() => ex.repeatUntil(half), 'invalid-argument', /half returns f32/);
      for (const [sender, pattern] of [
        [just().pipe(thenValue(half)), /half takes x, but the sender gives 0 values/],
        [just('a').pipe(thenValue(half)), /^thenValue: x is "a"/],
        [just(1).pipe(bulk(1, addOne)), /^addOne: y is 1/],
        [just().pipe(enqueue(async () => {})), /returned a promise/],
      ]) {
        await rejects(onGpu(gpu, sender), 'invalid-argument', pattern);
      }
      await rejects(ex.syncWait(just(1).pipe(thenValue(half))), 'invalid-argument', /not on a GPU scheduler/);
    },
  }),
];
