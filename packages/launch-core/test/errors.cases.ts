import {
  defineKernel,
  deviceFn,
  f32,
  GridlaunchError,
  i32,
  input,
  output,
  struct,
  u32,
  wgsl,
} from '@gridlaunch/launch-core';
import { runCall } from '@gridlaunch/launch-core/abi';
import { cases, ensure, equal, indices, losingItsDevice, POISON, rejects } from '@gridlaunch/testing';
import { append, broken, copy, evaluate, fill, rawBuffer, watchEncoders } from './kernels.ts';

const ONE = { items: 1 };

const checked = defineKernel({
  name: 'checked',
  params: { x: input(u32), y: output(u32) },
  errors: { tooLarge: u32 },
  code: 'fn main(t: Thread) {\n  if (x[t.index] > 9) { raise(tooLarge, x[t.index]); }\n  y[t.index] = x[t.index];\n}',
});

/** Only the device can tell that this one is of no use. */
function destroyed(gpu) {
  const buffer = rawBuffer(gpu.device, indices(4));
  buffer.destroy();
  return gpu.wrap(buffer, u32);
}

/** The ways for a launch that writes `y` to fail after its call has returned. */
const FAILURES = [
  ['compile-failed', (gpu, y, options) => gpu.launch(broken, ONE, { y }, options)],
  ['invalid-argument', (gpu, y, options) => gpu.launch(copy, ONE, { x: destroyed(gpu), y }, options)],
  ['device-raised', (gpu, y, options) => gpu.launch(checked, ONE, { x: gpu.upload(u32, [10]), y }, options)],
];

export default cases({
  async 'of three launches in a batch, only the bad one fails'({ gpu }) {
    for (const [code, launchBadly] of FAILURES) {
      const [good, bad] = [gpu.alloc(u32, 1), gpu.alloc(u32, 1)];
      const first = gpu.launch(append, ONE, { y: good, digit: 1 });
      const second = launchBadly(gpu, bad, { label: 'second' });
      const third = gpu.launch(append, ONE, { y: good, digit: 3 });
      const [error] = await Promise.all([rejects(second, code, /^\w+ \(second\): /), first, third]);
      ensure(error instanceof GridlaunchError && error instanceof Error && error.fix, 'the error is complete');
      equal(await rejects(bad.read(), code), error);
      equal(await good.read(), [13], `beside ${code}`);
    }
  },

  async 'a rejected batch is replayed in order, each operation once'({ gpu }) {
    const y = gpu.alloc(u32, 1);
    const results = [1, 2, 3].flatMap((digit) => {
      if (digit === 3) y.write([7]);
      gpu.launch(append, ONE, { y, digit });
      const failure = gpu.launch(fill, ONE, { y: destroyed(gpu), word: 1 }, { label: `${digit}` });
      return [rejects(failure, 'invalid-argument', /destroyed/).then(({ label }) => label), y.read()];
    });
    equal(await Promise.all(results), ['1', [1], '2', [12], '3', [73]]);
  },

  async 'what consumed a failure fails too, with the first error as its cause'({ gpu }) {
    for (const [code, launchBadly] of FAILURES) {
      const [a, b, c, d] = [1, 2, 3, 4].map(() => gpu.alloc(u32, 1));
      const failure = rejects(launchBadly(gpu, a), code);
      const dependents = [
        gpu.launch(copy, ONE, { x: a, y: b }),
        gpu.launch(fill, ONE, { y: c, word: b.scalarAt(0) }),
        c.read(),
        gpu.launch(copy, ONE, { x: gpu.alloc(u32, 1).take(a.scalarAt(0)), y: d }),
        evaluate(gpu, wgsl`fn main() { y[0] = ${a}[0]; }`),
      ];
      const errors = await Promise.all(dependents.map((each) => rejects(each, 'dependency-failed')));
      errors.push(await rejects(gpu.launch(append, ONE, { y: d, digit: 1 }), 'dependency-failed'));
      for (const { cause } of errors) equal(cause, await failure, `the cause after ${code}`);
    }
  },

  async 'a read that was issued before the failure succeeds'({ gpu }) {
    for (const [code, launchBadly] of FAILURES) {
      const y = gpu.upload(u32, [5]);
      const [before] = await Promise.all([y.read(), rejects(launchBadly(gpu, y), code)]);
      equal(before, [5]);
    }
  },

  async 'failure is kept by byte range, and write and clearError end it'({ gpu }) {
    for (const [code, launchBadly] of FAILURES) {
      const whole = gpu.upload(indices(10));
      const failure = rejects(launchBadly(gpu, whole.subarray(3, 7)), code);
      whole.write([40], { offset: 4 });
      const fine = [whole.subarray(0, 3), whole.scalarAt(4), whole.subarray(7)].map((part) => part.read());
      const spoilt = [whole, whole.scalarAt(3), whole.subarray(6, 8)].map((part) => rejects(part.read(), code));
      await Promise.all([failure, ...spoilt]);
      equal(await Promise.all(fine), [[0, 1, 2], 40, [7, 8, 9]]);
      whole.subarray(5, 7).clearError();
      whole.scalarAt(3).write(30);
      equal(await whole.read(), [0, 1, 2, 30, 40, 5, 6, 7, 8, 9]);
    }
  },

  async 'a failure in one field of interleaved records spares the other'({ gpu }) {
    const buffer = rawBuffer(gpu.device, indices(6));
    const field = (byteOffset) => gpu.wrap(buffer, u32, { byteOffset, stride: 8 });
    await rejects(gpu.launch(broken, ONE, { y: field(4) }), 'compile-failed');
    equal(await field(0).read(), [0, 2, 4]);
    await rejects(gpu.wrap(buffer, u32).read(), 'compile-failed');
    field(4).write([7, 8, 9]);
    equal(await gpu.wrap(buffer, u32).read(), [0, 7, 2, 8, 4, 9]);
  },

  async 'a launch that may write only part of an output does not clear its failure'({ gpu }) {
    const y = gpu.alloc(u32, 2);
    const error = await rejects(gpu.launch(broken, ONE, { y }), 'compile-failed');
    await gpu.launch(fill, ONE, { y, word: 1 });
    equal(await rejects(y.read(), 'compile-failed'), error);
  },

  async 'a type error says what is wrong'({ gpu }) {
    const kernel = defineKernel({ name: 'typed', params: {}, code: 'fn main(t: Thread) { if (t.index) {} }' });
    const { problem } = await rejects(gpu.launch(kernel, ONE, {}), 'compile-failed');
    equal(/condition .*bool/.test(problem), true, problem);
  },

  async 'a failure does not outlive its array in the pool'({ open }) {
    const gpu = await open();
    const y = gpu.alloc(u32, 2);
    await rejects(gpu.launch(broken, ONE, { y }), 'compile-failed');
    y.dispose();
    equal(await gpu.alloc(u32, 2).read(), [0, 0]);
  },

  async 'a failure that nothing awaits reaches onError once, and later reads still reject'({ gpu, reported }) {
    for (const [code, launchBadly] of FAILURES) {
      const y = gpu.alloc(u32, 1);
      const handle = launchBadly(gpu, y);
      await gpu.synchronize();
      const errors = [await rejects(y.read(), code), await rejects(handle, code)];
      await gpu.synchronize();
      equal(reported.splice(0), [errors[0]]);
      equal(errors[1], errors[0]);
    }
  },

  async 'a failure that a read is waiting for does not reach onError'({ gpu, reported }) {
    for (const [, launchBadly] of FAILURES) {
      const [x, y] = [gpu.alloc(u32, 1), gpu.alloc(u32, 1)];
      launchBadly(gpu, x);
      gpu.launch(copy, ONE, { x, y });
      await rejects(y.read(), 'dependency-failed');
      await gpu.synchronize();
      equal(reported, []);
    }
  },

  async 'raise names the error, the payload, the thread and the line, for that launch alone'({ gpu, poisoned }) {
    const y = poisoned(u32, 3);
    const handles = [
      [1, 2, 3],
      [1, 22, 3],
      [4, 5, 6],
    ].map((x, index) =>
      gpu.launch(checked, { items: 3 }, { x: gpu.upload(u32, x), y: index === 1 ? y : gpu.alloc(u32, 3) }),
    );
    const [error] = await Promise.all([
      rejects(handles[1], 'device-raised', /thread 1 raised tooLarge with 22/),
      handles[0],
      handles[2],
    ]);
    equal([error.raised, error.payload, error.thread, error.location.line], ['tooLarge', 22, 1, 2]);
    y.clearError();
    equal(await y.read(), [1, POISON, 3]);
  },

  async 'a raise in an algorithm’s last launch also fails what its first wrote'({ gpu }) {
    const [x, first] = [gpu.upload(u32, [10]), gpu.alloc(u32, 1)];
    runCall(x, 'late', undefined, [], (call) => {
      call.launch(copy, ONE, { x, y: first });
      call.launch(checked, ONE, { x, y: call.scratch(u32, 1) });
    });
    await rejects(first.read(), 'device-raised', /^late/);
  },

  'launches that can raise share a compute pass': {
    builds: ['none'],
    async run({ openDevice }) {
      const gpu = await openDevice();
      const [x, y] = [gpu.upload(u32, [1]), gpu.alloc(u32, 1)];
      const passes = watchEncoders(gpu.device, 'beginComputePass');
      await Promise.all([1, 2, 3].map(() => gpu.launch(checked, ONE, { x, y })));
      equal(passes.length, 1);
    },
  },

  async 'raise returns zero from a device function, and only records in one with a barrier'({ gpu }) {
    const Range = struct({ low: i32, value: f32 });
    const root = deviceFn({
      params: { x: f32 },
      returns: f32,
      errors: { unused: null, negative: Range },
      code: wgsl`if (x < 0.0) { raise(negative, ${Range}(-1, x)); } return 2 * x;`,
    });
    const run = async (code) => {
      const y = gpu.alloc(f32, 2);
      const kernel = defineKernel({ name: 'raising', params: { y: output(f32) }, errors: { odd: null }, code });
      const { raised, payload } = await rejects(
        gpu.launch(kernel, { items: 2, workgroupSize: 2 }, { y }),
        'device-raised',
      );
      y.clearError();
      return [raised, payload, await y.read()];
    };
    equal(await run(wgsl`fn main(t: Thread) { y[t.index] = 1 + ${root}(4 - 6.5 * f32(t.index)); }`), [
      'negative',
      { low: -1, value: -2.5 },
      [9, 1],
    ]);
    equal(await run('fn main(t: Thread) { if (t.index == 1) { raise(odd); } workgroupBarrier(); y[t.index] = 5; }'), [
      'odd',
      undefined,
      [5, 5],
    ]);
  },

  async 'a buffer that the device cannot provide fails its users alone'({ openDevice, reported }) {
    const gpu = await openDevice();
    const good = gpu.alloc(u32, 1);
    const createBuffer = gpu.device.createBuffer.bind(gpu.device);
    gpu.device.createBuffer = (descriptor) =>
      createBuffer(descriptor.size === 4096 ? { ...descriptor, usage: 0 } : descriptor);
    const y = gpu.alloc(u32, 1024);
    const failures = [gpu.launch(fill, ONE, { y, word: 1 }), y.read()].map((each) =>
      rejects(each, 'out-of-memory', /4096 bytes/),
    );
    gpu.launch(append, ONE, { y: good, digit: 4 });
    await Promise.all(failures);
    equal(await good.read(), [4]);

    gpu.alloc(u32, 1024);
    await good.read();
    equal(
      reported.splice(0).map(({ code, operation }) => [code, operation]),
      [['out-of-memory', 'alloc']],
    );
    gpu.device.createBuffer = createBuffer;
    y.dispose();
    equal(await gpu.alloc(u32, 1024).read(), new Uint32Array(1024));
  },

  'device loss fails everything pending and later': losingItsDevice(async ({ openDevice }) => {
    for (const isSubmitted of [false, true]) {
      const gpu = await openDevice();
      const y = gpu.upload(u32, [1]);
      await gpu.launch(append, ONE, { y, digit: 2 });
      if (isSubmitted) {
        const submit = gpu.device.queue.submit.bind(gpu.device.queue);
        gpu.device.queue.submit = (commands) => gpu.device.destroy(submit(commands));
      }
      const pending = [gpu.launch(append, ONE, { y, digit: 3 }), y.read(), gpu.synchronize()];
      if (!isSubmitted) gpu.device.destroy();
      await Promise.all(pending.map((each) => rejects(each, 'device-lost')));
      const later = [gpu.launch(fill, ONE, { y, word: 1 }), y.write([1]), gpu.alloc(u32, 1).read(), gpu.flush()];
      await Promise.all(later.map((each) => rejects(each, 'device-lost')));
    }
  }),

  'device loss that nothing awaits reaches onError once': losingItsDevice(async ({ openDevice }) => {
    const errors = [];
    let reportSeen = () => {};
    const gpu = await openDevice({ onError: (error) => reportSeen(errors.push(error.code)) });
    const y = gpu.alloc(u32, 1);
    gpu.device.destroy();
    await new Promise((resolve) => {
      reportSeen = resolve;
      for (const word of [1, 2, 3]) gpu.launch(fill, ONE, { y, word });
    });
    await rejects(gpu.synchronize(), 'device-lost');
    equal(errors, ['device-lost']);
  }),
});
