import { array, atomic, defineKernel, i32, inout, input, launchSlot, output, u32, wgsl } from '@gridlaunch/launch-core';
import { runCall } from '@gridlaunch/launch-core/abi';
import { cases, ensure, equal, indices, randomWords, rejects, throws } from '@gridlaunch/testing';
import { broken, evaluate, fill, plugin, WAYS, watchEncoders } from './kernels.ts';

const tally = defineKernel({
  name: 'tally',
  params: { visits: atomic(u32), total: output(u32) },
  code: 'fn main(t: Thread) { atomicAdd(&visits[min(t.index, countOf(visits) - 1)], 1); total[0] = t.threadCount; }',
});

const parent = defineKernel({
  name: 'parent',
  params: { wishes: input(u32), child: launchSlot() },
  code: 'fn main(t: Thread) { if (wishes[t.index] > 0) { deviceLaunch(child, wishes[t.index]); } }',
});

const HELPERS = wgsl`
  fn spawn(items: u32) { deviceLaunch(child, items); }
  fn vote() -> u32 { return subgroupAdd(1u); }
  fn half() -> u32 { return u32(2h); }`;

export default cases({
  async 'a count on the device runs each item once, from 0 to past the limit of a dimension'({ gpu }) {
    for (const [way, run] of Object.entries(WAYS)) {
      for (const [count, workgroupSize] of [
        [0, 64],
        [1, 64],
        [1000, 7],
        [50, [4, 2]],
        [65_535, 1],
        [65_536, 1],
        [200_001, 2],
      ]) {
        const [items, total, visits] = [gpu.scalar(u32), gpu.scalar(u32), gpu.alloc(u32, count + 1)];
        gpu.launch(fill, { items: 1 }, { y: items, word: count });
        await run(gpu, (stream) => gpu.launch(tally, { items, workgroupSize }, { visits, total }, { stream }));
        equal(await visits.read(), new Uint32Array(count + 1).fill(1, 0, count), `${count} items, ${way},`);
        equal(await total.read(), count);
      }
    }
  },

  async 'counts near 2^32 are neither cut short nor wrapped'({ gpu, isHardware }) {
    const code = 'fn main(t: Thread) { if (t.index == 0 || t.index >= t.threadCount - 2) { atomicAdd(&ends[0], 1); } }';
    const kernel = defineKernel({ name: 'ends', params: { ends: atomic(u32) }, code });
    for (const [count, workgroupSize] of isHardware
      ? [
          [2 ** 32 - 1, 100],
          [2 ** 30 + 5, 1],
        ]
      : [[2 ** 22 + 1, 63]]) {
      const ends = gpu.scalar(u32);
      gpu.launch(kernel, { items: gpu.scalar(u32, count), workgroupSize }, { ends });
      equal(await ends.read(), 3, `the ends of ${count}`);
    }
  },

  async 'the largest request of a launch sizes its child, and none gives an empty one'({ gpu }) {
    const child = gpu.launchSlot();
    for (const run of Object.values(WAYS)) {
      for (const wishes of [
        [3, 70_000, 0, 9],
        [2, 1],
        [0, 0],
      ]) {
        const [total, visits] = [gpu.scalar(u32), gpu.alloc(u32, 1)];
        await run(gpu, (stream) => {
          gpu.launch(parent, { items: wishes.length }, { wishes: gpu.upload(u32, wishes), child }, { stream });
          return gpu.launch(tally, { items: child, workgroupSize: 1 }, { visits, total }, { stream });
        });
        equal([await visits.read(), await child.read()], [[Math.max(...wishes)], Math.max(...wishes)]);
      }
    }
  },

  async 'a kernel may size its own next launch through one slot'({ gpu }) {
    const halve = defineKernel({
      name: 'halve',
      params: { y: inout(u32), count: u32, next: launchSlot() },
      code: 'fn main(t: Thread) { y[t.index] += count; deviceLaunch(next, count / 2); }',
    });
    const [slot, y] = [gpu.launchSlot(), gpu.alloc(u32, 9)];
    slot.write(8);
    for (let round = 0; round < 6; round++) gpu.launch(halve, { items: slot }, { y, count: slot, next: slot });
    equal(await y.read(), [15, 14, 12, 12, 8, 8, 8, 8, 0]);
  },

  'values that launches write and read on the device end no compute pass, however they alternate': {
    builds: ['none'],
    async run({ openDevice }) {
      const gpu = await openDevice();
      const passes = watchEncoders(gpu.device, 'beginComputePass');
      const Wide = array(u32, 70);
      const code = 'fn main() { y[0] = 3 * a + b + countOf(live) + wide[39]; }';
      const mix = defineKernel({
        name: 'mix',
        params: { y: output(u32), a: u32, b: u32, live: input(u32), wide: Wide },
        code,
      });
      for (const [run, isWide] of Object.values(WAYS).flatMap((way) => [
        [way, false],
        [way, true],
      ])) {
        const [words, room, wide] = [gpu.upload(indices(200)), gpu.alloc(u32, 9), [...indices(70)]];
        const apart = [gpu.scalar(u32, 1), gpu.scalar(u32, 2)];
        const places = [...[0, 1, 63, 64, 199].map((at) => words.scalarAt(at)), ...apart];
        const values = [0, 1, 63, 64, 199, 1, 2];
        const given = isWide ? gpu.scalar(Wide, wide) : wide;
        passes.length = 0;
        await run(gpu, (stream) =>
          runCall(gpu, 'chain', { stream }, [], (call) => {
            for (const [step, word] of randomWords(240).entries()) {
              // The second half writes only one place, so that one delivery could serve more launches than it can reach.
              const [y, a, b, count] = [step < 120 ? word : 6, word >>> 4, word >>> 8, word >>> 12].map(
                (each) => each % 7,
              );
              call.launch(
                mix,
                { items: 1 },
                { y: places[y], a: places[a], b: places[b], live: room.take(places[count]), wide: given },
              );
              values[y] = (3 * values[a] + values[b] + Math.min(9, values[count]) + 39) >>> 0;
            }
          }),
        );
        equal(await Promise.all(places.map((place) => place.read())), values);
        // A value of more words than one delivery has takes a copy command.
        if (!isWide) equal(passes.length, 1);
      }
    },
  },

  async 'the child of a failed parent fails, and a slot must be a u32 scalar'({ gpu }) {
    const [items, y] = [gpu.launchSlot(), gpu.alloc(u32, 1)];
    gpu.launch(broken, { items: 1 }, { y: items });
    await rejects(gpu.launch(fill, { items }, { y, word: 1 }), 'dependency-failed', /^fill: .*broken/);
    throws(() => gpu.launch(fill, { items: gpu.scalar(i32) }, { y, word: 1 }), 'invalid-config', /DeviceScalar of i32/);
    throws(
      () => gpu.launch(fill, { workgroups: items }, { y, word: 1 }),
      'invalid-config',
      /workgroups is a DeviceScalar/,
    );
    throws(() => gpu.launch(parent, { items: 1 }, { wishes: y, child: y }), 'invalid-argument', /gpu\.launchSlot\(\)/);
  },

  async 'an optional capability enters only the modules that use it'({ openDevice }) {
    const sources = [];
    const gpu = await openDevice({
      features: [],
      plugins: [plugin({ transformSource: ({ code }) => void sources.push(code) })],
    });
    equal(await evaluate(gpu, wgsl`${HELPERS} fn main() { y[0] = 5; }`), [5]);
    ensure(
      sources.length === 1 && !/atomicMax|deviceLaunch|subgroup|f16|2h/.test(sources[0]),
      'the module has no trace of them',
    );
    for (const [call, pattern, line] of [
      ['spawn(1)', /launchSlot\(\)/, 2],
      ['y[0] = vote()', /subgroups/, 3],
      ['y[0] = half()', /shader-f16/, 4],
    ]) {
      equal(
        throws(() => evaluate(gpu, wgsl`${HELPERS} fn main() { ${wgsl.raw(call)}; }`), 'unsupported', pattern).location
          .line,
        line,
      );
    }
    const child = gpu.launchSlot();
    gpu.launch(
      defineKernel({
        name: 'spawning',
        params: { child: launchSlot() },
        code: wgsl`${HELPERS} fn main() { spawn(6); }`,
      }),
      { items: 1 },
      { child },
    );
    equal(await child.read(), 6);
  },
});
