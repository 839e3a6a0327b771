// The caller's encoders among the streams' own work: every order of them gives what call order gives, or a true error.
import { defineKernel, inout, u32 } from '@gridlaunch/launch-core';
import { cases, equal, indices, randomWords, rejects } from '@gridlaunch/testing';
import { append, broken, copy, fill, holding, rawBuffer, recordAndSubmit, relay } from './kernels.ts';

const ONE = { items: 1 };
const tick = () => new Promise((resolve) => setTimeout(resolve));

/** At the level `sync` every launch waits for the one before it, so an encoder can overtake it. */
const unsynchronized = (run) => ({ builds: ['none', 'host-assertions-only', 'log'], run });

export default cases({
  'random reads, writes, launches, frames and awaits give what call order gives': unsynchronized(async ({ open }) => {
    for (const seed of [1, 2, 3]) {
      const gpu = await open();
      const streams = [gpu.defaultStream, gpu.stream()];
      const model = [0, 0, 0];
      const arrays = model.map(() => gpu.alloc(u32, 5000));
      const graphs = arrays.map((y) => gpu.capture(() => gpu.launch(append, ONE, { y, digit: 7 })));
      const [reads, expected] = [[], []];
      for (const word of randomWords(250, seed)) {
        const [to, from, stream] = [word % 3, (word >>> 4) % 3, streams[(word >>> 8) & 1]];
        const y = arrays[to];
        const appendFrom = (own) => gpu.launch(append, ONE, { y, digit: arrays[from].scalarAt(0) }, { stream: own });
        const action = (word >>> 12) % 12;
        if (action < 2) appendFrom(stream);
        else if (action < 5) recordAndSubmit(gpu, appendFrom);
        else if (action === 5) graphs[to].launch({ stream });
        else if (action === 6) y.write(new Uint32Array(word & 512 ? 5000 : 1).fill(word), { stream });
        else if (action < 10) reads.push(y.scalarAt(0).read({ stream }));
        else await [undefined, tick(), stream.flush(), reads.at(-1)][(word >>> 9) & 3];
        if (action < 5) model[to] = (10 * model[to] + model[from]) >>> 0;
        else if (action === 5) model[to] = (10 * model[to] + 7) >>> 0;
        else if (action === 6) model[to] = word;
        else if (action < 10) expected.push(model[to]);
      }
      equal(await Promise.all(reads), expected, `the reads of seed ${seed}`);
    }
  }),

  'a frame follows a launch whose kernel is still compiling, however late submitted() comes': unsynchronized(
    async ({ open }) => {
      const gpu = await open();
      const [x, y] = [gpu.upload(u32, [1]), gpu.alloc(u32, 1)];
      const earlier = gpu.launch(fill, ONE, { y: x, word: 9 });
      const encoder = gpu.device.createCommandEncoder();
      const stream = gpu.record(encoder, () => gpu.launch(copy, ONE, { x, y }));
      gpu.device.queue.submit([encoder.finish()]);
      await earlier;
      stream.submitted();
      equal(await y.read(), [9]);
    },
  ),

  'a bad launch that a frame sends ahead fails alone, with what depends on it': unsynchronized(async ({ open }) => {
    const gpu = await open();
    const [good, bad, after] = [1, 2, 3].map((word) => gpu.upload(u32, [word]));
    const gone = rawBuffer(gpu.device, indices(1));
    gone.destroy();
    const failures = [
      rejects(gpu.launch(broken, ONE, { y: bad }), 'compile-failed', /missing/),
      rejects(gpu.launch(fill, ONE, { y: gpu.wrap(gone, u32), word: 1 }), 'invalid-argument', /destroyed/),
    ];
    gpu.launch(append, ONE, { y: good, digit: 2 });
    recordAndSubmit(gpu, (stream) => {
      gpu.launch(append, ONE, { y: good, digit: 3 }, { stream });
      gpu.launch(copy, ONE, { x: bad, y: after }, { stream });
    });
    await Promise.all([...failures, rejects(after.read(), 'dependency-failed', /broken/)]);
    equal(await good.read(), [123]);
  }),

  async 'an encoder that overtakes work which must wait fails with it, whenever submitted() comes'({ open }) {
    for (const isLate of [false, true]) {
      const { gpu, release } = await holding(open);
      const [x, y, other] = [1, 2, 3].map(() => gpu.alloc(u32, 1));
      const earlier = rejects(gpu.launch(fill, ONE, { y: x, word: 1 }, { label: 'held' }), 'invalid-argument');
      const encoder = gpu.device.createCommandEncoder();
      const stream = gpu.record(encoder, () => {
        gpu.launch(copy, ONE, { x, y });
        gpu.launch(fill, ONE, { y: other, word: 2 });
      });
      gpu.device.queue.submit([encoder.finish()]);
      release();
      if (isLate) await earlier;
      stream.submitted();
      await Promise.all([earlier, rejects(y.read(), 'invalid-argument', /gpu\.flush\(\)/)]);
      equal(await other.read(), [2]);
    }
  },

  async 'a flush between recording and submitting lets such work go first'({ open }) {
    const { gpu, release } = await holding(open);
    const x = gpu.upload(u32, [1]);
    const twice = defineKernel({ name: 'twice', params: { y: inout(u32) }, code: 'fn main() { y[0] *= 2; }' });
    gpu.launch(twice, ONE, { y: x }, { label: 'held' });
    const encoder = gpu.device.createCommandEncoder();
    const stream = gpu.record(encoder);
    const y = relay(x, { stream });
    release();
    await gpu.flush();
    gpu.device.queue.submit([encoder.finish()]);
    stream.submitted();
    equal(await y.read(), [2]);
  },
});
