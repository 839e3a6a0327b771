// The kernels that serve first calls, while the full ones compile.
import { u32 } from '@gridlaunch/launch-core';
import {
  argsort,
  binaryOp,
  inclusiveScan,
  inclusiveSum,
  ops,
  reduceByKey,
  selectIf,
  sort,
  sortPairs,
} from '@gridlaunch/primitives';
import { withTuning } from '@gridlaunch/primitives/tuning';
import {
  argsortReference,
  awkwardFloats,
  bitsOf,
  cases,
  equal,
  gatherBits,
  indices,
  randomWords,
  rejects,
  withMembers,
} from '@gridlaunch/testing';
import { SMALL_TILES } from './properties.ts';

const STALLING = { ...SMALL_TILES, faults: { stall: { every: 3, offset: 1 } } };

/**
 * A context whose full kernels do not compile until `release` is called, with an error if they are to fail. A full kernel
 * is the second module whose text differs only in its truth values. `ran` tells for each launch of `name` which it was.
 */
async function openHeld(gpu, open, name) {
  const [seen, full, ran] = [new Set(), new WeakSet(), []];
  let release = () => {};
  const released = new Promise((resolve, reject) => {
    release = (error) => (error ? reject(error) : resolve());
  });
  released.catch(() => {});
  const names = new WeakMap();
  const device = withMembers(gpu.device, {
    createShaderModule(descriptor) {
      const [module, text] = [gpu.device.createShaderModule(descriptor), descriptor.code.replace(/true|false/g, '')];
      if (seen.has(text)) full.add(module);
      seen.add(text);
      return module;
    },
    async createComputePipelineAsync(descriptor) {
      const isFull = full.has(descriptor.compute.module);
      if (isFull) await released;
      const pipeline = await gpu.device.createComputePipelineAsync(descriptor);
      if (descriptor.label.startsWith(name)) names.set(pipeline, isFull ? 'full' : 'first');
      return pipeline;
    },
    createCommandEncoder(descriptor) {
      const encoder = gpu.device.createCommandEncoder(descriptor);
      const begin = encoder.beginComputePass.bind(encoder);
      encoder.beginComputePass = (options) => {
        const pass = begin(options);
        const set = pass.setPipeline.bind(pass);
        pass.setPipeline = (pipeline) => {
          if (names.has(pipeline)) ran.push(names.get(pipeline));
          set(pipeline);
        };
        return pass;
      };
      return encoder;
    },
  });
  return { held: await open({ device, standIns: true }), release, ran };
}

const odd = (words) => words.filter((word) => word % 2 === 1);
const selectOdd = (input) => withTuning(input.context, STALLING, () => selectIf(input, '(x & 1) == 1'));

export default cases({
  async 'sorts are stable, also where tiles stall and digits are shared'({ gpu, open }) {
    const { held, ran } = await openHeld(gpu, open, 'sortPass');
    const turns = { ...STALLING, sort: { ...STALLING.sort, maxWorkgroups: 3 } };
    for (const length of [1, 128, 129, 3001]) {
      for (const keys of [awkwardFloats(length, length), new Float32Array(length).fill(-2)]) {
        const order = argsortReference(keys);
        const input = held.upload(keys);
        equal(bitsOf(await withTuning(held, turns, () => sort(input)).read()), gatherBits(keys, order));
        equal(await withTuning(held, STALLING, () => argsort(input)).read(), order);
      }
      for (const mask of [0n, 0x8300_0000_0007_0041n]) {
        const keys = new BigUint64Array(randomWords(2 * length, length).buffer).map((key) => key & mask);
        const pairs = withTuning(held, turns, () => sortPairs(held.upload(keys), held.upload(indices(length))));
        equal(await pairs.keys.read(), keys.toSorted());
        equal(await pairs.values.read(), argsortReference(keys));
      }
    }
    equal([...new Set(ran)], ['first']);
  },

  async 'runs are added up, and one that does not fit raises'({ gpu, open }) {
    const { held, ran } = await openHeld(gpu, open, 'reduceRuns');
    const totalsOf = (keys, values) =>
      withTuning(held, STALLING, () => reduceByKey(held.upload(keys), held.upload(values), ops.sum));
    for (const length of [129, 256, 3001]) {
      const keys = randomWords(length, length).map((word) => Number(word % 5 === 0));
      const expected = [];
      keys.forEach((key, index) => {
        if (key !== keys[index - 1]) expected.push(0);
        expected[expected.length - 1] += index;
      });
      equal(await totalsOf(keys, indices(length)).values.read(), expected);
    }
    await rejects(totalsOf(new Uint32Array(300), new Uint32Array(300).fill(2 ** 24)).read(), 'device-raised');
    equal([...new Set(ran)], ['first']);
  },

  async 'an operator that does not commute is scanned in order, and floats get no stand-in'({ gpu, open }) {
    const { held, release, ran } = await openHeld(gpu, open, 'scan');
    const words = randomWords(3001).map((word) => (word % 300 === 0 ? word : 0));
    const latest = binaryOp(u32, { identity: 0, code: 'select(a, b, b != 0)' });
    const scanned = () => withTuning(held, STALLING, () => inclusiveScan(held.upload(words), latest)).read();
    const expected = words.map((_, end) => words.slice(0, end + 1).findLast(Boolean) ?? 0);
    equal(await scanned(), expected);
    release();
    const floats = held.upload(Float32Array.from(words, (word) => word % 7));
    const sums = () => withTuning(held, SMALL_TILES, () => inclusiveSum(floats));
    await held.prepare(sums);
    equal(await scanned(), expected);
    equal(
      (await sums().read()).at(-1),
      words.reduce((total, word) => total + (word % 7), 0),
    );
    equal(ran, ['first', 'full', 'first']);
  },

  async 'the full kernel takes over, in a graph too, and prepare waits for it'({ gpu, open }) {
    const { held, release, ran } = await openHeld(gpu, open, 'select');
    const words = randomWords(3001);
    const input = held.upload(words);
    equal(await selectOdd(input).read(), odd(words));
    const out = held.alloc(u32, words.length).take(held.scalar(u32));
    const graph = held.capture((stream) =>
      withTuning(held, STALLING, () => selectIf(input, '(x & 1) == 1', { out, stream })),
    );
    graph.launch();
    equal(await out.read(), odd(words));
    equal([...new Set(ran.splice(0))], ['first']);

    const prepared = held.prepare(() => selectOdd(input));
    release();
    await prepared;
    const others = randomWords(words.length, 2);
    input.write(others);
    graph.launch();
    equal(await out.read(), odd(others));
    equal(await selectOdd(input).read(), odd(others));
    equal([...new Set(ran)], ['full']);
  },

  async 'a full kernel that fails to compile leaves its stand-in at work'({ gpu, open }) {
    const { held, release, ran } = await openHeld(gpu, open, 'select');
    const words = randomWords(3001);
    release(new Error('The compiler gave up.'));
    await held.prepare(() => selectOdd(held.upload(words)));
    equal(await selectOdd(held.upload(words)).read(), odd(words));
    equal(ran, ['first']);
  },

  async 'standIns must be a flag'({ open }) {
    await rejects(open({ standIns: 'no' }), 'invalid-argument', /standIns is "no"/);
  },
});
