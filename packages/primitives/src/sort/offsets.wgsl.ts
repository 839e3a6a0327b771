// Turns each pass's digit counts into the index at which each digit starts. One workgroup takes one pass.
import { type Context, defineKernel, inout, type Kernel, u32, wgsl } from '@gridlaunch/launch-core';
import { workgroupScanCode } from '../collectives/workgroup-scan.wgsl.ts';
import { countingFold } from '../operators/monoid.ts';
import { RADIX, stateLayoutCode } from './digits.wgsl.ts';

export function offsetsKernel(gpu: Context): Kernel {
  const threads = RADIX / 4;
  const code = wgsl`
    ${workgroupScanCode(gpu, threads, countingFold(u32).monoid)}
    ${stateLayoutCode()}

    fn main(t: Thread) {
      enter(t);
      let quad = (COUNTS_AT + t.workgroup * RADIX) / 4 + thread;
      let counts = load4(state, quad);
      let within = vec4(0, counts.x, counts.x + counts.y, counts.x + counts.y + counts.z);
      let scanned = workgroupScan(within.w + counts.w);
      store4(state, quad, scanned.before + within);
      if (scanned.total > 0 && any(counts == vec4(scanned.total))) { store4(state, t.workgroup, vec4(ONE_DIGIT)); }
    }`;
  return defineKernel({
    name: 'offsetDigits',
    params: { state: inout(u32) },
    code,
    defaults: { workgroupSize: threads },
  });
}
