// Checks the options that describe bins of one width, and picks the binning that suits them.
import {
  type DataType,
  type DeviceScalar,
  type Fragment,
  f32,
  i64,
  type TypedValue,
  wgsl,
} from '@gridlaunch/launch-core';
import { type Call, describe, kindOf } from '@gridlaunch/launch-core/abi';
import { checkFlag, checkWhole, invalid, valueCode } from '../common/checks.ts';
import { widened } from '../common/types.ts';
import { asLong } from '../operators/words.wgsl.ts';
import {
  type BinningCode,
  type EvenBins,
  evenDoublesCode,
  evenFloatsCode,
  evenIntegersCode,
  guessedIntegersCode,
} from './binning.wgsl.ts';

/** An expression for a bound as the binning takes it, and the number if the host knows it. */
function boundOf(call: Call, what: string, bound: unknown, sample: DataType): [Fragment, number | undefined] {
  const isFloat = sample.name.startsWith('f');
  const given = (kindOf(bound) === 'value' ? (bound as TypedValue).value : bound) as number;
  if (kindOf(bound) === 'scalar') {
    const type = (bound as DeviceScalar).type.name === sample.name ? sample : widened(sample);
    const code = valueCode(call, what, bound, type);
    return [!isFloat ? asLong(type, code) : type.size === 8 ? code : wgsl`f32(${code})`, undefined];
  }
  if (!isFloat) {
    const isLong = sample.size === 8;
    const whole = isLong ? given : checkWhole(call, what, given, -(2 ** 32), 2 ** 32);
    return [asLong(i64, valueCode(call, what, whole, isLong ? sample : i64)), whole];
  }
  const [type, rounded] = sample.size === 8 ? [sample, Number] : [f32, Math.fround];
  if (typeof given !== 'number' || !Number.isFinite(rounded(given)))
    invalid(call, `${what} is ${describe(given)}.`, `Pass a finite ${type.name}.`);
  return [valueCode(call, what, given, type), rounded(given)];
}

function evenBinning(call: Call, sample: DataType, even: EvenBins, least?: number, most?: number): BinningCode {
  if (sample.name.startsWith('f')) return sample.size === 8 ? evenDoublesCode(even) : evenFloatsCode(sample, even);
  if (sample.size === 8) return evenIntegersCode(sample, even);
  const smallest = sample.name.startsWith('i') ? -(2 ** 31) : 0;
  if ((most ?? smallest + 2 ** 32) - (least ?? smallest) > 2 ** 32)
    invalid(
      call,
      'lower and upper may be more than 2^32 apart.',
      `Keep them within the range of ${widened(sample).name}.`,
    );
  const areKnown = least !== undefined && most !== undefined;
  return (
    (areKnown && guessedIntegersCode(sample, even.bins, least, most, even.includeUpper)) ||
    evenIntegersCode(sample, even)
  );
}

/** In errors, `suffix` follows the name of each option. */
export function readEvenBins(
  call: Call,
  sample: DataType,
  given: { readonly [Name in keyof EvenBins]?: unknown },
  suffix = '',
): { bins: number; code: BinningCode } {
  const bins = checkWhole(call, `bins${suffix}`, given.bins, 1, 2 ** 30 - 1);
  const [lower, least] = boundOf(call, `lower${suffix}`, given.lower, sample);
  const [upper, most] = boundOf(call, `upper${suffix}`, given.upper, sample);
  if (least !== undefined && most !== undefined && least >= most)
    invalid(call, `lower${suffix} is ${least} and upper${suffix} is ${most}.`, 'Use lower < upper.');
  const includeUpper = checkFlag(call, 'includeUpper', given.includeUpper);
  return { bins, code: evenBinning(call, sample, { bins, lower, upper, includeUpper }, least, most) };
}
