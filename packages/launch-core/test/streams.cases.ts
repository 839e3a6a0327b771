import { u32 } from '@gridlaunch/launch-core';
import { cases, ensure, equal, indices, randomWords, rejects, throws } from '@gridlaunch/testing';
import { append, broken, CREATORS, copy, fill, holding, relay, watch } from './kernels.ts';

const ONE = { items: 1 };

export default cases({
  async 'a stream that waits holds up no other, though they read one input and use scratch'({ open }) {
    const { gpu, release } = await holding(open);
    const [slow, x] = [gpu.stream(), gpu.upload(u32, [7])];
    const late = relay(x, { stream: slow, label: 'held' });
    equal(await relay(x).read(), [7]);
    await gpu.defaultStream.synchronize();
    let isDone = false;
    const all = gpu.synchronize().then(() => {
      isDone = true;
    });
    await gpu.defaultStream.synchronize();
    ensure(!isDone, 'the context waits for every stream');
    release();
    await all;
    equal(await late.read(), [7]);
    equal([gpu.defaultStream.id, slow.id, slow.mode], [0, 1, 'submit']);
  },

  async 'work on shared data keeps call order across streams'({ open }) {
    const { gpu, release } = await holding(open);
    const [first, second] = [gpu.stream(), gpu.stream()];
    const [x, y] = [gpu.upload(u32, [1]), gpu.alloc(u32, 1)];
    gpu.launch(copy, ONE, { x, y }, { stream: first, label: 'held' });
    x.write([5], { stream: second });
    gpu.launch(append, ONE, { y, digit: x.scalarAt(0) });
    gpu.launch(append, ONE, { y, digit: 2 }, { stream: first });
    const read = y.read({ stream: second });
    await gpu.stream().synchronize();
    release();
    equal(await read, [152]);
  },

  async 'random work on three streams gives what call order gives'({ gpu }) {
    const streams = [gpu.defaultStream, gpu.stream(), gpu.stream()];
    const model = [0, 0, 0, 0];
    const arrays = model.map(() => gpu.alloc(u32, 1));
    const [reads, expected] = [[], []];
    for (const word of randomWords(600)) {
      const [to, from, options] = [word & 3, (word >> 2) & 3, { stream: streams[((word >>> 4) & 255) % 3] }];
      const action = (word >>> 12) % 41;
      if (action < 10) {
        gpu.launch(append, ONE, { y: arrays[to], digit: from }, options);
        model[to] = (10 * model[to] + from) >>> 0;
      } else if (action < 20) {
        arrays[to].write([word], options);
        model[to] = word;
      } else if (action < 30) {
        const moved = relay(arrays[from], options);
        arrays[to].dispose();
        [arrays[to], model[to]] = [moved, model[from]];
      } else if (action < 40) {
        reads.push(arrays[to].read(options));
        expected.push([model[to]]);
      } else {
        await options.stream.flush();
      }
    }
    equal(await Promise.all(reads), expected);
  },

  async 'a failure crosses streams only with its data'({ gpu }) {
    const [stream, bad, good] = [gpu.stream(), gpu.alloc(u32, 1), gpu.alloc(u32, 1)];
    gpu.launch(broken, ONE, { y: bad }, { stream });
    gpu.launch(fill, ONE, { y: good, word: 3 }, { stream });
    await rejects(relay(bad).read(), 'dependency-failed', /broken/);
    equal(await good.read(), [3]);
  },

  async 'a launch whose signal is aborted in time does not run'({ gpu }) {
    const y = gpu.upload(u32, [1]);
    const controller = new AbortController();
    const handle = gpu.launch(append, ONE, { y, digit: 2 }, { signal: controller.signal });
    controller.abort('enough');
    equal((await rejects(handle, 'aborted')).cause, 'enough');
    y.clearError();
    equal(await y.read(), [1]);
    throws(() => gpu.launch(append, ONE, { y, digit: 2 }, { signal: controller }), 'invalid-argument', /AbortSignal/);
  },

  async 'prepare compiles what would run, and runs none of it'({ openDevice }) {
    const gpu = await openDevice();
    const y = gpu.upload(u32, [1]);
    const frame = () => {
      y.write([4]);
      gpu.launch(append, { items: gpu.scalar(u32, 1) }, { y, digit: 2 }, { stream: gpu.stream() });
      return relay(y);
    };
    await gpu.prepare(frame);
    equal([await y.read(), gpu.memory.used], [[1], 256]);
    const compiled = watch(gpu.device, ...CREATORS.slice(2));
    equal([await frame().read(), compiled], [[42], []]);
  },

  async 'prepare disposes and moves nothing of the caller’s'({ open }) {
    const gpu = await open();
    const [y, owned] = [gpu.upload(u32, [1]), gpu.upload(u32, [2])];
    const [counted, graph] = [y.take(gpu.scalar(u32, 1)), gpu.capture(() => relay(y))];
    const before = gpu.memory.used;
    await gpu.prepare(() => {
      graph.launch();
      for (const each of [y, counted, graph, gpu, gpu.upload(indices(9000))]) each.dispose();
      gpu.scope((scope) => void scope.own(owned));
    });
    graph.launch();
    const reads = [y, counted, counted.count, owned, graph.result].map((each) => each.read());
    equal([await Promise.all(reads), gpu.memory.used], [[[1], [1], 1, [2], [1]], before]);
  },

  async 'prepare reports a bad kernel itself, and spoils no data'({ gpu }) {
    const y = gpu.upload(u32, [1]);
    await rejects(
      gpu.prepare(() => gpu.launch(broken, ONE, { y })),
      'compile-failed',
      /missing/,
    );
    throws(() => gpu.prepare(() => y.read()), 'invalid-argument', /nothing can be read/);
    throws(() => gpu.prepare(async () => {}), 'invalid-argument', /async/);
    throws(() => gpu.prepare(), 'invalid-argument', /function/);
    equal(await y.read(), [1]);
  },

  'time spans the work of the stream that it is given': {
    needs: ['timestamp-query'],
    async run({ gpu }) {
      const [stream, y] = [gpu.stream(), gpu.alloc(u32, 1 << 16)];
      const work = () => gpu.launch(fill, { items: y.length }, { y, word: 1 }, { stream });
      ensure((await gpu.time(work, { stream })) > 0, 'the span is positive');
      await rejects(gpu.time(work), 'invalid-argument', /another stream/);
    },
  },
});
