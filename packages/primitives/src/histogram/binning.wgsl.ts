// The ways from a sample to its bin.
import { type DataType, type DeviceFn, type Fragment, f32, u32, wgsl } from '@gridlaunch/launch-core';
import { moduleFn } from '@gridlaunch/launch-core/abi';
import { bisectStatements } from '../collectives/bisect.wgsl.ts';
import { constants } from '../common/constants.ts';
import type { Declares } from '../common/declares.ts';
import { asBits, orderCode } from '../operators/order.wgsl.ts';
import { asLong, multiplyCode } from '../operators/words.wgsl.ts';
import type { Reader } from '../readers/reader.ts';

/** Each thread calls `prepare()` once. `binOfSample(x)` is the largest u32 for a sample that is dropped. */
export type BinningCode = Declares<'prepare' | 'binOfSample'>;

/** Bins of one width. The bounds are expressions. */
export interface EvenBins {
  readonly bins: number;
  readonly lower: Fragment;
  readonly upper: Fragment;
  readonly includeUpper: boolean;
}

/**
 * The bounds are 64 bits in a `vec2u`, and at most 2^32 apart for 32-bit samples. The bin is exactly
 * floor((x − lower) · bins / (upper − lower)).
 */
export function evenIntegersCode(type: DataType, { bins, lower, upper, includeUpper }: EvenBins): BinningCode {
  const count = u32(bins);
  const isReversed = type.name === 'u64' ? wgsl`u64Less(${upper}, ${lower})` : wgsl`i64Less(${upper}, ${lower})`;
  return wgsl`
    ${multiplyCode()}
    ${constants({ INCLUDE_UPPER: includeUpper, IS_LONG: type.size === 8 })}
    var<private> span: vec2u;
    // This says whether an offset times the number of bins fits in a word.
    var<private> isNarrow: bool;
    // Otherwise these hold bins / span: the whole part, and 64 bits of the fraction, rounded up. The excess in a product
    // with 32 bits is then below 2^-32, and a true quotient is at least that far below the next whole number.
    var<private> whole: u32;
    var<private> fraction: vec2u;

    fn minus(a: vec2u, b: vec2u) -> vec2u { return a - b - vec2(0, u32(a.x < b.x)); }
    fn doubled(a: vec2u) -> vec2u { return vec2(a.x << 1, (a.y << 1) | (a.x >> 31)); }

    fn prepare() {
      span = select(minus(${upper}, ${lower}), vec2u(), ${isReversed});
      isNarrow = span.y == 0 && wideProduct(vec2(span.x, ${count})).y == 0;
      if (isNarrow) { return; }
      whole = select(${count} / span.x, 0, span.y > 0);
      var remainder = vec2(${count} - whole * span.x, 0);
      for (var bit = 0u; bit < 64; bit++) {
        let fits = (i32(remainder.y) < 0) | !u64Less(doubled(remainder), span);
        remainder = minus(doubled(remainder), select(vec2u(), span, fits));
        fraction = doubled(fraction) | vec2(u32(fits), 0);
      }
      fraction = plusWord(fraction, u32(any(remainder != vec2u())));
    }

    fn binOfSample(x: ${type}) -> u32 {
      let long = ${asLong(type, wgsl`x`)};
      if (INCLUDE_UPPER && all(long == ${upper}) && !${isReversed}) { return ${count} - 1; }
      let offset = minus(long, ${lower});
      if (!u64Less(offset, span)) { return ~0u; }
      if (isNarrow) { return offset.x * ${count} / span.x; }
      let bin = offset.x * whole + longProduct(vec2(offset.x, select(0, offset.y, IS_LONG)), fraction).z;
      if (!IS_LONG) { return bin; }
      // With a longer offset, the excess can make the bin one too high.
      let edge = longProduct(span, vec2(bin, 0));
      let scaled = longProduct(offset, vec2(${count}, 0));
      return bin - u32(select(scaled.z < edge.z, u64Less(scaled.xy, edge.xy), scaled.z == edge.z));
    }` as BinningCode;
}

/** Up to these limits, a quotient in floats is off by less than one, and a remainder plus the span fits in a word. */
const GUESSABLE = { bins: 2 ** 19, span: 2 ** 31 };

/** The same bins in a third of the instructions, if the bounds allow it. */
export function guessedIntegersCode(
  type: DataType,
  bins: number,
  lower: number,
  upper: number,
  includeUpper: boolean,
): BinningCode | undefined {
  const [span, last] = [upper - lower, includeUpper ? upper : upper - 1];
  const smallest = type.name.startsWith('i') ? -(2 ** 31) : 0;
  if (bins > GUESSABLE.bins || span > GUESSABLE.span || lower < smallest || last >= smallest + 2 ** 32)
    return undefined;
  return wgsl`
    fn prepare() {}

    fn binOfSample(x: ${type}) -> u32 {
      let offset = u32(x) - ${u32(lower >>> 0)};
      // The guess is either right or too low, never too high.
      let guess = u32(f32(offset) * ${f32((bins / span) * (1 - 2 ** -21))});
      let bin = guess + u32(offset * ${u32(bins)} - guess * ${u32(span)} >= ${u32(span)});
      return select(~0u, min(bin, ${u32(bins - 1)}), offset <= ${u32(last - lower)});
    }` as BinningCode;
}

/** `lower` and `upper` are f32. Whether a sample is in range is exact, and its bin is subject to rounding. */
export function evenFloatsCode(type: DataType, { bins, lower, upper, includeUpper }: EvenBins): BinningCode {
  const count = u32(bins);
  return wgsl`
    ${orderCode(f32)}
    ${constants({ INCLUDE_UPPER: includeUpper })}
    var<private> largestExponent: u32;
    var<private> origin: f32;
    var<private> span: f32;
    var<private> binsPerUnit: f32;

    fn placeOf(x: f32) -> u32 { return withOneZero(orderOf(bitcast<u32>(x))); }

    fn exponentOf(x: f32) -> u32 { return max(1, (bitcast<u32>(x) >> 23) & 0xff); }

    // This counts in units of the larger bound's last place, so that nothing overflows. It works on the bits, because a
    // compiler may move a common factor out of a difference.
    fn rescaled(x: f32) -> f32 {
      let bits = bitcast<u32>(x);
      let significand = (bits & 0x7fffff) | select(0x800000u, 0, (bits & INFINITY) == 0);
      return f32(significand) * bitcast<f32>((bits & SIGN) | ((127 - min(127, largestExponent - exponentOf(x))) << 23));
    }

    fn prepare() {
      largestExponent = max(exponentOf(${lower}), exponentOf(${upper}));
      origin = rescaled(${lower});
      span = rescaled(${upper}) - origin;
      binsPerUnit = f32(${count}) / span;
    }

    fn binOfSample(sample: ${type}) -> u32 {
      let x = f32(sample);
      if (isNan(bitcast<u32>(x)) || placeOf(x) < placeOf(${lower}) || placeOf(x) > placeOf(${upper})) { return ~0u; }
      if (placeOf(x) == placeOf(${upper})) { return select(~0u, ${count} - 1, INCLUDE_UPPER); }
      let offset = rescaled(x) - origin;
      let guess = floor(offset * binsPerUnit);
      // The quotient is rounded even where these products are exact, as for a whole number on an edge.
      let product = offset * f32(${count});
      return min(u32(guess + f32((guess + 1) * span <= product) - f32(guess * span > product)), ${count} - 1);
    }` as BinningCode;
}

/** The bounds are f64. The bin is what JavaScript makes of floor((x − lower) · bins / (upper − lower)). */
export function evenDoublesCode({ bins, lower, upper, includeUpper }: EvenBins): BinningCode {
  const count = u32(bins);
  return wgsl`
    ${constants({ INCLUDE_UPPER: includeUpper })}
    // This power of two shrinks a range that is so wide that the product could overflow.
    var<private> scale: f64;
    var<private> origin: f64;
    var<private> span: f64;

    fn prepare() {
      scale = select(f64(1) / 8589934592, f64(1), ${upper} - ${lower} < 1e290);
      origin = ${lower} * scale;
      span = ${upper} * scale - origin;
    }

    fn binOfSample(x: f64) -> u32 {
      if (!(x >= ${lower} && x <= ${upper})) { return ~0u; }
      if (x == ${upper}) { return select(~0u, ${count} - 1, INCLUDE_UPPER); }
      return min(u32((x * scale - origin) * f64(${count}) / span), ${count} - 1);
    }` as BinningCode;
}

/** A binary search of ascending `edges`. */
export function rangeCode(edges: Reader, includeUpper: boolean): BinningCode {
  return wgsl`
    ${orderCode(edges.type)}
    ${constants({ INCLUDE_UPPER: includeUpper })}

    fn placeOf(x: ${edges.type}) -> Order { return withOneZero(orderOf(${asBits(edges.type, wgsl`x`)})); }
    fn prepare() {}

    fn binOfSample(x: ${edges.type}) -> u32 {
      if (isNan(${asBits(edges.type, wgsl`x`)}) || ${edges.count} < 2) { return ~0u; }
      ${bisectStatements(wgsl`0`, edges.count, edges.item, wgsl`!isBelow(placeOf(x), placeOf(item))`)}
      if (low < ${edges.count}) { return low - 1; }
      return select(~0u, low - 2, INCLUDE_UPPER && all(placeOf(x) == placeOf(${edges.item(wgsl`low - 1`)})));
    }` as BinningCode;
}

/** The bins of one of a grid's two axes. */
export interface Axis {
  readonly type: DataType;
  readonly bins: number;
  readonly code: BinningCode;
}

/** Bins the fields `x` and `y` of a `sample`, row by row. Each axis is a function of its own, since they declare the same names. */
export function gridCode(sample: DataType, x: Axis, y: Axis): BinningCode {
  const [column, row] = Object.entries({ binOfX: x, binOfY: y }).map(([name, { type, code }]) =>
    moduleFn(
      name,
      wgsl`
        ${code}
        fn main(x: ${type}, prepares: bool) -> u32 {
          if (!prepares) { return binOfSample(x); }
          prepare();
          return 0;
        }`,
    ),
  ) as [DeviceFn, DeviceFn];
  return wgsl`
    fn prepare() {
      _ = ${column}(${sample}().x, true);
      _ = ${row}(${sample}().y, true);
    }

    fn binOfSample(sample: ${sample}) -> u32 {
      let bins = vec2(${column}(sample.x, false), ${row}(sample.y, false));
      return select(bins.y * ${u32(x.bins)} + bins.x, ~0u, any(bins == vec2(~0u)));
    }` as BinningCode;
}
