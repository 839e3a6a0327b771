import { logEnabled, setLogSink, syncEnabled } from '@gridlaunch/debug-levels';
import { defineKernel, f32, inout, u32, vec, wgsl } from '@gridlaunch/launch-core';
import { sum } from '@gridlaunch/primitives';
import { ensure, equal, LEVELS, losingItsDevice, rejects, throws } from '@gridlaunch/testing';
import { append, broken, recordAndSubmit, watch } from '../../launch-core/test/kernels.ts';
import { atLevels, linesOf, matches } from './support.ts';

const ONE = { items: 1 };
const SYNCHRONIZED = ['sync', 'host-assertions', 'device-assertions'];

const staged = defineKernel({
  name: 'staged',
  params: { by: vec(f32, 2), y: inout(f32) },
  code: wgsl`
    var<workgroup> stage: array<f32>;
    fn main(t: Thread) {
      stage[t.local] = by.x * ${f32(0.5)};
      if (t.inRange) { y[t.index] = stage[t.local]; }
    }`,
});

/** The line of this file, as its stack has it, that called this. */
const here = () => [...new Error().stack.matchAll(/:(\d+):\d+\)?$/gm)][1][1];

export default [
  ...atLevels(LEVELS, {
    async 'a launch logs one line with all that it was given, if the level logs'({ open, log }) {
      const gpu = await open();
      const [y, stream] = [gpu.alloc(f32, 60), gpu.stream()];
      const config = { items: [10, 6], workgroupSize: [8, 4], workgroupMemory: { stage: 32 } };
      const options = { stream, label: 'two\nlines' };
      const [handle, line] = [gpu.launch(staged, config, { by: [3, -0], y }, options), here()];
      await handle;
      equal((await y.read())[59], 1.5);
      if (!logEnabled) return equal(log, []);
      matches(linesOf(log, 'launch'), [
        new RegExp(
          '^gridlaunch #\\d+ staged \\(two\\\\nlines\\): grid 2×2, workgroup size 8×4, items per thread 1, ' +
            'workgroup memory 128 B, arguments \\(by: \\[3, -0\\], y: f32\\[60\\], 0.5\\), stream 1, ' +
            `at .*log(\\.cases)?\\.[jt]s:${line}:\\d+$`,
        ),
      ]);
      equal(linesOf(log, 'finish').length, Number(syncEnabled));
    },

    async 'an algorithm logs its inner launches, and a graph each replay'({ open, log }) {
      const gpu = await open();
      const x = gpu.upload(new Uint32Array(20_000).fill(1));
      const [graph, line] = [gpu.capture((stream) => sum(x, { stream })), here()];
      equal(log, []);
      graph.launch();
      graph.launch();
      equal(await graph.result.read(), 20_000);
      const inner = (grid, items, type) =>
        new RegExp(`sum/reduceTiles: grid ${grid}, .* items per thread ${items}, .*\\(${type}\\[.*:${line}:\\d+$`);
      // The second launch adds up the tiles' totals, which have two words so that an overflow shows.
      const replay = [inner('\\d+', 16, 'u32'), inner(1, 4, 'vec2<u32>')];
      matches(linesOf(log, 'launch'), logEnabled ? [...replay, ...replay] : []);
    },

    async 'launches share a submission, unless the level synchronises'({ openDevice }) {
      const gpu = await openDevice();
      const y = gpu.alloc(u32, 1);
      await gpu.launch(append, ONE, { y, digit: 1 });
      const submissions = watch(gpu.device.queue, 'submit');
      await Promise.all([2, 3, 4].map((digit) => gpu.launch(append, ONE, { y, digit })));
      equal(submissions.length, syncEnabled ? 3 : 1);
      equal(await y.read(), [1234]);
    },
  }),

  ...atLevels(['log'], {
    async 'the sink can be replaced, and is given each launch'({ open }) {
      const gpu = await open();
      const entries = [];
      setLogSink((_, entry) => entries.push(entry));
      gpu.launch(append, ONE, { y: gpu.alloc(u32, 1), digit: 3 });
      await gpu.launch(append, { items: gpu.scalar(u32, 1) }, { y: gpu.alloc(u32, 1), digit: 7 });
      equal(
        entries.map(({ kind, launch }) => [kind, launch.kernel.name, launch.args.digit]),
        [
          ['launch', 'append', 3],
          ['launch', 'append', 7],
        ],
      );
      throws(() => setLogSink('stderr'), 'invalid-argument', /Pass a function/);
    },
  }),

  ...atLevels(SYNCHRONIZED, {
    async 'each launch finishes before the next is submitted, across streams'({ openDevice }) {
      const gpu = await openDevice();
      const [a, b, stream] = [gpu.alloc(u32, 1), gpu.alloc(u32, 1), gpu.stream()];
      await gpu.launch(append, ONE, { y: a, digit: 1 });
      const events = watch(gpu.device.queue, 'submit');
      setLogSink((_, { kind }) => events.push(kind));
      const launchBoth = (digit) => [
        gpu.launch(append, ONE, { y: a, digit }),
        gpu.launch(append, ONE, { y: b, digit }, { stream }),
      ];
      await Promise.all([2, 3].flatMap(launchBoth));
      equal(events.join(' '), Array(4).fill('launch submit finish').join(' '));
    },

    async 'a finish gives the time on the GPU, or says that it is the host’s'({ openDevice, log, gpu: { features } }) {
      for (const wanted of [[], ['timestamp-query']].filter((each) => each.every((name) => features.has(name)))) {
        const gpu = await openDevice({ features: wanted });
        await gpu.launch(append, { items: 100_000 }, { y: gpu.alloc(u32, 100_000), digit: 1 });
        const { line, milliseconds } = log.at(-1);
        const isTimed = wanted.length > 0;
        matches(
          [line],
          [isTimed ? /append took \d+\.\d{3} ms on the GPU$/ : /append took [\d.]+ ms by the host's clock/],
        );
        ensure(isTimed ? milliseconds > 0 : milliseconds === undefined, `${milliseconds} suits [${wanted}]`);
      }
    },

    'a lost device is pinned on the launch that had it': losingItsDevice(async ({ openDevice }) => {
      const gpu = await openDevice({ onError() {} });
      const y = gpu.alloc(u32, 1);
      const endings = [];
      let isDoomed = false;
      setLogSink((line, { kind, launch }) => {
        if (kind === 'finish') endings.push(line.replace(/^.*append |[\d.]+ ms.*/g, ''));
        if (kind === 'launch' && launch.args.digit === 2) isDoomed = true;
      });
      // The device goes while it has the second launch, and not before that is submitted.
      const { queue } = gpu.device;
      const submit = queue.submit.bind(queue);
      queue.submit = (commands) => {
        if (isDoomed) gpu.device.destroy();
        submit(commands);
      };
      const handles = [1, 2, 3].map((digit) => gpu.launch(append, ONE, { y, digit }));
      await handles[0];
      for (const handle of handles.slice(1)) await rejects(handle, 'device-lost');
      equal(endings, ['took ', 'failed with device-lost', 'did not run: device-lost']);
    }),

    async 'a launch that does not compile holds up no other'({ open }) {
      const gpu = await open();
      const [bad, y] = [gpu.alloc(u32, 1), gpu.alloc(u32, 1)];
      const failure = rejects(gpu.launch(broken, ONE, { y: bad }), 'compile-failed');
      gpu.launch(append, ONE, { y, digit: 5 });
      equal(await y.read(), [5]);
      await failure;
    },
  }),

  // The notice comes once in a process, so this needs a build in which no other case records.
  ...atLevels(['sync'], {
    async 'in the caller’s encoder it says once that it cannot synchronise'({ open, log }) {
      const gpu = await open();
      const y = gpu.alloc(u32, 1);
      for (const digits of [[1, 2], [3]]) {
        recordAndSubmit(gpu, (stream) => digits.map((digit) => gpu.launch(append, ONE, { y, digit }, { stream })));
      }
      equal(await y.read(), [123]);
      matches(linesOf(log, 'notice'), [/caller's encoder .* cannot be run one at a time/]);
      matches(linesOf(log, 'launch'), Array(3).fill(/stream \d \(recorded\)/));
    },
  }),
];
