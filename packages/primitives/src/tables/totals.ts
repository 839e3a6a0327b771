// Sums, means and variances of groups. All are sums of integers, which are divided and rounded at the end.
import { type DeviceArray, type Fragment, f64, u32, wgsl } from '@gridlaunch/launch-core';
import type { Call } from '@gridlaunch/launch-core/abi';
import { bitsType, widened } from '../common/types.ts';
import { enclosed } from '../operators/compose.ts';
import type { Arithmetic } from '../operators/integer-sums.wgsl.ts';
import { sumFold } from '../operators/sums.ts';
import { asLong, isSigned, wordsCode } from '../operators/words.wgsl.ts';
import { stored } from '../passes/write-items.ts';
import { bitsReader, mapReader, type Reader } from '../readers/reader.ts';
import { accumulate, accumulateInto, type Grouping, rowsOf } from './accumulate.ts';
import type { Accumulation } from './accumulate.wgsl.ts';
import { fixedPointOf, fixedWords, quotientFn } from './fixed-point.wgsl.ts';
import { checkRoom } from './keys.ts';

/** Fills `results`, which are floats, with each group's sum over what `divisor` makes of its size. */
function quotientsInto(
  call: Call,
  grouping: Grouping,
  items: Reader,
  divisor: (size: () => Fragment) => Fragment,
  results: DeviceArray,
): void {
  const { groups } = grouping;
  const type = widened(items.type);
  const bits = results.reinterpret(bitsType(results.type));
  if (!type.name.startsWith('f')) {
    const words = type.size / 4 + 1;
    const extension = isSigned(type) ? wgsl`u32(i32(long.y) >> 31)` : wgsl`0`;
    const amount = wgsl`
      let long = ${asLong(type, wgsl`x.item`)};
      return ${words === 2 ? wgsl`Amount(long.x, long.y)` : wgsl`Amount(long.x, long.y, ${extension})`};`;
    const quotient = quotientFn(words, isSigned(type), results.type);
    const job: Accumulation = { rows: rowsOf(grouping, items), words, by: 'sum', amount };
    accumulateInto(call, 'sumIntegers', job, grouping, bits, (total, _, size) => {
      return wgsl`${quotient}(${total}, 0, 1, ${divisor(size)})`;
    });
    return;
  }
  const rows = rowsOf(grouping, bitsReader(items));
  const fixed = fixedPointOf(type);
  const fields: Accumulation = {
    rows,
    words: 1,
    by: 'max',
    amount: wgsl`return Amount(${fixed.fieldOf(wgsl`x.item`)});`,
  };
  const scales = accumulate(call, 'findScales', fields, groups);
  const words = fixedWords(type);
  const amount = wgsl`return ${fixed.termOf(wgsl`x.item`, wgsl`${scales}[x.group]`)};`;
  const quotient = quotientFn(words, true, results.type);
  accumulateInto(call, 'sumFloats', { rows, words, by: 'sum', amount }, grouping, bits, (total, group, size) => {
    const scale = wgsl`${scales}[${group}]`;
    return wgsl`${quotient}(${total}, ${fixed.unitOf(scale)}, ${fixed.isFinite(scale)}, ${divisor(size)})`;
  });
}

export function sumsInto(call: Call, grouping: Grouping, items: Reader, sum: Arithmetic, results: DeviceArray): void {
  if (sum.total.name.startsWith('f')) {
    quotientsInto(call, grouping, items, () => wgsl`1u`, results);
    return;
  }
  const fold = sumFold(sum, 'totals', true);
  const { lift, finish } = enclosed(fold, sum.item);
  const { type } = fold.monoid;
  const amount = wgsl`${wordsCode(type)} return toWords(${lift}(x.item, index));`;
  const job: Accumulation = { rows: rowsOf(grouping, items), words: type.leaves.length, by: 'sum', amount };
  accumulateInto(call, 'sumIntegers', job, grouping, results, (total) => {
    return wgsl`${wordsCode(type)} ${finish}(fromWords(${total}))`;
  });
}

export function meansInto(call: Call, grouping: Grouping, items: Reader, results: DeviceArray): void {
  quotientsInto(call, grouping, items, (size) => size(), results);
}

/** The deviations are taken from the mean, in a second pass, so a large mean costs no accuracy. */
export function variancesInto(call: Call, grouping: Grouping, items: Reader, ddof: number, results: DeviceArray): void {
  const { groups } = grouping;
  checkRoom(call, groups.capacity, f64);
  const means = call.scratch(f64, groups.capacity);
  meansInto(call, grouping, items, means);
  const rows = rowsOf(grouping, items);
  const code = wgsl`
    fn squaredDeviation(x: ${rows.type}) -> f64 {
      if (x.group >= ${groups.count}) { return f64(0); }
      let deviation = f64(x.item) - ${means}[x.group];
      return deviation * deviation;
    }`;
  const squares = stored(
    call,
    mapReader(rows, f64, (x) => wgsl`${code} squaredDeviation(${x})`),
  );
  const lost = u32(ddof);
  quotientsInto(call, grouping, squares, (size) => wgsl`max(${size()}, ${lost}) - ${lost}`, results);
}
