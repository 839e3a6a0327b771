import { syncEnabled } from '@gridlaunch/debug-levels';
import '@gridlaunch/launch-core/cooperative';
import {
  atomic,
  defineKernel,
  deviceFn,
  f32,
  i32,
  inout,
  input,
  launchSlot,
  output,
  struct,
  u32,
  wgsl,
} from '@gridlaunch/launch-core';
import { cases, ensure, equal, indices, losingItsDevice, rejects, throws } from '@gridlaunch/testing';
import { append, broken, evaluate, latch, plugin, WAYS, watch } from './kernels.ts';

const together = (items, more = {}) => ({ items, cooperative: true, ...more });

/** Each round moves every item one place down, which is right only if the whole grid is in step. */
const rotate = defineKernel({
  name: 'rotate',
  params: { y: inout(u32), rounds: u32 },
  code: /* wgsl */ `fn main(t: Thread) {
    for (var round: u32 = 0; round < rounds; round++) {
      let next: u32 = y[(t.index + 1) % countOf(y)];
      gridSync();
      y[t.index] = next;
      gridSync();
    }
  }`,
});

/** Takes one step for each unit of `left[0]`, and counts them in `y`. */
const countDown = defineKernel({
  name: 'countDown',
  params: { left: inout(u32), y: inout(u32) },
  code: /* wgsl */ `fn main(t: Thread) {
    var turn: u32 = 0;
    while (left[turn] > 0) {
      y[t.index]++;
      if (t.index == 0) { left[1 - turn] = left[turn] - 1; }
      turn = 1 - turn;
      gridSync();
    }
  }`,
});

function startCountDown(gpu, steps, config = {}, options = {}) {
  const y = gpu.alloc(u32, 300);
  const handle = gpu.launch(countDown, together(300, config), { left: gpu.upload(u32, [steps, 0]), y }, options);
  return { y, handle };
}

const run = (gpu, code, length, more = {}) => evaluate(gpu, code, { length, config: together(length, more) });
const lineOf = ({ location }) => location.line;

export default cases({
  async 'the whole grid is in step, at any size'({ gpu, isHardware }) {
    for (const [length, workgroupSize] of [
      [0, 64],
      [1, 64],
      [1000, 7],
      [70_001, 1],
      [isHardware ? 5_000_001 : 100_001, 128],
    ]) {
      using y = gpu.upload(indices(length));
      gpu.launch(rotate, together(length, { workgroupSize }), { y, rounds: 3 });
      equal(
        await y.read(),
        indices(length).map((index) => (index + 3) % length),
        `${length} items`,
      );
    }
    const y = gpu.upload(indices(11 * 7 * 3));
    gpu.launch(rotate, together([11, 7, 3], { workgroupSize: [4, 2, 2] }), { y, rounds: 200 });
    equal(
      await y.read(),
      indices(231).map((index) => (index + 200) % 231),
    );
  },

  async 'locals of every type, hidden ones and private variables survive'({ gpu }) {
    const Pair = struct({ low: i32, high: f32 });
    const next = deviceFn({
      params: {},
      returns: u32,
      code: wgsl`${wgsl`fn bump() -> u32 { calls++; return calls; } var<private> calls: u32;`} bump()`,
    });
    const code = wgsl`
      const N = 2;
      struct Mixed { flags: vec2<bool>, grid: array<array<i32, N>, N + 1>, turn: mat2x3f }
      var<private> seed: u32 = 5;
      fn main(t: Thread) {
        const SCALE = 10u;
        const M = N * 2;
        let own: u32 = t.index + ${next}();
        var mixed: Mixed;
        var list: array<u32, M>;
        let pair: ${Pair} = ${Pair}(-i32(t.index), 0.5);
        let unneeded = 1.5;
        mixed.flags.y = true;
        mixed.grid[2][1] = -7;
        mixed.turn[1].z = 2 * unneeded;
        list[3] = 100;
        seed += t.index;
        {
          var own: u32 = 1000;
          gridSync();
          own += 1000;
          gridSync();
          y[t.index] = own;
        }
        y[t.index] += SCALE * own + seed + list[3] + ${next}() + u32(mixed.flags.y) - u32(mixed.flags.x)
          + u32(mixed.grid[2][1] + pair.low + i32(mixed.turn[1].z * pair.high * 2));
      }`;
    equal(
      await run(gpu, code, 300),
      indices(300).map((index) => 2000 + 10 * (index + 1) + 5 + 100 + 2 + 1 - 7 + 3),
    );
  },

  'f16 survives': {
    needs: ['shader-f16'],
    async run({ gpu }) {
      const code =
        'fn main(t: Thread) { let h: vec3h = vec3(f16(t.index) / 2); gridSync(); y[t.index] = u32(4 * h.z); }';
      equal(await run(gpu, code, 3), [0, 2, 4]);
    },
  },

  async 'workgroup memory survives, and saved values may still guard barriers'({ gpu }) {
    const kernel = defineKernel({
      name: 'sums',
      params: { x: input(u32), total: atomic(u32), y: output(u32), goal: u32 },
      code: /* wgsl */ `
        struct Notes { rounds: atomic<u32>, spare: array<vec2u, 3> }
        var<workgroup> tile: array<u32>;
        var<workgroup> sums: array<u32>;
        var<workgroup> notes: Notes;
        fn fold(width: u32, local: u32) {
          for (var step = width; step > 0; step /= 2) {
            workgroupBarrier();
            if (local < step) { sums[local] += sums[local + step]; }
          }
        }
        fn main(t: Thread) {
          let half: u32 = t.workgroupSize.x / 2;
          tile[t.local] = select(0, x[min(t.index, countOf(x) - 1)], t.inRange);
          notes.spare[2].y = 9;
          gridSync();
          loop {
            sums[t.local] = tile[countOf(tile) - 1 - t.local];
            fold(half, t.local);
            if (t.local == 0) { atomicAdd(&total[0], sums[0]); atomicAdd(&notes.rounds, 1); }
            gridSync();
            let isDone: bool = atomicLoad(&total[0]) >= goal;
            gridSync();
            if (isDone) { break; }
          }
          workgroupBarrier();
          if (t.inRange) { y[t.index] = 100 * atomicLoad(&notes.rounds) + notes.spare[2].y; }
        }`,
    });
    const [total, y] = [gpu.scalar(u32), gpu.alloc(u32, 100)];
    const config = together(100, { workgroupSize: 32, workgroupMemory: { tile: 32, sums: 32 } });
    gpu.launch(kernel, config, { x: gpu.upload(indices(100)), total, y, goal: 4950 * 3 - 1 });
    equal([await total.read(), await y.read()], [4950 * 3, new Uint32Array(100).fill(309)]);
  },

  async 'a loop that ends by its data takes many steps for each read-back'({ openDevice }) {
    const gpu = await openDevice();
    for (const steps of [0, 1, 31, 32, 33])
      equal(await startCountDown(gpu, steps).y.read(), new Uint32Array(300).fill(steps));
    const submissions = watch(gpu.device.queue, 'submit');
    const { y } = startCountDown(gpu, 1000);
    gpu.launch(append, { items: 300 }, { y, digit: 7 });
    equal(await y.read(), new Uint32Array(300).fill(10_007));
    // Where each step is submitted alone, a round may still run on past the loop's end.
    ensure(
      submissions.length <= (syncEnabled ? 1000 + 1024 : 1000 / 32) + 6,
      `${submissions.length} submissions are few`,
    );
  },

  async 'the step limit is exact, and names the sync'({ gpu }) {
    for (const maxSteps of [0, 5, 300]) {
      await startCountDown(gpu, maxSteps, { maxSteps }).handle;
      const { y } = startCountDown(gpu, maxSteps + 1, { maxSteps });
      equal(
        lineOf(
          await rejects(
            y.read(),
            'invalid-config',
            new RegExp(`^countDown: .* after ${maxSteps} steps. Raise maxSteps`),
          ),
        ),
        7,
      );
    }
  },

  // With a wait after each step, this would take minutes.
  'a loop without end meets the default step limit': {
    builds: ['none'],
    run: ({ gpu }) =>
      rejects(
        run(gpu, 'fn main() { loop { gridSync(); if (y[0] == 1) { break; } } }', 1, { workgroupSize: 1 }),
        'invalid-config',
        /100000 steps/,
      ),
  },

  async 'a running loop holds up only its own stream, and can be aborted'({ open }) {
    const started = latch();
    const gpu = await open({ plugins: [plugin({ onComplete: started.open })] });
    const controller = new AbortController();
    const { y, handle } = startCountDown(
      gpu,
      2 ** 31,
      { maxSteps: 2 ** 31 },
      { stream: gpu.stream(), signal: controller.signal },
    );
    await started.opened;
    equal(await run(gpu, 'fn main(t: Thread) { let i: u32 = t.index; gridSync(); y[i] = i; }', 300), indices(300));
    controller.abort();
    equal(await rejects(y.read(), 'aborted'), await rejects(handle, 'aborted'));
  },

  async 'in a graph or an encoder, counted loops need no bound, and others do'({ gpu }) {
    const stages = defineKernel({
      name: 'stages',
      params: { y: inout(u32) },
      code: /* wgsl */ `fn main(t: Thread) {
        let n: u32 = countOf(y);
        for (var size: u32 = 2; size <= n; size <<= 1) {
          for (var gap: i32 = i32(size / 2); gap > 0; gap = gap / 2) { y[t.index]++; gridSync(); }
        }
      }`,
    });
    for (const [way, submit] of Object.entries(WAYS)) {
      const [y, counts] = [gpu.upload(indices(500)), gpu.alloc(u32, 64)];
      await submit(gpu, (stream) => gpu.launch(rotate, together(500), { y, rounds: 150 }, { stream }));
      await submit(gpu, (stream) => gpu.launch(stages, together(64), { y: counts }, { stream }));
      equal(
        [await y.read(), await counts.read()],
        [indices(500).map((index) => (index + 150) % 500), new Uint32Array(64).fill(21)],
        way,
      );

      const left = gpu.upload(u32, [9, 0]);
      const bounded = (maxSteps) =>
        submit(gpu, (stream) => gpu.launch(countDown, together(64, { maxSteps }), { left, y: counts }, { stream }));
      await bounded(20);
      equal(await counts.read(), new Uint32Array(64).fill(30), way);
      left.write([9, 0]);
      await rejects(bounded(8), 'invalid-config', /after 8 steps/);
    }
    const unbounded = (stream) => startCountDown(gpu, 1, {}, { stream });
    equal(lineOf(throws(() => gpu.capture(unbounded), 'invalid-config', /needs a bound.*maxSteps/)), 7);
    const stream = gpu.record(gpu.device.createCommandEncoder());
    throws(() => unbounded(stream), 'invalid-config', /needs a bound/);
    stream.discard();
    await gpu.prepare(unbounded);
  },

  async 'each replay of a graph runs its loop as far as the data says'({ gpu }) {
    const [left, y] = [gpu.alloc(u32, 2), gpu.alloc(u32, 5)];
    const graph = gpu.capture((stream) =>
      gpu.launch(countDown, together(5, { maxSteps: 10 }), { left, y }, { stream }),
    );
    const reads = [3, 10, 0, 1].map((steps) => left.write([steps, 0]) && graph.launch() && y.scalarAt(4).read());
    equal(await Promise.all(reads), [3, 13, 13, 14]);
  },

  async 'a sync that only part of the grid reaches is an error at its line'({ gpu }) {
    const partial = [
      'if (t.index == 70) { return; }\n gridSync();',
      'if (t.workgroup == 1) {\n gridSync(); }',
      '\nif (t.local < 3) { gridSync(); } else {\n gridSync(); }',
      'for (var i: u32 = 0; i < t.index; i++) {\n gridSync(); }',
      'loop {\n gridSync(); if (y[0] + t.index > 99) { break; } }',
      'switch (t.index / 99) { case 0: {\n gridSync(); } default: {} }',
    ];
    for (const body of partial) {
      for (const barrier of ['', 'workgroupBarrier();']) {
        const result = run(gpu, `fn main(t: Thread) { ${body} ${barrier} y[t.index] = 1; }`, 128, {
          workgroupSize: 32,
        });
        equal(lineOf(await rejects(result, 'device-raised', /only part of the grid reached/)), 2, body + barrier);
      }
    }
  },

  async 'a sync where the kernel cannot be split is an error at its line'({ gpu }) {
    const refused = [
      ['fn wait() {\n gridSync(); } fn main() { wait(); }', /cannot be split/],
      ['fn main() { loop { continuing {\n gridSync(); break if true; } } }', /cannot be split/],
      ['fn main() { for (; false;\n gridSync()) {} }', /cannot be split/],
      ['fn main() {\n gridSync(1); }', /cannot be split/],
      [
        'fn main(t: Thread) {\n let i = t.index; gridSync(); y[i] = 1; }',
        /i lives across a gridSync\(\), but has no declared type/,
      ],
      ['fn main() {\n for (var i = 0; i < 2; i++) { gridSync(); } }', /i lives across/],
      [
        'fn main() { var a: u32;\n let p: ptr<function, u32> = &a; gridSync(); *p = 1; }',
        /p lives across.*cannot be saved/,
      ],
      ['fn main() { gridSync();\n if true y[0] = 1; }', /expected '\{'/],
    ];
    for (const [code, pattern] of refused)
      equal(lineOf(throws(() => run(gpu, code, 1), 'compile-failed', pattern)), 2, code);
    equal(lineOf(throws(() => evaluate(gpu, 'fn main() {\n gridSync(); }'), 'invalid-config', /cooperative: true/)), 2);
    const { location } = await rejects(
      run(gpu, 'fn main() { gridSync();\n y[0] = missing; }', 1),
      'compile-failed',
      /missing/,
    );
    equal([location.line, location.column], [2, 9]);
    equal(await run(gpu, 'fn unused() { gridSync(); } fn main() { /* gridSync(); */ y[0] = 4; }', 1), [4]);
  },

  async 'impossible cooperative configurations'({ gpu }) {
    const launch = (config, more) => () => gpu.launch(rotate, config, { y: gpu.alloc(u32, 1), rounds: 1, ...more });
    throws(launch(together(gpu.scalar(u32, 1))), 'invalid-config', /fillDevice/);
    throws(launch({ items: 1, cooperative: 1 }), 'invalid-config', /cooperative is 1/);
    throws(launch({ items: 1, maxSteps: 5 }), 'invalid-config', /only with cooperative/);
    throws(launch(together(1, { maxSteps: -1 })), 'invalid-config', /maxSteps is -1/);
    throws(launch(together(2 ** 30)), 'unsupported', /lives across gridSync\(\) takes \d+ bytes/);
    throws(launch(together(1), { gl_syncTurn: 1 }), 'invalid-argument', /"gl_syncTurn"/);
  },

  async 'a raise or a failed input ends a loop that would not end'({ gpu }) {
    const code =
      'fn main(t: Thread) { for (var i: u32 = 0; y[0] == 0; i++) { gridSync(); if (i == 40 && t.index == 2) { raise(late, i); } } }';
    const config = together(64, { maxSteps: 2 ** 31 });
    equal(
      (await rejects(evaluate(gpu, code, { config, errors: { late: u32 } }), 'device-raised', /thread 2 raised late/))
        .payload,
      40,
    );
    const left = gpu.upload(u32, [2 ** 31, 0]);
    gpu.launch(broken, { items: 1 }, { y: left });
    await rejects(gpu.launch(countDown, config, { left, y: gpu.alloc(u32, 64) }), 'dependency-failed');
  },

  async 'values and launch slots are taken once, for the whole launch'({ gpu }) {
    const kernel = defineKernel({
      name: 'once',
      params: { y: inout(u32), first: u32, child: launchSlot() },
      code: 'fn main() { y[0] = 9; deviceLaunch(child, 4); gridSync(); y[1] = first; }',
    });
    const [y, child] = [gpu.upload(u32, [1, 0]), gpu.launchSlot()];
    gpu.launch(kernel, together(1), { y, first: y.scalarAt(0), child });
    equal([await y.read(), await child.read()], [[9, 1], 4]);
  },

  'device loss ends a loop': losingItsDevice(async ({ openDevice }) => {
    const started = latch();
    const gpu = await openDevice({ plugins: [plugin({ onComplete: started.open })] });
    const result = rejects(startCountDown(gpu, 2 ** 31, { maxSteps: 2 ** 31 }).handle, 'device-lost');
    await started.opened;
    gpu.device.destroy();
    await result;
  }),
});
