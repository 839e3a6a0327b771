import { syncEnabled } from '@gridlaunch/debug-levels';
import { defineKernel, input, output, u8, u32 } from '@gridlaunch/launch-core';
import { runCall } from '@gridlaunch/launch-core/abi';
import { cases, ensure, equal, indices, rejects, throws } from '@gridlaunch/testing';
import { append, broken, CREATORS, copy, fill, plugin, recordAndSubmit, relay, watch } from './kernels.ts';

const ONE = { items: 1 };

export default cases({
  async 'a replay keeps plain values, and reads arrays and scalars afresh'({ gpu }) {
    const [y, digit] = [gpu.alloc(u32, 1), gpu.scalar(u32, 1)];
    const args = { y, digit: 9 };
    using graph = gpu.capture((stream) => {
      gpu.launch(append, ONE, { y, digit }, { stream });
      gpu.launch(append, ONE, args, { stream });
      return relay(y, { stream });
    });
    args.digit = 0;
    equal(await y.read(), [0], 'the data after the capture');
    const reads = [2, 3].map((value) => {
      digit.write(value);
      graph.launch();
      return graph.result.read();
    });
    y.write([5]);
    await graph.launch({ stream: gpu.stream(), label: 'again' });
    equal(await Promise.all([...reads, graph.result.read()]), [[29], [2939], [539]]);
  },

  async 'no replay creates a buffer, a bind group or a pipeline'({ openDevice }) {
    const gpu = await openDevice();
    const [y, items] = [gpu.upload(u32, [1]), gpu.scalar(u32, 1)];
    const graph = gpu.capture((stream) => {
      gpu.launch(append, { items }, { y, digit: 2 }, { stream });
      return relay(y, { stream });
    });
    // Launches that are submitted one by one each need a buffer to report through.
    const created = watch(gpu.device, ...CREATORS.filter((name) => !syncEnabled || name !== 'createBuffer'));
    await graph.launch();
    graph.launch();
    equal([await graph.result.read(), created], [[122], []]);
  },

  async 'captured writes of any size are replayed'({ gpu }) {
    for (const length of [1, 9000]) {
      const y = gpu.alloc(u32, length);
      const graph = gpu.capture((stream) => {
        y.write(indices(length), { stream });
        gpu.launch(append, { items: length }, { y, digit: 1 }, { stream });
      });
      graph.launch();
      graph.launch();
      equal(
        await y.read(),
        indices(length).map((index) => 10 * index + 1),
      );
    }
  },

  async 'a graph keeps its inputs, owns its results, and shares scratch between its calls'({ open }) {
    const gpu = await open();
    const graph = gpu.scope(() => {
      const x = gpu.upload(u32, [7]);
      gpu.capture((stream) => relay(x, { stream }));
      return gpu.capture((stream) => {
        const own = gpu.upload(u32, [8]);
        const moved = relay(own, { stream });
        own.dispose();
        return [moved, relay(x, { stream }), relay(x, { stream })];
      });
    });
    // An input, three results, and one block of scratch. The disposed upload's block serves a later call.
    equal(gpu.memory.used, 256 * (1 + 3 + 1));
    for (const word of [1, 2]) {
      await gpu.scope(() => relay(gpu.upload(u32, [word])).read());
      gpu.trim();
      graph.launch();
      equal(await Promise.all(graph.result.map((each) => each.read())), [[8], [7], [7]]);
    }
    const derived = relay(graph.result[0]);
    const last = graph.launch();
    graph.dispose();
    graph.dispose();
    await last;
    equal([await derived.read(), gpu.memory.used], [[8], 256]);
    throws(() => graph.launch(), 'invalid-argument', /graph has been disposed/);
    throws(() => graph.result[0].read(), 'invalid-argument', /disposed/);
  },

  async 'a graph replays into an encoder, and into another graph'({ gpu }) {
    const y = gpu.alloc(u32, 1);
    const inner = gpu.capture((stream) => gpu.launch(append, ONE, { y, digit: 1 }, { stream }) && relay(y, { stream }));
    const outer = gpu.capture((stream) => {
      inner.launch({ stream });
      gpu.launch(append, ONE, { y, digit: 2 }, { stream });
      inner.launch({ stream });
    });
    throws(() => inner.result.read(), 'invalid-argument', /not been launched/);
    recordAndSubmit(gpu, (stream) => outer.launch({ stream }));
    equal(await inner.result.read(), [121]);
    inner.dispose();
    outer.launch();
    equal(await y.read(), [121_121]);
  },

  async 'a graph that others launch may run first alone, or within any of them'({ gpu }) {
    for (const first of [0, 1, 2]) {
      const x = gpu.upload(u32, [7 + first]);
      const inner = gpu.capture(() => relay(x));
      const graphs = [inner, gpu.capture(() => inner.launch()), gpu.capture(() => inner.launch())];
      throws(() => inner.result.read(), 'invalid-argument', /not been launched/);
      throws(() => inner.result.write([1]), 'invalid-argument', /not been launched/);
      graphs[first]?.launch();
      equal(await inner.result.read(), [7 + first]);
    }
  },

  async 'a replay works out the count of a part again'({ gpu }) {
    const count = gpu.scalar(u32);
    const part = gpu.alloc(u32, 5).take(count).subarray(1, 4);
    using graph = gpu.capture(() => part.count);
    const reads = [3, 0, 9].map((live) => {
      count.write(live);
      graph.launch();
      return graph.result.read();
    });
    equal(await Promise.all(reads), [2, 0, 3]);
    throws(() => graph.result.write(1), 'invalid-argument', /worked out/);
  },

  async 'a failed replay says which call failed, and the next replay starts clean'({ gpu }) {
    const code = 'fn main() { if (x[0] == 0) { raise(zero); } y[0] = 12 / x[0]; }';
    const divide = defineKernel({
      name: 'divide',
      params: { x: input(u32), y: output(u32) },
      errors: { zero: null },
      code,
    });
    const x = gpu.alloc(u32, 1);
    const graph = gpu.capture((stream) => {
      const y = relay(x, { stream });
      gpu.launch(divide, ONE, { x, y }, { stream, label: 'inner' });
      return relay(y, { stream });
    });
    const results = [0, 4, 0, 6].map((word) => {
      x.write([word]);
      graph.launch();
      return word
        ? graph.result.read()
        : rejects(graph.result.read(), 'device-raised', /^divide \(inner\)/).then(() => 'raised');
    });
    equal(await Promise.all(results), ['raised', [3], 'raised', [2]]);
    await rejects(gpu.launch(broken, ONE, { y: x }), 'compile-failed');
    await rejects(graph.launch({ label: 'frame' }), 'dependency-failed', /^graph \(frame\)/);
  },

  async 'a kernel that does not compile fails its handle and every replay'({ gpu }) {
    const y = gpu.alloc(u32, 1);
    const graph = gpu.capture((stream) => gpu.launch(broken, ONE, { y }, { stream }));
    await rejects(graph.result, 'compile-failed');
    equal(await y.read(), [0]);
    for (let replay = 0; replay < 2; replay++) await rejects(graph.launch(), 'compile-failed', /^broken: .*missing/);
    await rejects(y.read(), 'compile-failed');
  },

  async 'plugins see each launch of each replay'({ open }) {
    const seen = [];
    const gpu = await open({
      plugins: [plugin({ onComplete: ({ call, stream }) => void seen.push(`${call.name} ${stream.id}`) })],
    });
    const [other, x] = [gpu.stream(), gpu.alloc(u32, 1)];
    const graph = gpu.capture((stream) => relay(x, { stream }));
    graph.launch();
    await graph.launch({ stream: other });
    equal(seen, ['relay 0', 'relay 0', 'relay 1', 'relay 1']);
  },

  async 'a replay does what calling the function again would'({ gpu }) {
    const [x, once] = [gpu.alloc(u32, 1), gpu.alloc(u32, 1)];
    const frame = () => {
      const made = [gpu.alloc(u32, 2), gpu.upload(u32, [3, 4]), gpu.upload(indices(9000)), gpu.scalar(u32, 5)];
      for (const y of made) gpu.launch(append, ONE, { y, digit: x.scalarAt(0) });
      return [...made, gpu.upload(u8, [1, 2, 3]), gpu.alloc(u32, 0)];
    };
    using graph = gpu.capture(() => {
      gpu.launch(append, ONE, { y: once, digit: 7 }, { stream: gpu.defaultStream });
      return frame();
    });
    throws(() => graph.result[0].read(), 'invalid-argument', /not been launched/);
    for (const digit of [1, 2, 3]) {
      x.write([digit]);
      graph.launch();
      const expected = [[digit, 0], [30 + digit, 4], indices(9000).with(0, digit), 50 + digit, [1, 2, 3], []];
      equal(await Promise.all(graph.result.map((each) => each.read())), expected);
    }
    equal(await once.read(), [7]);
  },

  async 'what a graph allocates starts each replay free of failures'({ gpu }) {
    const code = 'fn main() { if (word == 0) { raise(zero); } y[0] = word; }';
    const checked = defineKernel({
      name: 'checked',
      params: { word: u32, y: output(u32) },
      errors: { zero: null },
      code,
    });
    const word = gpu.scalar(u32);
    using graph = gpu.capture(() => {
      const y = gpu.alloc(u32, 1);
      gpu.launch(checked, ONE, { word, y });
      return relay(y);
    });
    const frames = [4, 0, 5].map((value) => {
      word.write(value);
      graph.launch();
      return graph.result.read().catch(({ code: found }) => found);
    });
    equal(await Promise.all(frames), [[4], 'device-raised', [5]]);
  },

  async 'a raise in a replay spoils only what depends on it, and is reported once'({ gpu, reported }) {
    const code = 'fn main() { if (word == 0) { raise(zero); } y[0] = word; }';
    const checked = defineKernel({
      name: 'checked',
      params: { word: u32, y: output(u32) },
      errors: { zero: null },
      code,
    });
    for (const launch of [
      (graph) => graph.launch(),
      (graph) => recordAndSubmit(gpu, (stream) => graph.launch({ stream })),
      (graph) => gpu.capture(() => graph.launch()).launch(),
    ]) {
      const [word, frames] = [gpu.scalar(u32), gpu.alloc(u32, 1)];
      const graph = gpu.capture(() => {
        const y = gpu.alloc(u32, 1);
        gpu.launch(checked, ONE, { word, y });
        gpu.launch(append, ONE, { y: frames, digit: 1 });
        return relay(relay(y));
      });
      for (const value of [0, 5]) {
        word.write(value);
        launch(graph);
        await gpu.synchronize();
      }
      const found = [await frames.read(), await graph.result.read(), reported.splice(0).map(({ raised }) => raised)];
      equal(found, [[11], [5], ['zero']]);
    }
  },

  async 'a random word is another at each replay'({ gpu }) {
    using graph = gpu.capture(() => runCall(gpu, 'draw', undefined, [], (call) => call.randomWord()));
    const words = [1, 2, 3, 4].map(() => graph.launch() && graph.result.read());
    ensure(new Set(await Promise.all(words)).size > 2, 'the words differ');
  },

  async 'misuse of a capture is refused, and leaks nothing'({ open }) {
    const gpu = await open();
    const [x, y] = [gpu.alloc(u32, 1), gpu.alloc(u32, 1)];
    const wrong = [
      [(stream) => relay(x, { stream }).read({ stream }), /nothing can be read/],
      [
        () => gpu.launch(copy, ONE, { x: relay(x), y }, { stream: gpu.defaultStream }),
        /not been launched.*leave stream out/,
      ],
      [() => x.read(), /nothing can be read/],
      [(stream) => stream.synchronize(), /runs nothing/],
      [(stream) => gpu.time(() => {}, { stream }), /Time the graph/],
      [async (stream) => relay(x, { stream }), /async/],
      [undefined, /function/],
    ];
    for (const [work, pattern] of wrong) throws(() => gpu.capture(work), 'invalid-argument', pattern);
    equal(gpu.memory.used, 512);
    const { result: stream } = gpu.capture((own) => own);
    throws(() => gpu.launch(fill, ONE, { y, word: 1 }, { stream }), 'invalid-argument', /capture has ended/);
  },
});
