// Quantiles by radix selection, for all the fractions at once. Each pass reads the items, and counts the next 8 bits of
// those whose higher bits are some quantile's. The counts then tell each quantile's next digit. Nothing is moved, so the
// time does not depend on the values, and the scratch does not depend on the length.
import { type DataType, type DeviceArray, f64, u32, wgsl } from '@gridlaunch/launch-core';
import { type Call, describe } from '@gridlaunch/launch-core/abi';
import { checkWhole, invalid } from '../common/checks.ts';
import { fixedExtent } from '../common/extent.ts';
import { bitsType, SCALARS, type Scalar } from '../common/types.ts';
import { orderType } from '../operators/order.wgsl.ts';
import { launch } from '../passes/launch.ts';
import { writeItems } from '../passes/write-items.ts';
import { type Input, readInput, run } from '../readers/input.ts';
import { arrayReader, bitsReader, gatherReader, mapReader, type Reader } from '../readers/reader.ts';
import { arrayResult } from '../results/results.ts';
import type { MoveOptions } from '../results/store-result.ts';
import { countRows } from './accumulate.ts';
import {
  CHOOSERS,
  chooseCode,
  counterFn,
  DIGIT_BITS,
  DIGITS,
  itemOfKeyFn,
  MOST_SEARCHES,
  type Searches,
} from './quantiles.wgsl.ts';
import { withinBindings } from './read-aggregate.ts';

function checkFractions(call: Call, fractions: unknown): number[] {
  const fix = 'Pass a list of numbers from 0 to 1, such as [0.5, 0.99].';
  if (!Array.isArray(fractions) && !(ArrayBuffer.isView(fractions) && 'length' in fractions))
    invalid(call, `fractions is ${describe(fractions)}.`, fix);
  const list = Array.from(fractions as ArrayLike<number>);
  const bad = list.findIndex((fraction) => !(typeof fraction === 'number' && fraction >= 0 && fraction <= 1));
  if (bad >= 0) invalid(call, `fraction ${bad} is ${describe(list[bad])}.`, fix);
  checkWhole(call, 'the number of fractions', list.length, 0, MOST_SEARCHES);
  return list;
}

function uploaded(call: Call, type: DataType, numbers: readonly number[]): DeviceArray {
  const array = call.scratch(type as typeof u32, numbers.length);
  array.write(numbers);
  return array;
}

/** The key of the item at each of the ascending `fractions`. */
function selectKeys(call: Call, items: Reader, fractions: DeviceArray): DeviceArray {
  const { type } = items;
  const { length } = fractions;
  const key = orderType(type);
  // Uploading the zeros takes no kernel, and so no time to compile.
  let before: Searches = { prefixes: uploaded(call, key, Array(length).fill(0)), ranks: call.scratch(u32, length) };
  // A narrow number stands in the high bits of its key.
  for (let pass = 0; pass < type.size; pass++) {
    const [shift, isFirst] = [DIGIT_BITS * (key.size - 1 - pass), pass === 0];
    const counter = counterFn(type, before, shift);
    const counters = mapReader(bitsReader(items), u32, (x) => wgsl`${counter}(${x})`);
    const after = { prefixes: call.scratch(key, length), ranks: call.scratch(u32, length) };
    call.context.scope(() => {
      const counts = countRows(call, counters, fixedExtent(DIGITS * (isFirst ? 1 : length)), true);
      const choose = chooseCode(type, { before, counts, shift, isFirst }, fractions, after);
      launch(call, 'chooseDigits', { items: CHOOSERS * length, workgroupSize: CHOOSERS }, choose);
    });
    before = after;
  }
  return before.prefixes;
}

/**
 * For each fraction q, the item that a sort would put at floor(q × (n − 1)), where the n items leave out NaN. If there are
 * none, floats give NaN, and integers raise `noItems`.
 *
 * @example
 * const [median, worst] = await quantiles(delays, [0.5, 0.99]).read();
 */
export function quantiles<T extends Scalar>(
  input: Input<T>,
  fractions: ArrayLike<number>,
  options?: MoveOptions<DeviceArray, NoInfer<T>>,
): DeviceArray<T> {
  return run([input, fractions], 'quantiles', options, ['out'], (call) => {
    const items = readInput(call, 'the input', input, SCALARS);
    const list = checkFractions(call, fractions);
    const extent = fixedExtent(list.length);
    const result = arrayResult(call, input.type, call.options.out, { extent, inputs: {} });
    if (list.length > 0) {
      const ascending = [...new Set(list)].sort((a, b) => a - b);
      const placeOf = new Map(ascending.map((fraction, place) => [fraction, place]));
      const places = uploaded(
        call,
        u32,
        list.map((fraction) => placeOf.get(fraction) as number),
      );
      const keys = selectKeys(call, withinBindings(call, items), uploaded(call, f64, ascending));
      const [bits, itemOf] = [bitsType(input.type), itemOfKeyFn(input.type)];
      const found = mapReader(
        gatherReader(arrayReader(keys), arrayReader(places)),
        bits,
        (key) => wgsl`${itemOf}(${key})`,
      );
      writeItems(call, found, result.items.reinterpret(bits));
    }
    return result.finish(extent.count) as DeviceArray<T>;
  });
}
