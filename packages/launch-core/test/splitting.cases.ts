import '@gridlaunch/launch-core/cooperative';
import { cases, equal, indices } from '@gridlaunch/testing';
import { evaluate } from './kernels.ts';
import { randomKernel } from './random-kernels.ts';

function checkRandomKernels(withBarriers) {
  return async ({ gpu, isHardware }) => {
    // In 30 and 62, a loop changes a uniform variable beside a branch that differs by thread.
    for (const seed of [30, 62, ...indices(isHardware ? 30 : 5)]) {
      const { code, expected } = randomKernel(seed, withBarriers);
      const config = { items: 40, workgroupSize: 8, cooperative: true };
      equal(await evaluate(gpu, code, { length: 40, config }), expected, `${code}\nThe result of seed ${seed}`);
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

  'random control flow around syncs does what threads in lockstep do': checkRandomKernels(false),
  'random control flow around syncs and barriers does what threads in lockstep do': checkRandomKernels(true),
});
