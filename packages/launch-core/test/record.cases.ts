import { syncEnabled } from '@gridlaunch/debug-levels';
import { defineKernel, output, u8, u32 } from '@gridlaunch/launch-core';
import { runCall } from '@gridlaunch/launch-core/abi';
import { cases, ensure, equal, indices, rejects, throws } from '@gridlaunch/testing';
import { append, broken, CREATORS, copy, fill, rawBuffer, readRaw, recordAndSubmit, relay, watch } from './kernels.ts';

const ONE = { items: 1 };

function begin(gpu) {
  const encoder = gpu.device.createCommandEncoder();
  const stream = gpu.record(encoder);
  const submit = () => {
    gpu.device.queue.submit([encoder.finish()]);
    stream.submitted();
  };
  return { encoder, stream, submit };
}

/** Runs `work`, which makes the caller's encoder invalid, without that reaching the device's error handler. */
async function expectingErrors({ device }, work) {
  device.pushErrorScope('validation');
  const result = work();
  ensure(await device.popErrorScope(), "the caller's submission failed");
  return result;
}

export default cases({
  async 'calls go into the encoder at once, between the caller’s own commands'({ openDevice }) {
    const gpu = await openDevice();
    const y = gpu.upload(u32, [1]);
    const log = rawBuffer(gpu.device, new Uint32Array(2));
    const submissions = watch(gpu.device.queue, 'submit');
    const { encoder, stream, submit } = begin(gpu);
    const handles = [2, 3].map((digit, index) => {
      const handle = gpu.launch(append, ONE, { y, digit }, { stream });
      encoder.copyBufferToBuffer(y.buffer, 0, log, 4 * index, 4);
      return handle;
    });
    await new Promise((resolve) => setTimeout(resolve));
    equal([submissions, stream.mode], [[], 'record']);
    submit();
    equal(new Uint32Array(await readRaw(gpu.device, log)), [12, 123]);
    await Promise.all([...handles, stream.synchronize()]);
  },

  async 'each of many recorded calls sees its own values and writes'({ gpu }) {
    const [y, word, big, bytes] = [gpu.alloc(u32, 700), gpu.scalar(u32), gpu.alloc(u32, 9000), gpu.alloc(u8, 5)];
    const data = indices(9000);
    recordAndSubmit(gpu, (stream) => {
      for (let index = 0; index < 700; index++) {
        if (index % 2) word.write(index, { stream });
        gpu.launch(fill, ONE, { y: y.scalarAt(index), word: index % 2 ? word : index }, { stream });
      }
      gpu.launch(fill, { items: 9000 }, { y: big, word: 1 }, { stream });
      big.write(data, { stream });
      bytes.write([7, 8], { stream, offset: 3 });
      data.fill(0);
    });
    equal(await Promise.all([y.read(), big.read(), bytes.read()]), [indices(700), indices(9000), [0, 0, 0, 7, 8]]);
  },

  async 'scratch and disposed inputs stay valid until the caller has submitted'({ open }) {
    const gpu = await open();
    const [first, second] = [begin(gpu), begin(gpu)];
    const x = gpu.upload(u32, [7]);
    const middle = relay(x, { stream: first.stream });
    const result = relay(middle, { stream: second.stream });
    x.dispose();
    middle.dispose();
    gpu.trim();
    await gpu.scope(() => Promise.all([1, 2, 3, 4].map((word) => relay(gpu.upload(u32, [word])).read())));
    first.submit();
    second.submit();
    equal(await result.read(), [7]);
    equal(gpu.memory.used, 256);
    equal(await gpu.alloc(u32, 1024).read(), new Uint32Array(1024), 'a new array in the memory of a recording');
  },

  async 'a frame that is recorded again creates nothing, and sees a write made just before it'({ openDevice }) {
    const gpu = await openDevice();
    const [x, y] = [gpu.alloc(u32, 1), gpu.alloc(u32, 1)];
    const frame = (word) => {
      x.write([word]);
      gpu.scope(() =>
        recordAndSubmit(gpu, (stream) => gpu.launch(copy, ONE, { x: relay(x, { stream }), y }, { stream })),
      );
      return y.read();
    };
    for (const word of [1, 2, 3]) await frame(word);
    const created = watch(gpu.device, ...CREATORS);
    equal([await frame(4), await frame(5), created], [[4], [5], []]);
  },

  async 'until it is submitted, other work on its data is refused'({ gpu }) {
    const whole = gpu.upload(u32, [1, 2, 3]);
    const [x, y, other] = [0, 1, 2].map((index) => whole.subarray(index, index + 1));
    const { stream, submit } = begin(gpu);
    gpu.launch(copy, ONE, { x, y }, { stream });
    for (const call of [() => y.read(), () => whole.read(), () => relay(y), () => y.write([9]), () => x.write([9])]) {
      throws(call, 'invalid-argument', /not been submitted.*submitted\(\)/);
    }
    throws(() => y.read({ stream }), 'invalid-argument', /nothing can be read/);
    throws(() => stream.flush(), 'invalid-argument', /submits nothing/);
    other.write([4]);
    equal([await x.read(), await other.read()], [[1], [4]]);
    submit();
    equal(await whole.read(), [1, 1, 4]);
    for (const call of [() => stream.submitted(), () => stream.discard(), () => relay(x, { stream })]) {
      throws(call, 'invalid-argument', /already submitted/);
    }
    throws(() => gpu.record(gpu.device), 'invalid-argument', /GPUCommandEncoder/);
  },

  async 'discarding leaves the caller’s arrays as they were, and frees the rest'({ open }) {
    const gpu = await open();
    const y = gpu.upload(u32, [1]);
    const { stream } = begin(gpu);
    const handle = gpu.launch(append, ONE, { y, digit: 2 }, { stream });
    const result = relay(y, { stream });
    relay(y, { stream }).dispose();
    stream.discard();
    await rejects(handle, 'aborted', /discarded/);
    await rejects(result.read(), 'aborted');
    equal([await y.read(), gpu.memory.used], [[1], 512]);
    const pending = gpu.launch(append, ONE, { y, digit: 3 }, { stream: begin(gpu).stream });
    gpu.dispose();
    await rejects(pending, 'aborted');
  },

  async 'a prepared kernel that is bad fails alone, with what depends on it'({ gpu }) {
    const [good, bad, after] = [1, 2, 3].map((word) => gpu.upload(u32, [word]));
    await rejects(
      gpu.prepare(() => gpu.launch(broken, ONE, { y: bad })),
      'compile-failed',
    );
    const [failure, dependent] = recordAndSubmit(gpu, (stream) => [
      gpu.launch(broken, ONE, { y: bad }, { stream }),
      gpu.launch(copy, ONE, { x: bad, y: after }, { stream }),
      gpu.launch(append, ONE, { y: good, digit: 5 }, { stream }),
    ]);
    await Promise.all([rejects(failure, 'compile-failed'), rejects(dependent, 'dependency-failed')]);
    after.clearError();
    equal([await good.read(), await after.read()], [[15], [3]]);
  },

  async 'a recorded call sees that earlier calls have ended a failure, though they have not run yet'({ gpu }) {
    const source = gpu.upload(u32, [7, 7]);
    const refill = (y, stream) =>
      runCall(y, 'refill', { stream }, [], (call) =>
        call.launch(copy, { items: 2 }, { x: source, y }, { overwrites: [y] }),
      );
    const recoveries = {
      write: [(y) => void y.write([7, 7]), [7, 7]],
      clearError: [(y) => y.clearError(), [1, 2]],
      'a submitted recording': [(y) => recordAndSubmit(gpu, (stream) => refill(y, stream)), [7, 7]],
      'an open recording': [(y, encoder) => gpu.record(encoder, (stream) => refill(y, stream)), [7, 7]],
      'a write of a part': [(y) => void y.write([7]), undefined],
    };
    for (const [name, [recover, expected]] of Object.entries(recoveries)) {
      const [y, seen] = [gpu.upload(u32, [1, 2]), gpu.alloc(u32, 2)];
      await rejects(gpu.launch(broken, ONE, { y }), 'compile-failed');
      const encoder = gpu.device.createCommandEncoder();
      const earlier = recover(y, encoder);
      const stream = gpu.record(encoder, () => gpu.launch(copy, { items: 2 }, { x: y, y: seen }));
      gpu.device.queue.submit([encoder.finish()]);
      earlier?.submitted();
      stream.submitted();
      if (expected) equal(await seen.read(), expected, name);
      else await rejects(seen.read(), 'dependency-failed', /broken/);
    }
  },

  async 'a bad kernel that was not prepared cancels the encoder, and every call says so'({ open }) {
    const gpu = await open();
    const [good, bad] = [gpu.alloc(u32, 1), gpu.alloc(u32, 1)];
    const errors = await expectingErrors(gpu, () =>
      recordAndSubmit(gpu, (stream) => [
        rejects(
          gpu.launch(fill, ONE, { y: good, word: 1 }, { stream }),
          'dependency-failed',
          /its encoder depends on broken/,
        ),
        rejects(gpu.launch(broken, ONE, { y: bad }, { stream }), 'compile-failed', /missing/),
      ]),
    );
    const [bystander, culprit] = await Promise.all(errors);
    equal([bystander.cause, await rejects(good.read(), 'dependency-failed')], [culprit, bystander]);
  },

  async 'an encoder that never ran gives no stale data'({ gpu }) {
    const y = gpu.alloc(u32, 1);
    const launch = (stream) =>
      rejects(gpu.launch(fill, ONE, { y, word: 1 }, { stream }), 'invalid-argument', /encoder did not run/);
    const { stream } = begin(gpu);
    const forgotten = launch(stream);
    stream.submitted();
    await forgotten;
    await rejects(y.read(), 'invalid-argument');
    const spoil = (into, encoder) => {
      encoder.clearBuffer(y.buffer, 0, 1 << 20);
      return launch(into);
    };
    await expectingErrors(gpu, () => recordAndSubmit(gpu, spoil));
  },

  async 'a function’s calls are all recorded, with one write of their parameters'({ openDevice }) {
    const gpu = await openDevice();
    const [y, encoder] = [gpu.upload(u32, [0]), gpu.device.createCommandEncoder()];
    const [writes, compiled] = [watch(gpu.device.queue, 'writeBuffer'), watch(gpu.device, ...CREATORS.slice(3))];
    const stream = gpu.record(encoder, () => {
      for (const digit of [1, 2, 3]) gpu.launch(append, ONE, { y, digit });
    });
    equal(writes.length, 1);
    throws(() => y.read(), 'invalid-argument', /not been submitted/);
    gpu.device.queue.submit([encoder.finish()]);
    stream.submitted();
    equal(await y.read(), [123]);
    // A debug level that times launches has a pipeline of its own for that.
    equal(compiled.length, syncEnabled ? 2 : 1);
  },

  async 'a function that throws or awaits leaves an encoder that cannot run, and holds nothing'({ open }) {
    const gpu = await open();
    const y = gpu.upload(u32, [1]);
    const work = () => gpu.launch(append, ONE, { y, digit: 2 });
    for (const wrong of [() => work() && y.read(), async () => void work()]) {
      const encoder = gpu.device.createCommandEncoder();
      await expectingErrors(gpu, () => {
        throws(() => gpu.record(encoder, wrong), 'invalid-argument', /nothing can be read|async/);
        gpu.device.queue.submit([encoder.finish()]);
      });
    }
    equal([await y.read(), gpu.memory.used], [[1], 256]);
  },

  async 'recordings that are never ended are reported once'({ open, reported }) {
    for (const frames of [1, 100]) {
      const gpu = await open();
      const y = gpu.alloc(u32, 1);
      for (let frame = 0; frame < frames; frame++) gpu.launch(fill, ONE, { y, word: 1 }, { stream: begin(gpu).stream });
      const last = gpu.launch(fill, ONE, { y, word: 1 }, { stream: begin(gpu).stream });
      gpu.dispose();
      await rejects(last, 'aborted');
      await gpu.device.queue.onSubmittedWorkDone();
      equal(
        reported.splice(0).map(({ message }) => /never ended.*submitted\(\)/.test(message)),
        [true],
      );
    }
  },

  async 'a frame that raises reports it once, and the next frame is good'({ gpu, reported }) {
    const code = 'fn main() { if (word == 0) { raise(zero); } y[0] = word; }';
    const checked = defineKernel({
      name: 'checked',
      params: { y: output(u32), word: u32 },
      errors: { zero: null },
      code,
    });
    const frames = [0, 5].map((word) =>
      recordAndSubmit(gpu, (stream) => {
        const y = gpu.alloc(u32, 1);
        gpu.launch(checked, ONE, { y, word }, { stream });
        return relay(relay(y, { stream }), { stream });
      }),
    );
    await gpu.synchronize();
    equal([reported.splice(0).map(({ raised }) => raised), await frames[1].read()], [['zero'], [5]]);
    await rejects(frames[0].read(), 'dependency-failed', /checked/);
  },

  async 'a raise in a recorded launch reaches that launch'({ gpu }) {
    const code = 'fn main() { if (word % 2 == 1) { raise(odd, word); } y[0] = word; }';
    const even = defineKernel({ name: 'even', params: { y: output(u32), word: u32 }, errors: { odd: u32 }, code });
    const y = gpu.alloc(u32, 300);
    const handles = recordAndSubmit(gpu, (stream) =>
      Array.from(indices(300), (word) => gpu.launch(even, ONE, { y: y.scalarAt(word), word }, { stream })),
    );
    const payloads = await Promise.all(handles.map((handle) => handle.catch(({ payload }) => payload)));
    equal(
      payloads,
      Array.from(indices(300), (word) => (word % 2 ? word : undefined)),
    );
  },

  'time spans recorded work': {
    needs: ['timestamp-query'],
    async run({ gpu }) {
      const y = gpu.alloc(u32, 1 << 16);
      const time = (stream) =>
        gpu.time(() => gpu.launch(fill, { items: y.length }, { y, word: 1 }, { stream }), { stream });
      ensure((await recordAndSubmit(gpu, time)) > 0, 'the span is positive');
    },
  },
});
