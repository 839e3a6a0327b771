// Merge path (Green, McColl and Bader, 2012): a search along a diagonal tells where in two runs a part of their merge
// begins. This is the search in storage, where each probe may wait for memory.
import type { DeviceFn, Fragment } from '@gridlaunch/launch-core';
import { wgsl } from '../common/bare.ts';

/**
 * Declares `takenFromFirst(begin, middle, end, outputs)`: how many of the first `outputs` of the merge come from the
 * run before `middle`. `item` is an expression of `position`.
 */
export function mergePathCode(less: DeviceFn, item: (position: Fragment) => Fragment): Fragment {
  return wgsl`
    // Narrows the bounds on the answer, by a probe at so many items taken.
    fn narrowed(bounds: vec2u, taken: u32, begin: u32, last: u32) -> vec2u {
      let a = begin + taken;
      let b = last - taken;
      let isPast = ${less}(${item(wgsl`b`)}, ${item(wgsl`a`)});
      return select(vec2(max(bounds.x, taken + 1), bounds.y), vec2(bounds.x, min(bounds.y, taken)), isPast);
    }

    fn takenFromFirst(begin: u32, middle: u32, end: u32, outputs: u32) -> u32 {
      let last = middle + outputs - 1;
      var bounds = vec2(outputs - min(outputs, end - middle), min(outputs, middle - begin));
      if (bounds.x < bounds.y) {
        // Runs of like items are taken in proportion, give or take a square root. That guess saves half of the steps.
        let guess = f32(outputs) * f32(middle - begin) / f32(end - begin);
        let radius = 2 * sqrt(f32(bounds.y - bounds.x));
        let near = clamp(vec2u(vec2(max(0, guess - radius), guess + radius)), bounds.xx, bounds.yy - 1);
        bounds = narrowed(narrowed(bounds, near.x, begin, last), near.y, begin, last);
      }
      while (bounds.x < bounds.y) { bounds = narrowed(bounds, bounds.x + (bounds.y - bounds.x) / 2, begin, last); }
      return bounds.x;
    }`;
}
