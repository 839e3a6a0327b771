import { defineKernel, f32, input, output, u32, wgsl } from '@gridlaunch/launch-core';
import { compound, Gate, planned, runCall } from '@gridlaunch/launch-core/abi';
import { cases, equal, indices, rejects, throws } from '@gridlaunch/testing';
import { CREATORS, copy, fill, plugin, WAYS, watch } from './kernels.ts';

/** An algorithm that counts how often it is planned. It gives `x + amount + step`, and that as a counted array too. */
function adder() {
  const add = (x, amount, options) =>
    runCall(x, 'add', options, ['out', 'step'], (call) =>
      planned(call, add, [x, amount], () => {
        add.plans++;
        call.checkAlive('out', call.options.out ?? x);
        const steps = call.context.upload(u32, [call.options.step ?? 0]);
        const code = wgsl`fn main(t: Thread) {
          if (x[t.index] == 13) { raise(unlucky); }
          y[t.index] = x[t.index] + ${amount} + ${steps}[0];
        }`;
        const kernel = defineKernel({
          name: 'add',
          params: { x: input(u32), y: output(u32) },
          errors: { unlucky: null },
          code,
        });
        const [middle, count] = [call.scratch(u32, x.length), call.scratchCount()];
        const y = call.options.out ?? call.scratch(u32, x.length);
        call.launch(kernel, { items: x.length }, { x, y: middle });
        call.launch(fill, { items: 1 }, { y: count, word: x.length - 1 });
        call.launch(copy, { items: x.length }, { x: middle, y }, { overwrites: [y] });
        return compound({ y, parts: [y.take(count)] });
      }),
    );
  add.plans = 0;
  return add;
}

const plus = (value) => wgsl`${typeof value === 'number' ? u32(value) : value}`;
/** Debug levels are shown each launch with the caller's own arrays, so under them every call is planned anew. */
const cached = (run) => ({ builds: ['none'], run });

export default cases({
  async 'algorithms of one name and one text keep their own plans'({ gpu }) {
    const marker = (word) =>
      function mark(y) {
        const body = () => gpu.launch(fill, { items: 1 }, { y, word });
        runCall(y, 'mark', undefined, [], (call) => planned(call, mark, [y], body));
        return y.read();
      };
    const marks = [marker(1), marker(2)];
    equal(await Promise.all([...marks, ...marks].map((mark) => mark(gpu.alloc(u32, 1)))), [[1], [2], [1], [2]]);
  },

  'one plan serves other arrays and values, in calls, recordings, graphs and prepare': cached(async ({ gpu }) => {
    const add = adder();
    await gpu.prepare(() => add(gpu.alloc(u32, 3), plus(0)));
    for (const [at, run] of [...Object.values(WAYS), WAYS.submitted].entries()) {
      const [x, seen] = [gpu.upload(u32, [1, 2, at]), gpu.alloc(u32, 3)];
      await run(gpu, (stream) => {
        const { parts } = add(x, plus(100 * at), { stream, label: `${at}` });
        return gpu.launch(copy, { items: parts[0] }, { x: parts[0], y: seen }, { stream });
      });
      equal(await seen.read(), [1 + 100 * at, 2 + 100 * at, 0]);
    }
    equal(await add(gpu.upload(u32, [4, 5, 6]), plus(1)).read(), { y: [5, 6, 7], parts: [[5, 6]] });
    equal(add.plans, 1);
  }),

  'whatever could change the work makes another plan': cached(async ({ open }) => {
    const [gpu, add] = [await open(), adder()];
    const fresh = (length = 3) => gpu.upload(indices(length));
    const calls = [
      [() => [fresh(), plus(1)], [1, 2, 3]],
      [() => [fresh(4), plus(1)], [1, 2, 3, 4]],
      [() => [fresh(4).subarray(1), plus(1)], [2, 3, 4]],
      [() => [fresh(), wgsl`2 * ${u32(1)}`], [2, 3, 4]],
      [() => [fresh(), plus(gpu.scalar(u32, 5))], [5, 6, 7]],
      [(x = fresh()) => [x, plus(x.scalarAt(2))], [2, 3, 4]],
      [() => [fresh(), u32(6)], [6, 7, 8]],
      [() => [fresh(), u32(7)], [7, 8, 9]],
      [() => [fresh(), plus(1), { step: 10 }], [11, 12, 13]],
      [() => [fresh(), plus(1), { out: fresh() }], [1, 2, 3]],
      [(x = fresh()) => [x, plus(1), { out: x }], [1, 2, 3]],
    ];
    for (const [argumentsOf, expected] of [...calls, ...calls]) {
      const args = argumentsOf();
      const { y } = add(...args);
      equal([await y.read(), y === (args[2]?.out ?? y)], [expected, true]);
    }
    equal(add.plans, calls.length);
  }),

  'a bound plan refuses, fails and is skipped as the first call would be': cached(async ({ open }) => {
    const [gpu, other, add] = [await open(), await open(), adder()];
    const [x, out] = [gpu.upload(u32, [1, 2]), gpu.alloc(u32, 2)];
    await add(x, plus(1), { out }).read();
    const gone = gpu.alloc(u32, 2);
    gone.dispose();
    throws(() => add(x, plus(1), { out: gone }), 'invalid-argument', /disposed/);
    throws(() => add(x, plus(1), { out: other.alloc(u32, 2) }), 'invalid-argument', /another context/);
    throws(() => add(x, plus(1), { out: gpu.alloc(f32, 2) }), 'invalid-argument', /f32/);
    const before = add.plans;
    const gate = new Gate(gpu.defaultStream);
    const unlucky = gpu.upload(u32, [13, 2]);
    gate.run(() => add(unlucky, plus(1), { out: gpu.alloc(u32, 2), label: 'first' }) && add(x, plus(50), { out }));
    await rejects(gate.settled(), 'device-raised', /^add \(first\)/);
    gate.dispose();
    equal([await out.read(), add.plans], [[2, 3], before]);
  }),

  'a steady loop of bound plans creates nothing, and keeps no memory': cached(async ({ openDevice }) => {
    const [gpu, add] = [await openDevice(), adder()];
    const [x, out] = [gpu.upload(u32, [1, 2]), gpu.alloc(u32, 2)];
    const frame = (amount) => gpu.scope(() => add(x, plus(amount), { out }).y.read());
    for (const amount of [1, 2, 3]) await frame(amount);
    const created = watch(gpu.device, ...CREATORS);
    equal([await frame(4), await frame(5), created, gpu.memory.used], [[5, 6], [6, 7], [], 512]);
  }),

  'plugins see the scratch of every call, and those that watch launches see each with its own arrays': cached(
    async ({ open }) => {
      const seen = [];
      const hooks = [
        { onScratch: (_, words) => void seen.push(words.length) },
        { onComplete: ({ kernel, args }) => void (kernel.name === 'add' && seen.push(args.x)) },
      ];
      for (const [at, each] of hooks.entries()) {
        const [gpu, add] = [await open({ plugins: [plugin(each)] }), adder()];
        const inputs = [gpu.upload(u32, [1, 2]), gpu.upload(u32, [3, 4])];
        for (const x of inputs) await add(x, plus(1)).read();
        equal([seen.splice(0), add.plans], at === 0 ? [[2, 1, 2, 2, 1, 2], 1] : [inputs, 2]);
      }
    },
  ),

  'the cache is bounded, and a new length compiles nothing': cached(async ({ openDevice }) => {
    const [gpu, add] = [await openDevice(), adder()];
    const x = gpu.alloc(u32, 2000);
    await gpu.prepare(() => add(x.take(2), plus(1)));
    const compiled = watch(gpu.device, ...CREATORS.slice(2));
    await gpu.prepare(() => {
      for (let length = 3; length <= 2000; length++) gpu.scope(() => void add(x.take(length), plus(1)));
      add(x.take(2), plus(1));
    });
    equal([compiled, add.plans], [[], 2000]);
  }),
});
