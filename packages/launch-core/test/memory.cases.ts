// The context's own buffers: all are counted, and a steady loop makes none.
import { defineKernel, inout, input, u32 } from '@gridlaunch/launch-core';
import { runCall } from '@gridlaunch/launch-core/abi';
import { cases, ensure, equal, indices, randomWords, rejects, throws } from '@gridlaunch/testing';
import { append, broken, CREATORS, copy, fill, plugin, recordAndSubmit, WAYS, watch } from './kernels.ts';

/** The bytes of the device's buffers that have been made from now on, and not destroyed. */
function watchBytes(device) {
  const [bytes, create] = [{ live: 0, peak: 0, made: 0 }, device.createBuffer.bind(device)];
  device.createBuffer = (descriptor) => {
    const buffer = create(descriptor);
    const destroy = buffer.destroy.bind(buffer);
    bytes.live += descriptor.size;
    bytes.made += descriptor.size;
    bytes.peak = Math.max(bytes.peak, bytes.live);
    buffer.destroy = () => {
      bytes.live -= descriptor.size;
      destroy();
    };
    return buffer;
  };
  return bytes;
}

/** The least that an algorithm with a counted result and a plain `out` does. */
const countOf = (gpu, word, options) =>
  runCall(gpu, 'count', options, [], (call) => {
    const count = call.scratchCount();
    call.launch(fill, { items: 1 }, { y: count, word });
    return count;
  });

export default cases({
  async 'every buffer is counted, also those of plugins, timers and empty arrays, and trim frees them'({ openDevice }) {
    const binding = { name: 'gl_extra', type: 'array<u32>', byteLength: 4000 };
    const gpu = await openDevice({ plugins: [plugin({ transformSource: () => ({ bindings: [binding] }) })] });
    const bytes = watchBytes(gpu.device);
    const check = (what) => equal(gpu.memory.used + gpu.memory.pooled, bytes.live, `the bytes after ${what}`);
    const [x, y] = [gpu.alloc(u32, 0), gpu.upload(u32, [0])];
    const code = 'fn main() { if (countOf(x) > 0) { y[0] = x[0]; } y[0]++; }';
    const kernel = defineKernel({ name: 'orNext', params: { x: input(u32), y: inout(u32) }, code });
    const work = (stream) => gpu.launch(kernel, { items: 1 }, { x, y }, { stream });
    const graph = gpu.capture(work);
    const steps = {
      'a launch': () => work(),
      'a count': () => countOf(gpu, 1).dispose(),
      'a timer': () => (gpu.features.has('timestamp-query') ? gpu.time(work) : work()),
      'a replay': () => graph.launch(),
      'a trim within a recording': () => recordAndSubmit(gpu, (stream) => [work(stream), gpu.trim()][0]),
    };
    for (const [what, step] of Object.entries(steps)) {
      await step();
      await gpu.synchronize();
      check(what);
      gpu.trim();
      equal([gpu.memory.pooled, gpu.memory.used], [0, bytes.live], `the bytes after ${what} and a trim`);
    }
    equal(await y.read(), [4]);
  },

  'counts that are never disposed make no buffers, and each keeps its value': {
    builds: ['none'],
    async run({ openDevice }) {
      const frames = {
        calls: (_gpu, work) => work(),
        recorded: (gpu, work) => recordAndSubmit(gpu, work),
        'another stream': (gpu, work) => work(gpu.stream()),
      };
      for (const [way, frame] of Object.entries(frames)) {
        const [gpu, counts] = [await openDevice(), []];
        const runFrames = async (length) => {
          while (counts.length < length) {
            frame(gpu, (stream) =>
              indices(10).forEach(() => void counts.push(countOf(gpu, counts.length, { stream }))),
            );
            await gpu.synchronize();
          }
        };
        await runFrames(300);
        const created = watch(gpu.device, ...CREATORS);
        await runFrames(2500);
        equal(created, [], way);
        equal(await Promise.all(counts.map((count) => count.read())), [...indices(2500)], way);
        for (const count of counts) count.dispose();
        await gpu.synchronize();
        equal(gpu.memory.used, 0);
      }
    },
  },

  'a count that has left the device can be used in every way, and at any moment': {
    builds: ['none'],
    async run({ open }) {
      const gpu = await open();
      const values = [...indices(200)];
      const counts = values.map((word) => countOf(gpu, word));
      const failed = countOf(gpu, 1);
      await rejects(gpu.launch(broken, { items: 1 }, { y: failed }), 'compile-failed');
      const [seen, kept] = [
        gpu.alloc(u32, 1),
        gpu.capture(() => gpu.launch(append, { items: 1 }, { y: counts[0], digit: 1 })),
      ];
      for (const [step, word] of randomWords(600).entries()) {
        const [at, other] = [word % 200, (word >>> 8) % 200];
        countOf(gpu, 9);
        if (step % 3 === 0) counts[at].write(step);
        else if (step % 3 === 1) gpu.launch(fill, { items: 1 }, { y: counts[at], word: counts[other] });
        else
          recordAndSubmit(gpu, (stream) =>
            gpu.launch(copy, { items: 1 }, { x: counts[other], y: counts[at] }, { stream }),
          );
        values[at] = step % 3 === 0 ? step : values[other];
        if (word >>> 28 === 0) await gpu.synchronize();
      }
      kept.launch();
      values[0] = 10 * values[0] + 1;
      equal(await Promise.all(counts.map((count) => count.read())), values);
      await rejects(gpu.launch(copy, { items: 1 }, { x: failed, y: seen }), 'dependency-failed');
    },
  },

  'large writes arrive in order, also through the mapped buffers that Node takes for them': {
    profiles: ['native'],
    async run({ openDevice }) {
      const gpu = await openDevice();
      const bytes = watchBytes(gpu.device);
      const [words, array] = [randomWords(2 ** 22 + 5).slice(), gpu.alloc(u32, 2 ** 22 + 9)];
      for (let round = 0; round < 5; round++) {
        // The second write of a round finds the buffers of the first still on their way.
        for (const word of [7, round])
          array.write(words.fill(word, 0, 3).fill(word, 2 ** 21, 2 ** 21 + 3), { offset: round });
        if (round === 3) gpu.trim();
        equal(await array.subarray(round, round + words.length).read(), words, `round ${round}`);
        equal(gpu.memory.used + gpu.memory.pooled, bytes.live, 'the counted bytes');
      }
    },
  },

  'a loop that uploads, works on and reads 64 MiB keeps its buffers': {
    builds: ['none'],
    profiles: ['native'],
    async run({ openDevice }) {
      const [gpu, words] = [await openDevice(), new Uint32Array(2 ** 24)];
      const bytes = watchBytes(gpu.device);
      for (let round = 1; round <= 4; round++) {
        await gpu.scope(() => {
          const items = gpu.upload(words.fill(round, -1));
          runCall(items, 'work', undefined, [], (call) => void call.scratch(u32, 2 * words.length));
          return items.read({ into: words.fill(0, -1) });
        });
        equal([words.at(-1), bytes.live], [round, bytes.made]);
      }
    },
  },

  async 'counts that share a buffer stay apart, however they are bound'({ gpu }) {
    const counts = runCall(gpu, 'counts', undefined, [], (call) => [1, 2, 3].map(() => call.scratchCount()));
    const code = 'fn main() { y[0] += x[0] + digit; }';
    const kernel = defineKernel({ name: 'mixed', params: { x: input(u32), y: inout(u32), digit: u32 }, code });
    for (const run of Object.values(WAYS)) {
      counts.forEach((count, at) => void count.write(at + 1));
      await run(gpu, (stream) => {
        gpu.launch(kernel, { items: 1 }, { x: counts[0], y: counts[1], digit: counts[2] }, { stream });
        return gpu.launch(append, { items: counts[0] }, { y: counts[2], digit: 4 }, { stream });
      });
      equal(await Promise.all(counts.map((count) => count.read())), [1, 6, 34]);
    }
    throws(() => counts[0].buffer, 'invalid-argument', /shares its buffer/);
  },

  'uploads and writes that are never awaited take bounded memory, all of which is counted': {
    builds: ['none'],
    profiles: ['native'],
    async run({ openDevice }) {
      const gpu = await openDevice();
      const bytes = watchBytes(gpu.device);
      const [chunk, seen, reused] = [new Uint32Array(2 ** 19), gpu.alloc(u32, 400), gpu.alloc(u32, 2 ** 19)];
      const written = watch(gpu.device.queue, 'writeBuffer');
      for (let at = 0; at < 400; at++) {
        chunk[0] = at;
        if (at >= 200) reused.write(chunk);
        gpu.scope(
          () => void gpu.launch(copy, { items: 1 }, { x: at < 200 ? gpu.upload(chunk) : reused, y: seen.scalarAt(at) }),
        );
        equal(gpu.memory.used + gpu.memory.pooled, bytes.live, 'the counted bytes');
      }
      ensure(bytes.peak < 160 << 20, `400 MiB of uploads took ${bytes.peak} bytes at once`);
      ensure(written.length > 700, 'most of the writes have left the host');
      equal(await seen.read(), indices(400));
      gpu.trim();
      equal([gpu.memory.pooled, bytes.live], [0, gpu.memory.used]);
    },
  },
});
