import {
  ABI_VERSION,
  bool,
  defineKernel,
  deviceFn,
  f32,
  i32,
  i64,
  mat,
  output,
  u32,
  vec,
  wgsl,
} from '@gridlaunch/launch-core';
import {
  argMin,
  argsort,
  binaryOp,
  countIf,
  exclusiveSum,
  inclusiveScan,
  innerProduct,
  ops,
  reduce,
  sort,
  sortPairs,
  sum,
} from '@gridlaunch/primitives';
import { withTuning } from '@gridlaunch/primitives/tuning';
import { cases, ensure, equal, randomWords, rejects, throws } from '@gridlaunch/testing';

const broken = defineKernel({
  name: 'broken',
  params: { y: output(u32) },
  code: 'fn main(t: Thread) { y[t.index] = nope; }',
});

export default cases({
  async 'bad input throws from the call, and launches nothing'({ open }) {
    const launches = [];
    const gpu = await open({
      plugins: [
        { name: 'spy', abiVersion: ABI_VERSION, beforeSubmit: ({ kernel }) => void launches.push(kernel.name) },
      ],
    });
    const foreign = (await open()).alloc(u32, 4);
    const words = gpu.upload(u32, [4, 3, 2, 1]);
    const [floats, other, gone] = [gpu.alloc(f32, 4), gpu.alloc(u32, 4), gpu.alloc(u32, 4)];
    const counted = words.take(gpu.scalar(u32, 2));
    const floatTest = deviceFn({ params: { x: f32 }, returns: bool, code: 'x > 0' });
    gone.dispose();
    const { used } = gpu.memory;

    const invalid = [
      [() => sum(Uint32Array.of(1)), /^sum: the input is an? Uint32Array.*gpu\.upload/],
      [() => sum(gpu.defaultStream), /the input is/],
      [() => sort(gpu), /keys is a gridlaunch context/],
      [() => sum(gone, { label: 'late' }), /^sum \(late\): .*disposed/],
      [() => sum(words, { output: 1 }), /no option named "output"/],
      [() => sum(words, { as: 'i64' }), /as is "i64"/],
      [() => sum(words, { out: other }), /Pass a DeviceScalar of u32/],
      [() => reduce(words, (a, b) => a + b), /the operator is a function/],
      [() => reduce(words), /the operator is undefined/],
      [() => reduce(words, binaryOp(f32, { identity: 0, code: 'a + b' })), /is for f32, but the items are u32/],
      [() => binaryOp(u32, { code: 'a + b' }), /identity is undefined/],
      [() => binaryOp(u32, { identity: -1, code: 'a + b' }), /-1/],
      [() => countIf(words, (x) => x > 1), /runs on the device/],
      [() => countIf(words, floatTest), /\(f32\) -> bool.*\(u32\) -> bool/],
      [() => countIf(words, wgsl`x > ${foreign}[0]`), /another context/],
      [() => innerProduct(words, other.subarray(1, 4).take(2)), /4 and 2 items/],
      [() => innerProduct(words, floats), /a is of u32, but b is of f32/],
      [() => exclusiveSum(words, { out: floats }), /out is a DeviceArray of f32/],
      [() => exclusiveSum(words, { out: other.subarray(1) }), /room for 3 items/],
      [() => exclusiveSum(words, { out: counted }), /out is a CountedArray/],
      [() => exclusiveSum(words, { deterministic: 1 }), /deterministic is 1/],
      [() => sort(words, { out: foreign }), /another context/],
      [() => sort(words, { beginBit: 9, endBit: 8 }), /beginBit is 9 and endBit is 8/],
      [() => sort(words, { endBit: 33 }), /endBit is 33/],
      [() => sort(floats, { endBit: 8 }), /unsigned keys/],
      [() => argsort(words, { descending: 'yes' }), /descending is "yes"/],
      [() => sortPairs(words, other.subarray(1)), /keys and values have 4 and 3 items/],
      [() => sortPairs(words, [1, 2, 3, 4]), /values is an array/],
      [() => sortPairs(words, other, { out: words }), /Pass \{ keys, values \}/],
      [() => sortPairs(words, words, { out: { keys: words, values: words } }), /overlaps/],
      [() => withTuning(gpu, { sort: { threads: 100 } }, () => {}), /power of two/],
      [() => withTuning(gpu, { grid: { inOrder: 1 } }, () => {}), /grid.inOrder is 1/],
      [() => withTuning(gpu, { faults: { stall: {} } }, () => {}), /stall.every is undefined/],
    ];
    for (const [call, pattern] of invalid) throws(call, 'invalid-argument', pattern);
    throws(() => sum(floats, { as: i64 }), 'unsupported', /f32 cannot be taken as i64/);
    throws(() => reduce(floats, ops.xor), 'unsupported', /ops.xor does not apply to f32/);
    throws(() => argMin(gpu.alloc(vec(i32, 2), 0)), 'unsupported', /vec2<i32>/);
    throws(() => sum(gpu.alloc(mat(f32, 2, 2), 4)), 'unsupported', /mat2x2/);

    equal(await words.read(), [4, 3, 2, 1]);
    equal(launches, []);
    equal(gpu.memory.used, used + 512, 'the memory in use, with the two arrays made above');
  },

  async 'a stored tuning of version 1 is accepted whole, and a later version is refused'({ gpu }) {
    const stored = `{
      "version": 1,
      "reduce": { "threads": 16, "quads": 2, "maxWorkgroups": 5 },
      "histogram": { "threads": 16, "quads": 2, "maxWorkgroups": 5 },
      "scan": { "threads": 16, "quads": 2, "window": 4, "spins": 4 },
      "select": { "threads": 16, "quads": 2, "window": 4, "spins": 4 },
      "runs": { "threads": 16, "quads": 2, "window": 4, "spins": 4, "slots": 2 },
      "sort": { "threads": 64, "keys": 2, "rowLanes": 4, "window": 4, "spins": 4, "maxWorkgroups": 2 },
      "merge": { "threads": 16, "items": 3 },
      "segmented": { "threads": 16, "quads": 2 },
      "short": { "maxLength": 0 },
      "grid": { "maxIdle": 2, "inOrder": true },
      "faults": { "stall": { "every": 2, "offset": 1 }, "missRanks": { "every": 3 }, "scrambleLanes": false }
    }`;
    const ones = gpu.upload(new Uint32Array(1000).fill(1));
    equal(await withTuning(gpu, JSON.parse(stored), () => sum(ones)).read(), 1000);
    throws(() => withTuning(gpu, { version: 2, newer: {} }, () => {}), 'unsupported', /version 2/);
  },

  async 'an error in an operator names the algorithm, and points into the operator'({ gpu }) {
    const op = binaryOp(u32, { identity: 0, code: 'let c = a;\nreturn c + missing;' });
    const data = gpu.upload(randomWords(20_000));
    const result = inclusiveScan(data, op, { out: data, label: 'prefix' });
    const error = await rejects(result.read(), 'compile-failed', /^inclusiveScan \(prefix\): .*missing/);
    equal([error.location.source, error.location.line, error.location.column], ['operator', 2, 12]);
    data.clearError();
    equal(await data.read(), randomWords(20_000), 'the input of the failed call');
  },

  async 'a failed input fails the chain, and out clears an old failure'({ gpu }) {
    const y = gpu.alloc(u32, 3);
    const cause = await rejects(gpu.launch(broken, { items: 3 }, { y }), 'compile-failed');
    const error = await rejects(sum(sort(y)).read(), 'dependency-failed', /^sum: .*broken/);
    equal(error.cause, cause);
    sort(gpu.upload(u32, [3, 1, 2]), { out: y });
    equal(await y.read(), [1, 2, 3]);
  },

  async 'the outputs of pairs may be each other’s inputs, and the values alone may be counted'({ gpu }) {
    const [keys, values] = [gpu.upload(u32, [3, 1, 2]), gpu.upload(u32, [30, 10, 20])];
    equal(await sortPairs(keys, values.take(gpu.scalar(u32, 2))).keys.read(), [1, 3]);
    sortPairs(keys, values, { out: { keys: values, values: keys } });
    equal(await Promise.all([values.read(), keys.read()]), [
      [1, 2, 3],
      [10, 20, 30],
    ]);
  },

  async 'scratch is freed by the call, and the result by its owner'({ open }) {
    const gpu = await open();
    const keys = gpu.upload(randomWords(1 << 14));
    const before = gpu.memory.used;
    {
      using pairs = sortPairs(keys, keys);
      equal(Object.keys(pairs), ['keys', 'values']);
      equal(gpu.memory.used, 3 * before);
    }
    const total = gpu.scope(() => sum(exclusiveSum(sort(keys), { wrap: true }), { wrap: true }));
    equal(gpu.memory.used, before + 256);
    ensure(Number.isInteger(await total.read()), 'the result outlives its scope');
  },

  async 'with out, a repeated call creates nothing'({ openDevice }) {
    const gpu = await openDevice();
    const [keys, out, total] = [gpu.upload(randomWords(30_000)), gpu.alloc(u32, 30_000), gpu.scalar(u32)];
    const frame = (limit) => {
      sort(keys, { out });
      exclusiveSum(keys, { out, wrap: true });
      return countIf(out, wgsl`x >= ${u32(limit)}`, { out: total }).read();
    };
    for (let warmUp = 0; warmUp < 3; warmUp++) await frame(9);
    const created = [];
    for (const method of ['createBuffer', 'createBindGroup', 'createComputePipelineAsync']) {
      const real = gpu.device[method].bind(gpu.device);
      gpu.device[method] = (descriptor) => created.push(method) && real(descriptor);
    }
    equal(await frame(0), 30_000);
    equal(created, []);
  },
});
