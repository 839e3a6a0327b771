import { defineKernel, f32, input, output, struct, u32, u64, vec, wgsl } from '@gridlaunch/launch-core';
import {
  atomicAddFloat,
  ops,
  reversed,
  workgroupHistogram,
  workgroupLoad,
  workgroupReduce,
  workgroupScan,
  workgroupSort,
  workgroupStore,
} from '@gridlaunch/primitives';
import { cases, equal, POISON, randomFloats, randomWords, scanReference, throws } from '@gridlaunch/testing';
import { matrices } from './operators.ts';

const chunks = (items, size) =>
  Array.from({ length: Math.ceil(items.length / size) }, (_, index) =>
    [...items].slice(index * size, (index + 1) * size),
  );

export default cases({
  'a workgroup of another size is refused'({ gpu }) {
    const least = workgroupReduce(gpu, u32, ops.min, { threads: 16 });
    const code = wgsl`fn main(t: Thread) { y[0] = ${least}(1, t.local); }`;
    const kernel = defineKernel({ name: 'least', params: { y: output(u32) }, code });
    for (const workgroupSize of [8, 32, [16, 2]]) {
      const launch = () => gpu.launch(kernel, { workgroups: 1, workgroupSize }, { y: gpu.alloc(u32, 1) });
      throws(launch, 'invalid-config', /^least: workgroupReduce was made for 16 threads.*workgroupSize: 16/);
    }
  },

  async 'a scan and a reduction in one kernel, beside names like their own'({ gpu }) {
    for (const threads of [1, 2, 16, 128]) {
      const [items, floats] = [matrices.items(3 * threads), randomFloats(3 * threads)];
      const scan = workgroupScan(gpu, matrices.type, matrices.op, { threads });
      const greatest = workgroupReduce(gpu, f32, ops.max, { threads });
      const kernel = defineKernel({
        name: 'both',
        params: { x: input(matrices.type), y: input(f32), scans: output(matrices.type), maxima: output(f32) },
        code: wgsl`
          const THREADS = 7;
          fn combine() -> u32 { return 3; }
          fn main(t: Thread) {
            let scanned = ${scan}(x[t.index], t.local);
            scans[combine() * t.index] = scanned.exclusive;
            scans[combine() * t.index + 1] = scanned.inclusive;
            scans[combine() * t.index + 2] = scanned.total;
            maxima[t.index] = ${greatest}(y[t.index], t.local) - ${greatest}(0, t.local);
          }`,
      });
      const [scans, maxima] = [gpu.alloc(matrices.type, 9 * threads), gpu.alloc(f32, 3 * threads)];
      gpu.launch(
        kernel,
        { workgroups: 3, workgroupSize: threads },
        { x: gpu.upload(matrices.type, items), y: gpu.upload(floats), scans, maxima },
      );
      const expected = chunks(items, threads).flatMap((chunk) => {
        const through = scanReference(chunk, matrices.combine, matrices.identity, true);
        return through.flatMap((inclusive, index) => [
          through[index - 1] ?? matrices.identity,
          inclusive,
          through.at(-1),
        ]);
      });
      equal(await scans.read(), expected, `the scans of ${threads}`);
      equal(
        await maxima.read(),
        chunks(floats, threads).flatMap((chunk) => chunk.map(() => Math.max(...chunk))),
      );
    }
  },

  async 'load, sort and store of tiles, the last of them short'({ gpu, poisoned }) {
    for (const shape of [
      { threads: 32, itemsPerThread: 5 },
      { threads: 8, itemsPerThread: 4 },
      { threads: 64, itemsPerThread: 1 },
    ]) {
      const tile = shape.threads * shape.itemsPerThread;
      const items = randomWords(2 * tile + 11);
      const [room, length] = [poisoned(u32, items.length + 1), u32(items.length)];
      const code = wgsl`
        fn main(t: Thread) {
          let first = t.workgroup * ${u32(tile)};
          let loaded = ${workgroupLoad(reversed(gpu.upload(items.toReversed())), shape)}(first, t.local);
          let sorted = ${workgroupSort(gpu, u32, { ...shape, less: 'a % 16 < b % 16' })}(loaded, ${length} - first, t.local);
          ${workgroupStore(room.subarray(0, items.length), shape)}(sorted, first, t.local);
        }`;
      gpu.launch(
        defineKernel({ name: 'sortEach', params: {}, code }),
        { workgroups: 3, workgroupSize: shape.threads },
        {},
      );
      equal(await room.read(), [
        ...chunks(items, tile).flatMap((chunk) => chunk.sort((a, b) => (a % 16) - (b % 16))),
        POISON,
      ]);
    }
  },

  async 'a histogram starts afresh with each call, and a load is zero past the end'({ gpu }) {
    const shape = { threads: 16, itemsPerThread: 3 };
    const samples = randomWords(90).map((word) => word % 25);
    const code = wgsl`
      fn main(t: Thread) {
        for (var tile = 0u; tile < 2; tile++) {
          let loaded = ${workgroupLoad(gpu.upload(samples), shape)}(48 * tile, t.local);
          let own = ${workgroupHistogram(gpu, { ...shape, bins: 20 })}(loaded, t.local);
          counts[32 * tile + t.local] = own[0];
          counts[32 * tile + 16 + t.local] = own[1];
        }
      }`;
    const counts = gpu.alloc(u32, 64);
    gpu.launch(
      defineKernel({ name: 'countEach', params: { counts: output(u32) }, code }),
      { workgroups: 1, workgroupSize: 16 },
      { counts },
    );
    const expected = chunks([...samples, 0, 0, 0, 0, 0, 0], 48).flatMap((chunk) =>
      Array.from({ length: 32 }, (_, bin) => chunk.filter((sample) => sample === bin && bin < 20).length),
    );
    equal(await counts.read(), expected);
  },

  'arrays of the caller’s own go into each collective, and come out of it': {
    inEverySample: true,
    async run({ gpu }) {
      const shape = { threads: 1, itemsPerThread: 2 };
      for (const [type, less, low, high] of [
        [f32, 'a < b', -1, 2],
        [u64, 'a.y < b.y', 3n, 1n << 32n],
        [vec(u32, 3), 'a.z < b.z', [9, 9, 1], [0, 0, 2]],
        [struct({ key: u32 }), 'a.key < b.key', { key: 1 }, { key: 2 }],
      ]) {
        const results = gpu.alloc(type, 2);
        const code = wgsl`
          fn main(t: Thread) {
            let loaded: array<${type}, 2> = ${workgroupLoad(gpu.upload(type, [low, high]), shape)}(0, t.local);
            let sorted: array<${type}, 2> = ${workgroupSort(gpu, type, { ...shape, less })}(array(loaded[1], loaded[0]), 2, t.local);
            ${workgroupStore(results, shape)}(array(sorted[0], sorted[1]), 0, t.local);
          }`;
        gpu.launch(defineKernel({ name: 'own', params: {}, code }), { workgroups: 1, workgroupSize: 1 }, {});
        equal(await results.read(), [low, high], type.name);
      }
    },
  },

  async 'float atomics lose no addition'({ gpu }) {
    const sums = gpu.upload(f32, [0.5, 0, -1, 9]);
    const code = wgsl`fn main(t: Thread) { ${atomicAddFloat(sums.subarray(0, 3))}(t.index % 4, 0.25); }`;
    gpu.launch(defineKernel({ name: 'addUp', params: {}, code }), { items: 20_000 }, {});
    equal(await sums.read(), [1250.5, 1250, 1249, 9]);
  },
});
