import { atomic, defineKernel, f32, i32, inout, input, output, u8, u32, vec } from '@gridlaunch/launch-core';
import { cases, equal, equalUnlessChecked, indices, POISON, throws } from '@gridlaunch/testing';
import { append, evaluate, fill, plugin, saxpy } from './kernels.ts';

const tally = defineKernel({
  name: 'tally',
  params: { visits: atomic(u32) },
  code: 'fn main(t: Thread) { atomicAdd(&visits[min(t.index, countOf(visits) - 1)], 1); }',
});

/** Every thread runs once, and a last item catches any that should not run. */
async function checkVisits(gpu, config, threads) {
  using visits = gpu.alloc(u32, threads + 1);
  gpu.launch(tally, config, { visits });
  equal(await visits.read(), new Uint32Array(threads + 1).fill(1, 0, threads), JSON.stringify(config));
}

export default cases({
  async 'a launch that repeats the last but for one thing sees that thing'({ gpu }) {
    const kernel = defineKernel({
      name: 'addWord',
      params: { y: inout(u32), word: u32 },
      code: 'fn main(t: Thread) { y[t.index] += word; }',
    });
    const [y, other, config] = [gpu.alloc(u32, 3), gpu.alloc(u32, 3), { items: 2 }];
    const after = (args, own = config) => {
      gpu.launch(kernel, config, { y, word: 0 });
      return () => gpu.launch(kernel, own, args);
    };
    after({ y, word: 1 })();
    after({ y, word: u32(10) })();
    after({ y, word: gpu.scalar(u32, 100) })();
    after({ y: other, word: 5 })();
    after({ y, word: 1000 }, { items: 3 })();
    throws(after({ y, word: -1 }), 'invalid-argument', /word is -1/);
    throws(after({ y }), 'invalid-argument', /word is missing/);
    throws(after({ y, word: 1, more: 1 }), 'invalid-argument', /more/);
    throws(after({ y: y.reinterpret(f32), word: 1 }), 'invalid-argument', /f32/);
    throws(after({ y, word: 1 }, { items: 2, threads: 1 }), 'invalid-config', /threads/);
    const grown = after({ y, word: 10_000 });
    config.items = 1;
    grown();
    equal(
      [await y.read(), await other.read()],
      [
        [11_111, 1111, 1000],
        [5, 5, 0],
      ],
    );
    const late = after({ y, word: 1 });
    y.dispose();
    throws(late, 'invalid-argument', /disposed/);
  },

  async saxpy({ gpu }) {
    const y = gpu.alloc(f32, 3);
    equal(await gpu.launch(saxpy, { items: 3 }, { a: 2, x: gpu.upload(Float32Array.of(1, 2, 3)), y }), undefined);
    equal(await y.read(), Float32Array.of(2, 4, 6));
  },

  async 'each of the items runs once, and no other thread'({ gpu }) {
    for (const items of [0, 1, 127, 128, 129, 255, 256, 257, 70_001]) await checkVisits(gpu, { items }, items);
    await checkVisits(gpu, { items: 100, workgroupSize: 7 }, 100);
    await checkVisits(gpu, { items: [33, 17] }, 33 * 17);
    await checkVisits(gpu, { items: [9, 10, 11] }, 990);
    await checkVisits(gpu, { items: [5, 0, 5] }, 0);
    await checkVisits(gpu, { items: 50, workgroupSize: [4, 4] }, 50);
    await checkVisits(gpu, { workgroups: [3, 2, 2], workgroupSize: [2, 3] }, 72);
    await checkVisits(gpu, { workgroups: 0 }, 0);
  },

  async 'more workgroups than one dimension may have'({ gpu }) {
    for (const items of [65_535, 65_536, 140_001]) await checkVisits(gpu, { items, workgroupSize: 1 }, items);
    await checkVisits(gpu, { items: [2, 66_001], workgroupSize: [2, 1] }, 132_002);
  },

  async 'the members of Thread'({ gpu }) {
    const code = /* wgsl */ `
      fn digits(v: vec3u) -> u32 { return v.x + 10 * v.y + 100 * v.z; }
      fn main(t: Thread) {
        y[2 * t.index] = vec4(t.local, t.workgroup, digits(t.globalId), digits(t.localId));
        y[2 * t.index + 1] = vec4(digits(t.workgroupId), digits(t.workgroupCount), digits(t.workgroupSize), u32(t.inRange));
      }`;
    const expected = Array.from(indices(5 * 4 * 3)).flatMap((index) => {
      const [x, y, z] = [index % 5, Math.floor(index / 5) % 4, Math.floor(index / 20)];
      const [groupX, groupY, groupZ] = [x >> 1, Math.floor(y / 3), z >> 1];
      return [
        [
          (x % 2) + 2 * (y % 3) + 6 * (z % 2),
          groupX + 3 * groupY + 6 * groupZ,
          x + 10 * y + 100 * z,
          (x % 2) + 10 * (y % 3) + 100 * (z % 2),
        ],
        [groupX + 10 * groupY + 100 * groupZ, 223, 232, 1],
      ];
    });
    const config = { items: [5, 4, 3], workgroupSize: [2, 3, 2] };
    equal(await evaluate(gpu, code, { type: vec(u32, 4), length: 120, config }), expected);
  },

  async 'with a barrier all threads run, and test inRange themselves'({ gpu }) {
    const code = /* wgsl */ `
      var<workgroup> counts: array<atomic<u32>, 2>;
      fn meet() { workgroupBarrier(); }
      fn main(t: Thread) {
        atomicAdd(&counts[u32(t.inRange)], 1);
        if (t.workgroup < t.workgroupCount.x) { meet(); }
        if (t.local == 0) { y[t.workgroup] = 100 * atomicLoad(&counts[0]) + atomicLoad(&counts[1]); }
      }`;
    equal(await evaluate(gpu, code, { length: 2, config: { items: 21, workgroupSize: 16 } }), [16, 1105]);
  },

  'with a subgroup operation all threads run': {
    needs: ['subgroups'],
    async run({ gpu }) {
      const code =
        'fn main(t: Thread) { let all = subgroupAdd(1u); if (t.inRange) { y[0] = laneCount() - all + laneId() + 7; } }';
      equal(await evaluate(gpu, code, { config: { items: 1, workgroupSize: 128 } }), [7]);
    },
  },

  async 'a default size applies unless the launch gives one'({ gpu }) {
    const code = 'fn main(t: Thread) { y[0] = t.workgroupSize.x; }';
    const kernel = defineKernel({ name: 'size', params: { y: output(u32) }, code, defaults: { workgroupSize: 12 } });
    const y = gpu.alloc(u32, 2);
    gpu.launch(kernel, { items: 1 }, { y });
    gpu.launch(kernel, { items: 1, workgroupSize: 5 }, { y: y.subarray(1) });
    equal(await y.read(), [12, 5]);
  },

  async 'a value parameter takes a plain value, a typed value or a scalar on the device'({ gpu }) {
    const y = gpu.alloc(u32, 1);
    const digits = gpu.upload(u32, [0, 3]);
    for (const digit of [1, u32(2), digits.scalarAt(1)]) gpu.launch(append, { items: 1 }, { y, digit });
    gpu.launch(fill, { items: 2 }, { y: digits, word: 4 });
    gpu.launch(append, { items: 1 }, { y, digit: digits.scalarAt(1) });
    equal(await y.read(), [1234]);
  },

  async 'arguments are taken at the call'({ gpu }) {
    const y = gpu.alloc(u32, 1);
    const args = { y, digit: 1 };
    const config = { items: 1 };
    gpu.launch(append, config, args);
    args.digit = 2;
    gpu.launch(append, config, args);
    Object.assign(args, { digit: 9, y: undefined });
    config.items = 0;
    equal(await y.read(), [12]);
  },

  async 'more launches than one batch holds keep their order and their values'({ gpu }) {
    const mix = defineKernel({
      name: 'mix',
      params: { y: inout(u32), k: u32 },
      code: 'fn main() { y[0] = 31 * y[0] + k; }',
    });
    const y = gpu.alloc(u32, 1);
    let expected = 0;
    for (let k = 0; k < 9000; k++) {
      gpu.launch(mix, { items: 1, workgroupSize: 1 }, { y, k });
      expected = (Math.imul(31, expected) + k) >>> 0;
    }
    equal(await y.read(), [expected]);
  },

  async 'countOf gives the items of an array, a subarray, a counted array and a scalar'({ gpu }) {
    const count = defineKernel({
      name: 'count',
      params: { x: input(u32), y: output(u32) },
      code: 'fn main() { y[0] = countOf(x); }',
    });
    const x = gpu.alloc(u32, 100);
    const inputs = [
      x,
      x.subarray(3, 10),
      x.subarray(5, 5),
      x.take(gpu.scalar(u32, 9)),
      x.scalarAt(4),
      x.take(gpu.scalar(u32, 999)),
    ];
    const y = gpu.alloc(u32, inputs.length);
    for (const [index, each] of inputs.entries()) gpu.launch(count, { items: 1 }, { x: each, y: y.scalarAt(index) });
    const capped = equalUnlessChecked(y.scalarAt(5).read(), 100);
    equal(await y.subarray(0, 5).read(), [100, 7, 0, 9, 1]);
    await capped;
  },

  async 'wrong arguments throw from the call, and nothing is enqueued'({ open, poisoned }) {
    const launched = [];
    const gpu = await open({ plugins: [plugin({ beforeSubmit: (launch) => void launched.push(launch) })] });
    const [x, y, gone] = [gpu.alloc(f32, 3), gpu.alloc(f32, 3), gpu.alloc(f32, 3)];
    gone.dispose();
    const wrong = [
      [{ a: 2, x }, /^saxpy: the argument y is missing/],
      [{ a: 2, x, y, z: 1 }, /no parameter named "z".*a, x, y/],
      [{ a: '2', x, y }, /a is "2", not a number/],
      [{ a: i32(2), x, y }, /a is a value of i32.*f32/],
      [{ a: x, x, y }, /a is a DeviceArray of f32/],
      [{ a: gpu.scalar(u32), x, y }, /a is a DeviceScalar of u32/],
      [{ a: 2, x: gpu.alloc(u32, 3), y }, /x is a DeviceArray of u32.*DeviceArray of f32/],
      [{ a: 2, x: Float32Array.of(1), y }, /x is a Float32Array.*gpu\.upload/],
      [{ a: 2, x: null, y }, /x is null/],
      [{ a: 2, x: gone, y }, /x has been disposed/],
      [{ a: 2, x: poisoned(f32, 3), y }, /x belongs to another context/],
      [undefined, /object of parameters/],
      [[2, x, y], /object of parameters/],
    ];
    for (const [args, pattern] of wrong)
      throws(() => gpu.launch(saxpy, { items: 3 }, args), 'invalid-argument', pattern);
    const words = gpu.alloc(u32, 1);
    for (const word of [-1, 0.5, 2 ** 32, NaN, 1n]) {
      throws(
        () => gpu.launch(fill, { items: 1 }, { y: words, word }),
        'invalid-argument',
        /word is .*from 0 to 4294967295/,
      );
    }
    const withOptions = (options) => () => gpu.launch(saxpy, { items: 3 }, { a: 2, x, y }, options);
    const error = throws(
      withOptions({ label: 'step 4', sync: true }),
      'invalid-argument',
      /^saxpy \(step 4\): .*"sync"/,
    );
    equal([error.operation, error.label], ['saxpy', 'step 4']);
    throws(withOptions({ label: 4 }), 'invalid-argument', /label is 4/);
    throws(withOptions({ stream: (await open()).defaultStream }), 'invalid-argument', /not a stream of this context/);
    throws(() => gpu.launch('saxpy', { items: 3 }, {}), 'invalid-argument', /defineKernel/);
    await gpu.synchronize();
    equal(launched, []);
  },

  async 'an impossible configuration names the limit'({ gpu, poisoned }) {
    const y = poisoned(u32, 1);
    const { maxComputeInvocationsPerWorkgroup: threads, maxComputeWorkgroupsPerDimension: groups } = gpu.limits;
    const depth = gpu.limits.maxComputeWorkgroupSizeZ;
    const wrong = [
      [
        { items: 1, workgroupSize: 2 * threads },
        new RegExp(`^fill: workgroupSize ${2 * threads} exceeds .* ${threads} threads`),
      ],
      [{ items: 1, workgroupSize: [threads, 2] }, new RegExp(`${threads} × 2 exceeds`)],
      [{ items: 1, workgroupSize: [1, 1, depth + 1] }, depth < threads ? /maxComputeWorkgroupSizeZ/ : /threads/],
      [{ items: 1, workgroupSize: 0 }, /workgroupSize is 0/],
      [{ workgroups: groups + 1 }, new RegExp(`limit of ${groups}.*items`)],
      [{ items: [65_536, 65_536] }, /32 bits/],
      [{ items: 1, workgroups: 1 }, /both/],
      [{}, /neither/],
      [{ items: 1, threads: 4 }, /"threads"/],
      [3, /configuration field/],
      ...[-1, 1.5, NaN, '3', null, [], [1, 2, 3, 4], [1, -2]].map((items) => [{ items }, /items is /]),
    ];
    for (const [config, pattern] of wrong)
      throws(() => gpu.launch(fill, config, { y, word: 1 }), 'invalid-config', pattern);
    equal(await y.read(), [POISON]);
  },

  'a wrong definition throws from defineKernel'() {
    const define = (fields) => () => defineKernel({ name: 'k', params: {}, code: 'fn main() {}', ...fields });
    throws(define({ name: '' }), 'invalid-argument', /name/);
    throws(define({ code: 3 }), 'invalid-argument', /code is 3/);
    throws(define({ params: { x: 'f32' } }), 'invalid-argument', /parameter x is "f32"/);
    throws(define({ params: { 'a b': f32 } }), 'invalid-argument', /cannot name/);
    throws(define({ workgroupSize: 64 }), 'invalid-argument', /"workgroupSize"/);
    throws(define({ defaults: { cooperative: true } }), 'invalid-config', /"cooperative"/);
    throws(define({ code: 'fn other() {}' }), 'compile-failed', /no main/);
    throws(define({ code: '@compute @workgroup_size(1) fn main() {}' }), 'compile-failed', /not an entry point/);
    throws(() => output(u8), 'invalid-argument', /cannot store u8/);
    throws(() => atomic(f32), 'invalid-argument', /no atomics of f32/);
    throws(() => input('u32'), 'invalid-argument', /not a data type/);
  },
});
