import { bool, type DeviceFn, deviceFn, u32, wgsl } from '@gridlaunch/launch-core';
import { unconfined } from '@gridlaunch/launch-core/abi';
import type { Reader } from '../readers/reader.ts';

/** Whether the item at `position` of the merge, which has the index `origin` in `both`, has a match. */
export function matchTest(both: Reader, a: Reader, less: DeviceFn): DeviceFn {
  const equalsBefore = wgsl`
    fn itemAt(index: u32) -> ${both.type} { return ${both.item(wgsl`index`)}; }

    // Counts the equal items before one. The steps double and then halve, which costs nothing where items are unique.
    fn equalsBefore(origin: u32, available: u32, x: ${both.type}) -> u32 {
      var found = 0u;
      var step = 1u;
      while (step <= available - found && !${less}(itemAt(origin - found - step), x)) {
        found += step;
        step *= 2;
      }
      for (step /= 2; step > 0; step /= 2) {
        if (step <= available - found && !${less}(itemAt(origin - found - step), x)) { found += step; }
      }
      return found;
    }`;
  const code = wgsl`
    ${equalsBefore}
    let x = itemAt(origin);
    let isOfA = origin < ${a.count};
    let own = select(origin - ${a.count}, origin, isOfA);
    let rank = equalsBefore(origin, own, x);
    // This many items of the other input come earlier in the merge. If the other input is a, they include its equal
    // items.
    let others = position - own;
    if (isOfA) { return others + rank < ${both.count} - ${a.count} && !${less}(x, itemAt(${a.count} + others + rank)); }
    return rank < others && !${less}(itemAt(others - 1 - rank), x);`;
  return deviceFn({ name: 'isMatched', params: { position: u32, origin: u32 }, returns: bool, code: unconfined(code) });
}
