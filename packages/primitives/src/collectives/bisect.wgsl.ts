// The one binary search that a thread makes by itself.
import type { Fragment } from '@gridlaunch/launch-core';
import { wgsl } from '../common/bare.ts';

/**
 * Statements that declare `low`: the first position from `begin` up to `end` whose `item` does not pass `precedes`, or
 * else `end`. Those that pass must come first.
 */
export function bisectStatements(
  begin: Fragment,
  end: Fragment,
  itemAt: (position: Fragment) => Fragment,
  precedes: Fragment,
): Fragment {
  return wgsl`
    var low = u32(${begin});
    var high = ${end};
    while (low < high) {
      let middle = low + (high - low) / 2;
      let item = ${itemAt(wgsl`middle`)};
      if (${precedes}) { low = middle + 1; } else { high = middle; }
    }`;
}
