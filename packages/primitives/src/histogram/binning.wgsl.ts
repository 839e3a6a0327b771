// Each of these declares `prepare()`, and `binOfSample(x)`, which is the largest u32 for a sample that is dropped.

import { type DataType, type Fragment, f32, u32, wgsl } from '@gridlaunch/launch-core';
import { bisectStatements } from '../collectives/bisect.wgsl.ts';
import { constants } from '../common/constants.ts';
import { asBits, orderCode } from '../operators/order.wgsl.ts';
import { wideProductCode } from '../operators/sums.ts';
import type { Reader } from '../readers/reader.ts';

/** An expression for an integer as an i64. */
export function asWide({ name }: DataType, x: Fragment): Fragment {
  return name.startsWith('i') ? wgsl`vec2u(vec2(${x}, ${x} >> 31))` : wgsl`vec2u(${x}, 0)`;
}

/** `lower` and `upper` are i64, at most 2^32 apart. The bin is exactly floor((x − lower) · bins / (upper − lower)). */
export function evenIntegersCode(
  type: DataType,
  bins: number,
  lower: Fragment,
  upper: Fragment,
  includeUpper: boolean,
): Fragment {
  const count = u32(bins);
  return wgsl`
    ${wideProductCode()}
    ${constants({ INCLUDE_UPPER: includeUpper })}
    var<private> span: vec2u;
    // An offset times the bins fits in a word.
    var<private> isNarrow: bool;
    // Otherwise, bins / span: the whole part, and 64 bits of the fraction, rounded up. The excess in a product is then
    // below 2^-32, and a true quotient is at least that far below the next whole number.
    var<private> whole: u32;
    var<private> fraction: vec2u;

    fn minus(a: vec2u, b: vec2u) -> vec2u { return a - b - vec2(0, u32(a.x < b.x)); }

    fn prepare() {
      span = select(minus(${upper}, ${lower}), vec2u(), i64Less(${upper}, ${lower}));
      isNarrow = span.y == 0 && wideProduct(vec2(span.x, ${count})).y == 0;
      if (isNarrow) { return; }
      whole = select(${count} / span.x, 0, span.y > 0);
      var remainder = ${count} - whole * span.x;
      for (var bit = 0u; bit < 64; bit++) {
        let doubled = vec2(remainder << 1, remainder >> 31);
        let fits = !u64Less(doubled, span);
        remainder = doubled.x - select(0, span.x, fits);
        fraction = (fraction << vec2(1)) | vec2(u32(fits), fraction.x >> 31);
      }
      if (remainder > 0) { fraction += vec2(1, u32(fraction.x == ~0u)); }
    }

    fn binOfSample(x: ${type}) -> u32 {
      let wide = ${asWide(type, wgsl`x`)};
      if (INCLUDE_UPPER && all(wide == ${upper}) && !i64Less(${upper}, ${lower})) { return ${count} - 1; }
      let offset = minus(wide, ${lower});
      if (!u64Less(offset, span)) { return ~0u; }
      if (isNarrow) { return offset.x * ${count} / span.x; }
      let low = wideProduct(vec2(offset.x, fraction.x));
      let high = wideProduct(vec2(offset.x, fraction.y));
      return offset.x * whole + high.y + u32(high.x > ~low.y);
    }`;
}

/** Up to these, a quotient in floats is off by less than one, and a remainder plus the span fits in a word. */
const GUESSABLE = { bins: 2 ** 19, span: 2 ** 31 };

/** The same bins in a third of the instructions, if the bounds allow it. */
export function guessedIntegersCode(
  type: DataType,
  bins: number,
  lower: number,
  upper: number,
  includeUpper: boolean,
): Fragment | undefined {
  const [span, last] = [upper - lower, includeUpper ? upper : upper - 1];
  const smallest = type.name.startsWith('i') ? -(2 ** 31) : 0;
  if (bins > GUESSABLE.bins || span > GUESSABLE.span || lower < smallest || last >= smallest + 2 ** 32)
    return undefined;
  return wgsl`
    fn prepare() {}

    fn binOfSample(x: ${type}) -> u32 {
      let offset = u32(x) - ${u32(lower >>> 0)};
      // Too low, if anything.
      let guess = u32(f32(offset) * ${f32((bins / span) * (1 - 2 ** -21))});
      let bin = guess + u32(offset * ${u32(bins)} - guess * ${u32(span)} >= ${u32(span)});
      return select(~0u, min(bin, ${u32(bins - 1)}), offset <= ${u32(last - lower)});
    }`;
}

/** `lower` and `upper` are f32. Whether a sample is in range is exact, and its bin is subject to rounding. */
export function evenFloatsCode(
  type: DataType,
  bins: number,
  lower: Fragment,
  upper: Fragment,
  includeUpper: boolean,
): Fragment {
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

    // In units of the larger bound's last place, so that nothing overflows. It is done on the bits, because a compiler
    // may move a common factor out of a difference.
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
    }`;
}

/** A binary search of ascending `edges`. */
export function rangeCode(edges: Reader, includeUpper: boolean): Fragment {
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
    }`;
}
