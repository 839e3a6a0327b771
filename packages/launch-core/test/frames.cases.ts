// A frame that overflows a list is reported once and draws nothing stale, and the next frame is good.
import { append, defineKernel, input, output, u32 } from '@gridlaunch/launch-core';
import { runCall } from '@gridlaunch/launch-core/abi';
import { cases, ensure, equal, rejects } from '@gridlaunch/testing';
import { broken, copy, fill, readRaw, recordAndSubmit, repeat, watch } from './kernels.ts';

const sift = defineKernel({
  name: 'sift',
  params: { x: input(u32), some: append(u32) },
  code: 'fn main(t: Thread) { if (x[t.index] == 3) { push(some, 7); } }',
});

const add = defineKernel({
  name: 'add',
  params: { x: input(u32), y: output(u32) },
  code: 'fn main() { y[0] = 0; for (var i = 0u; i < countOf(x); i++) { y[0] += x[i]; } }',
});

/** Each sets both words of `counts` to 0. */
const EMPTIERS = {
  'a write to each count': ({ counts }) => [0, 1].map((at) => counts.scalarAt(at).write(0)),
  'a write to their array': ({ counts }) => counts.write([0, 0]),
  'a kernel': ({ gpu, counts }) => gpu.launch(fill, { items: 2 }, { y: counts, word: 0 }),
  'an algorithm': ({ gpu, counts }) =>
    runCall(gpu, 'zero', {}, [], (call) =>
      call.launch(fill, { items: 2 }, { y: counts, word: 0 }, { overwrites: [counts] }),
    ),
};

/** A frame fills `list` and sifts that into `some`. Kernels of the user's take `list` on to `totals[1]`. */
async function openScene(open) {
  const reported = [];
  const gpu = await open({ onError: (error) => reported.push(error) });
  const [times, counts, totals] = [gpu.alloc(u32, 4), gpu.alloc(u32, 2), gpu.alloc(u32, 2)];
  const [list, some] = [0, 1].map((at) => gpu.alloc(u32, 5).take(counts.scalarAt(at)));
  const work = () => {
    gpu.launch(repeat, { items: 4 }, { times, list });
    gpu.launch(sift, { items: list }, { x: list, some });
    gpu.launch(add, { items: 1 }, { x: list, y: totals.scalarAt(0) });
    gpu.launch(copy, { items: 1 }, { x: totals.scalarAt(0), y: totals.scalarAt(1) });
  };
  const look = () =>
    Promise.all([list.read(), some.read(), totals.scalarAt(1).read()]).then(
      ([items, ...rest]) => [items.sort(), ...rest],
      (error) => (error.cause ?? error).payload,
    );
  return { gpu, reported, times, counts, list, some, work, look };
}

const [FITS, TOO_MANY] = [
  [1, 1, 1, 1],
  [0, 0, 9, 0],
];
const GOOD = [[0, 1, 2, 3], [7], 6];

function recorded(gpu, work) {
  const encoder = gpu.device.createCommandEncoder();
  const stream = gpu.record(encoder, () => work(encoder));
  gpu.device.queue.submit([encoder.finish()]);
  stream.submitted();
}

/** Each gives a function that runs one frame. */
const FRAME_MAKERS = {
  calls: (_, frame) => frame,
  recorded: (gpu, frame) => () => recorded(gpu, frame),
  graph(gpu, frame) {
    const graph = gpu.capture(frame);
    return () => graph.launch();
  },
};

export default cases({
  async 'however a list is emptied and its frame is run, an overflow is reported once, and the next frame is good'({
    open,
  }) {
    for (const [how, empty] of Object.entries(EMPTIERS)) {
      for (const [way, makeFrame] of Object.entries(FRAME_MAKERS)) {
        const scene = await openScene(open);
        const { gpu, times, reported, look } = scene;
        const frame = makeFrame(gpu, () => void [empty(scene), scene.work()]);
        for (const waits of [true, false]) {
          const what = `${how}, ${way}, ${waits ? 'waiting' : 'not waiting'}`;
          for (const counts of [FITS, TOO_MANY, TOO_MANY, FITS]) {
            times.write(counts);
            frame();
            if (waits) await gpu.synchronize();
          }
          equal(await look(), GOOD, what);
          const reports = reported.splice(0).map(({ raised, payload }) => [raised, payload]);
          equal(reports, Array(2).fill(['capacityExceeded', 9]), what);
          const seen = [TOO_MANY, FITS].map((counts) => [times.write(counts), frame(), look()][2]);
          equal(await Promise.all(seen), [9, GOOD], what);
          reported.length = 0;
        }
      }
    }
  },

  'a list recovers when the caller’s own command empties it, and a draw finds only that frame’s items': {
    // A debug level that waits for each launch submits later than an encoder.
    builds: ['none'],
    async run({ open }) {
      const { gpu, times, counts, list, work, look, reported } = await openScene(open);
      const drawn = [];
      for (const each of [FITS, TOO_MANY, FITS]) {
        times.write(each);
        recorded(gpu, (encoder) => [encoder.clearBuffer(counts.buffer), work()]);
        const [count] = new Uint32Array(await readRaw(gpu.device, counts.buffer));
        drawn.push(new Uint32Array(await readRaw(gpu.device, list.storage.buffer, 0, 4 * count)).sort());
        await gpu.synchronize();
      }
      equal([drawn, await look(), reported.length], [[GOOD[0], [2, 2, 2, 2, 2], GOOD[0]], GOOD, 1]);
    },
  },

  async 'a list whose count has been replaced is good, though nothing is pushed'({ open }) {
    for (const how of ['a write to each count', 'a write to their array', 'an algorithm']) {
      const scene = await openScene(open);
      scene.times.write(TOO_MANY);
      scene.work();
      EMPTIERS[how](scene);
      equal(await scene.list.read(), [], how);
    }
  },

  async 'a list that a failure left empty stays failed, and so does one that is not emptied'({ open }) {
    const { gpu, times, list, some, work, reported } = await openScene(open);
    const three = gpu.upload(u32, [3]);
    times.write(TOO_MANY);
    work();
    await rejects(gpu.launch(sift, { items: 1 }, { x: three, some }), 'dependency-failed');
    // The program has been told of the overflow by now, so a frame that goes on regardless is reported again.
    await gpu.synchronize();
    reported.length = 0;
    work();
    await gpu.synchronize();
    equal(
      reported.map(({ code }) => code),
      ['dependency-failed'],
    );
    await rejects(list.read(), 'dependency-failed');

    const [input, other] = [gpu.alloc(u32, 1), gpu.alloc(u32, 2).take(gpu.scalar(u32))];
    gpu.launch(broken, { items: 1 }, { y: input });
    gpu.launch(sift, { items: 1 }, { x: input, some: other });
    const error = await rejects(gpu.launch(sift, { items: 1 }, { x: three, some: other }), 'dependency-failed');
    ensure(error.cause.code === 'compile-failed', 'the cause is the first failure');
  },

  'a recorded frame writes its parameters once, though each call names the stream': {
    builds: ['none'],
    async run({ openDevice }) {
      const gpu = await openDevice();
      const y = gpu.alloc(u32, 24);
      const writes = watch(gpu.device.queue, 'writeBuffer');
      recordAndSubmit(gpu, (stream) => {
        for (let word = 0; word < 24; word += 2) {
          y.scalarAt(word).write(word, { stream });
          gpu.launch(fill, { items: 1 }, { y: y.scalarAt(word + 1), word: y.scalarAt(word) }, { stream });
        }
      });
      equal([await y.read(), writes.length], [Array.from({ length: 24 }, (_, at) => at & ~1), 1]);
    },
  },
});
