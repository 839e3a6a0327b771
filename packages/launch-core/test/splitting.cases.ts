import '@gridlaunch/launch-core/cooperative';
import { cases, equal } from '@gridlaunch/testing';
import { evaluate } from './kernels.ts';
import { randomKernel } from './random-kernels.ts';

function checkRandomKernels(withBarriers) {
  return async ({ gpu, isHardware }) => {
    for (let seed = 1; seed <= (isHardware ? 40 : 6); seed++) {
      const { code, expected } = randomKernel(seed, withBarriers);
      const config = { items: 40, workgroupSize: 8, cooperative: true };
      equal(await evaluate(gpu, code, { length: 40, config }), expected, `${code}\nThe result of seed ${seed}`);
    }
  };
}

export default cases({
  'random control flow around syncs does what threads in lockstep do': checkRandomKernels(false),
  'random control flow around syncs and barriers does what threads in lockstep do': checkRandomKernels(true),
});
