// What every family promises alike: about bad input, failures, memory and counts on the device.
import { ABI_VERSION, defineKernel, f32, i32, mat, output, struct, u8, u32, u64, vec } from '@gridlaunch/launch-core';
import * as p from '@gridlaunch/primitives';
import { withTuning } from '@gridlaunch/primitives/tuning';
import { cases, ensure, equal, randomWords, rejects, throws, withMembers } from '@gridlaunch/testing';
import { readAll } from './properties.ts';

const { ops } = p;

/** One call of each plan. `x` is sorted, `offsets` are segments of it, and `out` is twice as long. */
const CALLS = {
  sum: ({ x, out }) => p.sum(x, { out: out.scalarAt(0) }),
  exclusiveSum: ({ x, out }) => p.exclusiveSum(x, { out }),
  inclusiveSumByKey: ({ x, out }) => p.inclusiveSumByKey(x, x, { out }),
  sort: ({ x, out }) => p.sort(x, { out }),
  mergeSort: ({ x, out }) => p.mergeSort(x, { out }),
  merge: ({ x, out }) => p.merge(x, x, { out }),
  topK: ({ x, out }) => p.topK(x, 5, { out }),
  selectIf: ({ x, out }) => p.selectIf(x, 'x % 2 == 0', { out }),
  runLengthDecode: ({ x, out }) => p.runLengthDecode(x, p.mapped(x, u32, 'x % 2'), { out }),
  histogramEven: ({ x, out }) => p.histogramEven(x, { bins: 9, lower: 0, upper: 2 ** 32, out }),
  segmentedReduce: ({ x, offsets, out }) => p.segmentedReduce(x, offsets, ops.sum, { out }),
  lowerBound: ({ x, out }) => p.lowerBound(x, x, { out }),
  setUnion: ({ x, out }) => p.setUnion(x, x, { out }),
  transform: ({ x, out }) => p.transform(x, u32, 'x + 1', { out }),
};

const WITH_GAPS = {
  segmentedSort: ({ x, offsets, out }) => p.segmentedSort(x, offsets, { out }),
  segmentedInclusiveScan: ({ x, offsets, out }) => p.segmentedInclusiveScan(x, offsets, ops.sum, { out }),
};

function operands(gpu, length) {
  return {
    x: gpu.upload(
      randomWords(length)
        .map((word) => word / length)
        .sort(),
    ),
    offsets: gpu.upload(u32, [0, 2, length]),
    out: gpu.alloc(u32, 2 * length),
  };
}

const natively = (run) => ({ profiles: ['native'], run });

export default cases({
  async 'bad input to any family throws from the call, and launches nothing'({ open }) {
    const launches = [];
    const spy = { name: 'spy', abiVersion: ABI_VERSION, beforeSubmit: ({ kernel }) => void launches.push(kernel.name) };
    const gpu = await open({ plugins: [spy] });
    const foreign = p.counting(await open(), 4);
    const words = gpu.upload(u32, [4, 3, 2, 1]);
    const [other, short, floats, bytes] = [gpu.alloc(u32, 4), gpu.alloc(u32, 3), gpu.alloc(f32, 4), gpu.alloc(u8, 4)];
    const [records, longs, count] = [gpu.alloc(struct({ a: u32 }), 4), gpu.alloc(u64, 4), gpu.scalar(u32)];
    const texture = gpu.device.createTexture({ size: [1, 1], format: 'rgba8unorm', usage: 0x4 });
    const even = { bins: 2, lower: 0, upper: 4 };
    const { used } = gpu.memory;

    const invalid = [
      [() => p.inclusiveSumByKey(words, short), /keys and values have 4 and 3 items/],
      [() => p.reduceByKey(words, short, ops.sum), /4 and 3 items/],
      [() => p.reduceByKey(words, other), /the operator is undefined/],
      [() => p.selectFlagged(words, short), /the input and flags have 4 and 3/],
      [() => p.selectIf(words), /the predicate is undefined/],
      [() => p.selectIf(words, 'x > 1', { out: short }), /room for 3 items, but the result may have 4/],
      [() => p.selectIf(words, 'x > 1', { out: other.take(other.scalarAt(1)) }), /out overlaps the count of out/],
      [
        () => p.partition(words, 'x > 1', { out: { selected: other, rejected: other } }),
        /out.selected overlaps out.rejected/,
      ],
      [
        () => p.partition(words, 'x > 1', { out: { selected: other.take(count), rejected: words.take(count) } }),
        /overlaps the count/,
      ],
      [() => p.unique(words, (a, b) => a === b), /runs on the device/],
      [() => p.unique(words, { output: other }), /no option named "output"/],
      [() => p.runLengthDecode(words, other), /Pass \{ capacity \} or \{ out \}/],
      [() => p.runLengthDecode(words, other, { capacity: -1 }), /capacity is -1/],
      [() => p.merge(words, floats), /a is of u32, but b is of f32/],
      [() => p.merge(words, foreign), /another context/],
      [() => p.mergePairs(words, other, words, floats), /valuesA is of u32, but valuesB is of f32/],
      [() => p.mergeSortPairs(words, short), /4 and 3 items/],
      [() => p.setUnion(words, other, { out: other }), /room for 4 items, but the result may have 8/],
      [() => p.lowerBound(words, floats), /sorted is of u32, but needles is of f32/],
      [() => p.topK(words, -1), /k is -1/],
      [() => p.topK(words, 1.5), /k is 1.5/],
      [() => p.topK(words), /k is undefined/],
      [() => p.topK(words, floats.scalarAt(0)), /k is a DeviceScalar of f32/],
      [() => p.topK(words, 1, { smallest: 1 }), /smallest is 1/],
      [() => p.sort(longs, { endBit: 65 }), /endBit ≤ 64/],
      [() => p.histogramEven(words), /bins is undefined/],
      [() => p.histogramEven(words, { ...even, bins: 0 }), /bins is 0/],
      [() => p.histogramEven(words, { ...even, lower: 4 }), /lower is 4 and upper is 4/],
      [() => p.histogramEven(words, { ...even, lower: 0.5 }), /lower is 0.5.*whole number/],
      [() => p.histogramEven(words, { ...even, lower: -1, upper: 2 ** 32 }), /2\^32 apart/],
      [() => p.histogramEven(floats, { ...even, upper: Number.NaN }), /upper is NaN/],
      [() => p.histogramEven(floats, { ...even, upper: 1e39 }), /finite f32/],
      [() => p.histogramEven(bytes, { ...even, channels: 3 }), /4 samples do not make whole pixels/],
      [() => p.histogramEven(bytes, { ...even, channels: 5 }), /channels is 5/],
      [() => p.histogramEven(bytes, { ...even, channels: 2, out: other }), /list of 2 arrays/],
      [() => p.histogramEven(words, { ...even, weights: short }), /4 and 3 items/],
      [() => p.histogramRange(words, [1]), /there are 1 edges/],
      [() => p.histogramRange(words, [1, 3, 2]), /edge 2 is 2/],
      [() => p.histogramRange(floats, [0, Number.NaN]), /edge 1 is NaN/],
      [() => p.histogramRange(words, floats), /samples are u32, but the edges are f32/],
      [() => p.segmentedReduce(words, words.take(0), ops.sum), /there are no offsets/],
      [() => p.segmentedReduce(words, [0, 4], ops.sum), /segments is an array/],
      [() => p.segmentedSort(words, { begin: words }), /end is undefined/],
      [() => p.segmentedSort(words, { begin: words, end: short }), /begin and end have 4 and 3/],
      [() => p.segmentedTopK(words, other, -2), /k is -2/],
      [() => p.transform(words, 'f32', 'x'), /the type is "f32"/],
      [() => p.copy(words, floats), /the destination is a DeviceArray of f32/],
      [() => p.copy(words, null), /the destination is null/],
      [() => p.copy(words, short), /room for 3/],
      [() => p.fill(words, -1), /^fill: .*-1/],
      [() => p.fill(words), /the value is undefined/],
      [() => p.fill(p.counting(gpu, 1), 0), /the destination is a View/],
      [() => p.scatter(words, short, other), /4 and 3 items/],
      [() => p.batchedCopy(words, other, { from: short, to: short }), /lengths is undefined/],
      [() => p.gather(words, other, { missing: floats.scalarAt(0) }), /missing is a DeviceScalar of f32/],
      [() => p.gather({ words, floats }, other, { missing: { words: 0 } }), /missing.floats is undefined/],
      [() => p.gather({ words, short }, other), /the source.words and the source.short have 4 and 3/],
      [() => p.gather({ words }, other, { out: { word: other } }), /out has no field named "word"/],
      [() => p.copy({ words, list: [1] }), /the input.list is an array/],
      [() => p.copy({ a: words, b: words }, { a: other, b: other }), /the destination.a overlaps the destination.b/],
      [() => p.copy(count, floats.scalarAt(0)), /a DeviceScalar of f32/],
      [() => p.copy(words, other.take(count)), /the result has a fixed length/],
      [() => p.scatter({ words, floats }, other, { words: other }), /the destination.floats is undefined/],
      [() => p.scatter(words, other, other, { skipMissing: 1 }), /skipMissing is 1/],
      [() => p.selectFlagged({ words }, short), /3 and 4 items/],
      [() => p.reversed(words).subarray(1, 5), /^subarray: end is 5/],
      [() => p.reversed(words).take(floats.scalarAt(0)), /^take: count is a DeviceScalar of f32/],
      [() => p.argsort([]), /the input is an array of length 0/],
      [() => p.argsort([words, short]), /keys.0 and keys.1 have 4 and 3/],
      [() => p.argsort([words, floats], { descending: [true] }), /a list of 2/],
      [() => p.sort([words, other], { endBit: 8 }), /several parts/],
      [() => p.sort([words, other], { out: [other] }), /a list of 2 arrays/],
      [() => p.sortPairs(words, {}), /values has no columns/],
      [() => p.keyOffsets(words), /n is undefined/],
      [() => p.cast(words, 'f32'), /the type is "f32"/],
      [() => p.shuffle(words, { seed: -1 }), /-1/],
      [() => p.zipped({}), /at least one input/],
      [() => p.zipped({ a: words, b: short }), /^zipped: a and b have 4 and 3/],
      [() => p.strided(words, 0), /the stride is 0/],
      [() => p.counting(words, 1), /the context is a DeviceArray/],
      [() => p.counting(gpu, -1), /the length is -1/],
      [() => p.constant(gpu, 1, 1), /Give it a type/],
      [() => p.texels(gpu, texture.createView()), /Pass a GPUTexture/],
      [() => p.texels(gpu, texture, { mipLevel: 1 }), /mipLevel is 1/],
      [() => p.workgroupScan(gpu, u32, ops.sum, { threads: 48 }), /power of two/],
      [() => p.workgroupLoad(words, { threads: 4 }), /itemsPerThread is undefined/],
      [() => p.atomicAddFloat(words), /Pass a DeviceArray of f32/],
      [() => withTuning(gpu, { merge: { items: 0 } }, () => {}), /merge.items is 0/],
    ];
    const unsupported = [
      [() => p.sort(gpu.alloc(mat(f32, 2, 2), 1)), /keys of mat2x2<f32> have no order/],
      [() => p.mergeSort(records), /no order of their own/],
      [() => p.sum(records), /struct/],
      [() => p.min(records), /no order of their own/],
      [() => p.selectFlagged(words, floats), /flags has items of f32/],
      [() => p.gather(words, floats), /indices has items of f32/],
      [() => p.histogramEven(records, even), /struct/],
      [() => p.segmentedReduce(words, floats, ops.sum), /segments has items of f32/],
      [() => p.cast(words, vec(f32, 2)), /u32 cannot be cast to vec2/],
      [() => p.transform(words, u8, 'x'), /cannot be u8/],
      [() => p.adjacentDifference(records), /no difference of their own/],
      [() => p.reduce(longs.reinterpret(vec(u32, 2)), ops.product), /ops.product does not apply/],
      [() => p.texels(gpu, texture, { as: i32 }), /rgba8unorm cannot be read as i32/],
    ];
    gpu.scope(() => {
      for (const [call, pattern] of invalid) throws(call, 'invalid-argument', pattern);
      for (const [call, pattern] of unsupported) throws(call, 'unsupported', pattern);
    });
    equal(await words.read(), [4, 3, 2, 1]);
    equal(launches, []);
    equal(gpu.memory.used, used, 'the memory in use');
  },

  'a failed input fails each result, and out clears a failure unless it has gaps': natively(
    async ({ gpu, reported }) => {
      const broken = defineKernel({ name: 'broken', params: { y: output(u32) }, code: 'fn main() { y[0] = nope; }' });
      const spoil = (y) => rejects(gpu.launch(broken, { items: 1 }, { y }), 'compile-failed');
      for (const [name, call] of Object.entries({ ...CALLS, ...WITH_GAPS })) {
        const given = operands(gpu, 10);
        const expected = await readAll(call(given));
        await spoil(given.out);
        if (name in WITH_GAPS) await rejects(readAll(call(given)), 'dependency-failed');
        else equal(await readAll(call(given)), expected, name);
        await spoil(given.x);
        await rejects(readAll(call(given)), 'dependency-failed', new RegExp(`^${name}: .*broken`));
      }
      equal(reported.splice(0), []);
    },
  ),

  'with out, a repeated call of any family creates nothing and leaks nothing': natively(async ({ openDevice }) => {
    const gpu = await openDevice();
    const given = operands(gpu, 9000);
    const created = [];
    for (const method of ['createBuffer', 'createComputePipelineAsync']) {
      const real = gpu.device[method].bind(gpu.device);
      gpu.device[method] = (descriptor) => created.push(method) && real(descriptor);
    }
    const { used } = gpu.memory;
    for (const [name, call] of Object.entries({ ...CALLS, ...WITH_GAPS })) {
      for (let repeat = 0; repeat < 3; repeat++) {
        created.length = 0;
        gpu.scope(() => void call(given));
        await gpu.synchronize();
      }
      equal(created, [], `what ${name} created`);
      equal(gpu.memory.used, used, `the memory after ${name}`);
    }
  }),

  'no grid follows the capacity of a counted input': natively(async ({ open }) => {
    const grids = [];
    const spy = {
      name: 'spy',
      abiVersion: ABI_VERSION,
      // The debug level's own checks do follow it.
      beforeSubmit: ({ kernel, workgroups }) =>
        void grids.push(/^check[SIR]/.test(kernel.name) ? 0 : (workgroups?.[0] ?? 0)),
    };
    const gpu = await open({ plugins: [spy] });
    const offsets = gpu.upload(u32, [0, 2, 100]);
    const given = { ...operands(gpu, 200_000), offsets };
    const x = given.x.take(gpu.scalar(u32, 100));
    for (const [name, call] of Object.entries({ ...CALLS, ...WITH_GAPS })) {
      grids.length = 0;
      const result = await readAll(withTuning(gpu, { grid: { maxIdle: 2 } }, () => call({ ...given, x })));
      // Only the clearing of a fixed number of counters takes more than two.
      ensure(
        grids.length > 0 && Math.max(...grids) <= 6,
        `the grids that the host gave ${name} are small, but they are ${grids}`,
      );
      equal(result, await readAll(call({ ...given, x: given.x.take(100) })), name);
    }
  }),

  'on NVIDIA, idle workgroups take the place of indirect dispatches': natively(async ({ gpu: { device }, open }) => {
    const items = randomWords(100);
    for (const [vendor, expected] of Object.entries({ nvidia: 0, unknown: 1 })) {
      let indirect = 0;
      const spy = {
        name: 'spy',
        abiVersion: ABI_VERSION,
        beforeSubmit({ call, kernel, workgroups }) {
          if (call.name === 'copy' && !kernel.name.startsWith('check') && !workgroups) indirect++;
        },
      };
      const gpu = await open({ device: withMembers(device, { adapterInfo: { vendor } }), plugins: [spy] });
      const x = gpu.alloc(u32, 2 ** 22 + 4);
      x.subarray(0, items.length).write(items);
      equal(await p.copy(x.take(gpu.scalar(u32, items.length))).read(), items, `the copy on ${vendor}`);
      equal(indirect, expected, `the indirect dispatches on ${vendor}`);
    }
  }),
});
