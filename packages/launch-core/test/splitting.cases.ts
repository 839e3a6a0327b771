import '@gridlaunch/launch-core/cooperative';
import { array, defineKernel, f64, i64, inout, struct, u32, wgsl } from '@gridlaunch/launch-core';
import { cases, equal, indices } from '@gridlaunch/testing';
import { evaluate } from './kernels.ts';
import { codeOf, interpret, randomProgram, THREADS, WORKGROUP_SIZE } from './random-kernels.ts';

const together = (items, workgroupSize = items) => ({ items, workgroupSize, cooperative: true });

function checkRandomPrograms(kind) {
  return async ({ gpu, isHardware }) => {
    for (const number of indices(isHardware ? 40 : 4)) {
      const program = randomProgram(number, kind);
      const code = codeOf(program);
      const kernel = defineKernel({ name: 'random', params: { y: inout(u32), seed: u32 }, code });
      for (const seed of indices(6)) {
        using y = gpu.alloc(u32, THREADS);
        gpu.launch(kernel, together(THREADS, WORKGROUP_SIZE), { y, seed });
        const result = await y.read().catch((error) => (error.raised === 'gridSync' ? 'parted' : error.message));
        equal(result, interpret(program, seed), `The result of program ${number} for the seed ${seed}`);
      }
    }
  };
}

export default cases({
  async 'a saved variable is kept once for its workgroup only if it is the same throughout'({ gpu }) {
    const code = /* wgsl */ `
      var<private> own: u32;
      fn twice(x: u32) -> u32 { return 2 * x; }
      fn mine() -> u32 { return own; }
      fn indirectly() -> u32 { return mine(); }
      fn bump(p: ptr<function, u32>) { *p += own; }
      fn main(t: Thread) {
        own = t.index;
        var rounds: u32 = twice(t.workgroupSize.x) / 4;
        let called: u32 = indirectly();
        var pointed: u32;
        bump(&pointed);
        var branched: u32;
        if (t.index == 1) { branched = 1; }
        var counted: u32;
        loop { if (counted >= t.index) { break; } counted++; }
        var switched: u32;
        switch (rounds) { default: { if (t.index != 2) { break; } switched = 1; } }
        gridSync();
        for (var i = 0u; i < rounds; i++) { workgroupBarrier(); }
        rounds += t.index;
        gridSync();
        y[t.index] = rounds + 10 * called + 100 * pointed + 1000 * branched + 10000 * counted + 100000 * switched;
      }`;
    const config = { items: 4, workgroupSize: 4, cooperative: true };
    equal(await evaluate(gpu, code, { length: 4, config }), [2, 11_113, 120_224, 30_335]);
  },

  async 'threads may part ways beside a barrier, as long as they meet at the next sync'({ gpu }) {
    const skip = 'if (t.index % 2 == 0) { continue; }';
    for (const [body, expected] of [
      [
        `workgroupBarrier(); for (var i: u32 = 0; i < 2; i++) { gridSync(); ${skip} y[t.index] += 10; }`,
        [0, 20, 0, 20],
      ],
      [
        `for (var i: u32 = 0; i < 2; i++) { gridSync(); workgroupBarrier(); ${skip} y[t.index] += 10; }`,
        [0, 20, 0, 20],
      ],
      [
        `for (var i: u32 = 0; i < 2; i++) { gridSync(); y[t.index]++; if (i + t.index > 2) { break; } if (i == 0) { continue; } } workgroupBarrier();`,
        'parted',
      ],
      [
        `for (var i: u32 = 0; i < 2; i++) { gridSync(); if (i * t.index > 1) { break; } y[t.index]++; } workgroupBarrier();`,
        [2, 2, 1, 1],
      ],
      ['if (t.index > 1) { if (y[0] == 9) { gridSync(); } y[t.index] = 1; } workgroupBarrier();', [0, 0, 1, 1]],
      [
        `var n: u32; for (var i: u32 = 0; i < 2; i++) { gridSync(); ${skip} n++; } y[t.index] = after(n);`,
        [0, 2, 0, 2],
      ],
      [
        'var n: u32; loop { gridSync(); if (y[0] + n > 2) { break; } n++; } for (var k = 0u; k < n; k++) { y[t.index] += after(t.index); }',
        [0, 3, 6, 9],
      ],
      [
        'for (var i: u32 = 0; i < 2; i++) { for (var k = 0; k < 2; k++) { if (y[0] == 9) { return; } } y[t.index] += after(t.index); gridSync(); }',
        [0, 2, 4, 6],
      ],
    ]) {
      const code = `fn after(x: u32) -> u32 { workgroupBarrier(); return x; } fn main(t: Thread) { ${body} }`;
      const result = evaluate(gpu, code, { length: 4, config: together(4) });
      equal(await result.catch((error) => (error.raised === 'gridSync' ? 'parted' : error.message)), expected, body);
    }
  },

  async '64-bit numbers are still numbers after a sync, also within structs and as counters'({ gpu }) {
    const Row = struct({ type: i64, 'unit price': array(f64, 2) });
    const code = wgsl`fn main(t: Thread) {
      const STEP: f64 = 0.1;
      let start: i64 = i64(t.index) - 5000000000;
      var row: ${Row};
      for (var i: u64 = 4294967295; i < 4294967298; i++) {
        row.type += start;
        gridSync();
        switch (u32(i % 2)) { case 0: { workgroupBarrier(); gridSync(); } default: {} }
        if (row.type % 2 == 0) { continue; }
        row["unit price"][1] += STEP;
      }
      y[t.index] = f64(row.type) + row["unit price"][1];
    }`;
    const result = await evaluate(gpu, code, { type: f64, length: 2, config: together(2) });
    equal(result, [-15_000_000_000, -14_999_999_997 + 0.2]);
  },

  async 'a loop runs to its end where its header does not tell how long that is'({ gpu }) {
    for (const [header, rest, rounds] of [
      ['var i: Real = 3; i > 1; i = i / 2', '', 2],
      ['var i: u32 = 0; i < 2; i++', 'if (y[0] == 2) { (i)--; }', 3],
      ['var i: u32 = 0; i < 2; i++', 'if (y[0] == 2) { *&(i) = 0; }', 3],
      ['var i: u32 = 1; i > 0; i -= 2', 'if (y[0] == 4) { break; }', 4],
    ]) {
      const code = `alias Real = f32; fn main() { for (${header}) { y[0]++; gridSync(); ${rest} } }`;
      equal(await evaluate(gpu, code, { config: together(1) }), [rounds], code);
    }
  },

  'random control flow around syncs does what an interpreter does': checkRandomPrograms({}),
  'so does random control flow around syncs and barriers': checkRandomPrograms({ barriers: true }),
  'threads that part at random fail the launch exactly when they reach different syncs': checkRandomPrograms({
    unruly: true,
  }),
});
