import { deviceAssertionsEnabled } from '@gridlaunch/debug-levels';
import { ABI_VERSION, createContext, defineKernel, GridlaunchError, output, u32 } from '@gridlaunch/launch-core';
import { runCall } from '@gridlaunch/launch-core/abi';
import { cases, ensure, equal, rejects, throws } from '@gridlaunch/testing';
import { append, copy, evaluate, fill, latch, plugin, relay } from './kernels.ts';

const ONE = { items: 1 };

export default cases({
  async 'hooks see every call and launch, in order'({ open }) {
    const events = [];
    const records = [];
    const hooks = {
      onCall: ({ name }, options) => void events.push(`call ${name} ${JSON.stringify(options)}`),
      onScratch: (_, words) => void events.push(`scratch ${words.length}`),
      transformSource: ({ module }) => void events.push(`source ${module.kernelName}`),
      beforeSubmit: (launch) => void events.push(`submit ${records.push(launch) - 1}`),
      onComplete: (launch, { error }) => void events.push(`complete ${records.indexOf(launch)} ${error}`),
    };
    const gpu = await open({ plugins: [plugin(hooks), plugin({ onCall: () => events.push('a namesake') })] });
    const x = gpu.upload(u32, [7]);
    const preconditions = [{ kind: 'odd', operands: { x } }];
    equal(await relay(x, { label: 'hop' }, { itemsPerThread: 4, preconditions }).read(), [7]);
    equal(events, [
      'call upload undefined',
      'call relay {"label":"hop"}',
      'scratch 1',
      'scratch 1',
      'source copy',
      'call read undefined',
      'submit 0',
      'submit 1',
      'complete 0 undefined',
      'complete 1 undefined',
    ]);
    const [first] = records;
    equal(
      [
        first.abiVersion,
        first.kernel,
        first.config,
        first.workgroups,
        first.args.x,
        first.stream,
        first.itemsPerThread,
        first.preconditions,
      ],
      [ABI_VERSION, copy, ONE, [1, 1, 1], x, gpu.defaultStream, 4, preconditions],
    );
    equal([first.call.name, first.call.label, first.call.context], ['relay', 'hop', gpu]);
  },

  async 'onCall sees raw options, and may refuse or replace them'({ open }) {
    const onCall = (call, options) => {
      if (options?.old) throw new GridlaunchError(call, 'removed-flag', 'old is gone.', 'Leave it out.');
      return options?.tolerated ? {} : undefined;
    };
    const gpu = await open({ plugins: [plugin({ onCall })] });
    const y = gpu.alloc(u32, 1);
    throws(() => gpu.launch(append, ONE, { y, digit: 1 }, { old: true }), 'removed-flag', /^append: old is gone/);
    gpu.launch(append, ONE, { y, digit: 2 }, { tolerated: true });
    equal(await y.read(), [2]);
  },

  async 'a plugin lowers probes into a binding of its own, which each launch gets afresh'({ open }) {
    const seen = [];
    const gpu = await open({
      plugins: [
        plugin({
          lowerProbe: ({ name, args, location }) =>
            name === 'assert' ? `note(${args[0]}, ${location.line})` : undefined,
          transformSource: () => ({
            append: 'fn note(holds: bool, line: u32) { if (!holds) { atomicAdd(&failures[line], 1); } }',
            bindings: [{ name: 'failures', type: 'array<atomic<u32>>', byteLength: 16 }],
          }),
          onComplete: (_, { bindings }) => void seen.push(new Uint32Array(bindings.failures)),
        }),
      ],
    });
    const code =
      'fn small(i: u32) -> bool { return i < 2; }\nfn main(t: Thread) { printf("%u", t.index);\nassert(small(t.index + y[0]), "too large"); }';
    const results = [5, 3].map((length) => evaluate(gpu, code, { length }));
    // The debug level's plugin comes first, and so takes the probes if it wants them.
    await Promise.all(
      results.map((result) => (deviceAssertionsEnabled ? rejects(result, 'assertion-failed') : result)),
    );
    equal(
      seen,
      [3, 1].map((failures) => [0, 0, 0, deviceAssertionsEnabled ? 0 : failures]),
    );
  },

  async 'plugins guard indices one inside the other, and each ends the threads with its own code'({ open }) {
    const shifting = (name, around, word) =>
      plugin(
        {
          guardIndex: ({ array, length }) => (array === 'y' ? [`(`, `${around}) % ${length}`] : undefined),
          transformSource: () => ({
            epilogue: `${name}[gl_thread] = ${word};`,
            bindings: [{ name, type: 'array<u32>', byteLength: 8 }],
          }),
          onComplete: (_, { bindings, dispatched }) => void seen.push([dispatched, new Uint32Array(bindings[name])]),
        },
        name,
      );
    const seen = [];
    const gpu = await open({ plugins: [shifting('inner', '+ 1', 7), shifting('outer', '* 2', 8)] });
    const code = 'fn main(t: Thread) { if (t.index == 1) { return; } y[1] = 5; }';
    equal(await evaluate(gpu, code, { length: 5, config: { items: 2 } }), [0, 0, 0, 0, 5]);
    equal(seen, [
      [true, [7, 7]],
      [true, [8, 8]],
    ]);
  },

  async 'inspect shows a call its data in order, and a check that throws fails the call'({ gpu }) {
    const seen = [];
    const [y, cause] = [gpu.alloc(u32, 1), new Error('too large')];
    const inspected = () =>
      runCall(y, 'inspected', undefined, [], (call) => {
        call.inspect(y, ([word]) => {
          if (seen.push(word) > 2) throw cause;
        });
        call.launch(append, ONE, { y, digit: 1 });
      });
    inspected();
    inspected();
    equal([await y.read(), seen], [[11], [0, 1]]);
    inspected();
    equal((await rejects(y.read(), 'assertion-failed', /^inspected: too large/)).cause, cause);
  },

  async 'edits of the source keep the author’s positions'({ open }) {
    const places = [];
    const transformSource = ({ code, locate }) => {
      const start = code.indexOf('4711');
      places.push(locate(start).column);
      return { edits: [{ start, end: start + 4, text: '(\n\n40 + 2)' }] };
    };
    const gpu = await open({ plugins: [plugin({ transformSource })] });
    equal(await evaluate(gpu, 'fn main() { y[0] = 4711; }'), [42]);
    const { location } = await rejects(evaluate(gpu, 'fn main() { y[0] = 4711 + nope; }'), 'compile-failed');
    equal([places, location.line, location.column], [[20, 20], 1, 27]);
  },

  async 'beforeSubmit holds back its launch and later ones, while earlier ones finish'({ open }) {
    const { opened: held, open: release } = latch();
    const completed = [];
    const hooks = {
      beforeSubmit: ({ args }) => (args.digit === 2 ? held : undefined),
      onComplete: ({ args }) => void completed.push(args.digit),
    };
    const gpu = await open({ plugins: [plugin(hooks)] });
    const y = gpu.alloc(u32, 1);
    const [first] = [1, 2, 3].map((digit) => gpu.launch(append, ONE, { y, digit }));
    await first;
    equal(completed, [1]);
    release();
    equal(await y.read(), [123]);
  },

  async 'a hook that throws fails its launch, and no other'({ open }) {
    const cause = new Error('a slip');
    const slip = (name) => {
      if (name === 'fill') throw cause;
    };
    for (const [hooks, code] of [
      [{ transformSource: ({ module }) => slip(module.kernelName) }, 'compile-failed'],
      [{ beforeSubmit: ({ kernel }) => slip(kernel.name) }, 'assertion-failed'],
      [{ beforeSubmit: async ({ kernel }) => slip(kernel.name) }, 'assertion-failed'],
      [{ onComplete: ({ kernel }) => slip(kernel.name) }, 'assertion-failed'],
    ]) {
      const gpu = await open({ plugins: [plugin(hooks)] });
      const [bad, y] = [gpu.alloc(u32, 1), gpu.alloc(u32, 1)];
      gpu.launch(append, ONE, { y, digit: 1 });
      gpu.launch(fill, ONE, { y: bad, word: 1 });
      gpu.launch(append, ONE, { y, digit: 2 });
      equal((await rejects(bad.read(), code, /^fill: the plugin spy threw: a slip/)).cause, cause);
      equal(await y.read(), [12]);
    }
  },

  async 'a gate skips a launch on the device'({ gpu }) {
    const [gate, y] = [gpu.scalar(u32), gpu.alloc(u32, 1)];
    const code = 'fn main(t: Thread) { workgroupBarrier(); if (t.inRange) { y[0] = 10 * y[0] + digit; } }';
    const meeting = defineKernel({ name: 'meeting', params: { y: output(u32), digit: u32 }, code });
    runCall(gpu, 'gated', undefined, [], (call) => {
      for (const [digit, word] of [
        [1, 0],
        [2, 9],
        [3, 0],
      ]) {
        call.launch(fill, ONE, { y: gate, word });
        for (const kernel of [append, meeting]) call.launch(kernel, ONE, { y, digit }, { gate });
      }
    });
    equal(await y.read(), [1133]);
  },

  async 'an algorithm fails as one, under its own name'({ open, reported }) {
    const launched = [];
    const gpu = await open({ plugins: [plugin({ beforeSubmit: (launch) => void launched.push(launch) })] });
    const x = gpu.upload(u32, [7]);
    throws(() => relay(x, { fail: 'host' }), 'invalid-config', /^relay: items is -1/);
    await gpu.synchronize();
    equal([launched, gpu.memory.used], [[], 256]);
    const y = relay(x, { fail: 'device' });
    await gpu.synchronize();
    equal(reported.splice(0), [await rejects(y.read(), 'compile-failed', /^relay: .*missing/)]);
    const late = runCall(gpu, 'late', undefined, [], (call) => () => call.launch(copy, ONE, { x, y }));
    throws(late, 'invalid-argument', /already returned/);
  },

  async 'plugins that cannot work together are refused'({ gpu: { device } }) {
    const open = (...plugins) => createContext({ device, plugins });
    const error = await rejects(open({ name: 'old', abiVersion: ABI_VERSION + 1 }), 'abi-mismatch');
    ensure(error.message.includes(`ABI ${ABI_VERSION + 1}`), 'the versions are named');
    await rejects(open(plugin({ variant: 'log' }), plugin({ variant: 'sync' })), 'abi-mismatch', /"log" and as "sync"/);
    await rejects(open({ abiVersion: ABI_VERSION }), 'invalid-argument', /no name/);
    await rejects(open(plugin({ onCall: true })), 'invalid-argument', /onCall of spy/);
  },
});
