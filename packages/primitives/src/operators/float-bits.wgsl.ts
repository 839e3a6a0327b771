// Floats as integers. The bits of a float are a vec2u here, of which y has the sign and the exponent, and only a double
// uses x. Its value is its signed significand, times 2^place of the smallest subnormal.
import type { Fragment } from '@gridlaunch/launch-core';
import { wgsl } from '../common/bare.ts';
import { constants, repeated } from '../common/constants.ts';
import type { Declares } from '../common/declares.ts';
import { negatedLongCode } from './words.wgsl.ts';

export type FloatBitsCode = Declares<
  'DOUBLE' | 'FIELD_AT' | 'MAX_FIELD' | 'fieldOf' | 'significandOf' | 'shiftedIn' | 'shiftedLong'
>;

/** An expression for the bits of `x`, which is an f64, or else an f32 or its word. */
export function floatBits(isDouble: boolean, x: Fragment): Fragment {
  return isDouble ? wgsl`vec2u(${x})` : wgsl`vec2u(0, bitcast<u32>(${x}))`;
}

export function floatBitsCode(isDouble: boolean): FloatBitsCode {
  return wgsl`
    ${negatedLongCode()}
    ${constants({ DOUBLE: isDouble, FIELD_AT: isDouble ? 20 : 23 })}
    const MAX_FIELD = 0x7fffffffu >> FIELD_AT;

    // This is the place plus one, except that it is zero for subnormals.
    fn fieldOf(bits: vec2u) -> u32 { return (bits.y >> FIELD_AT) & MAX_FIELD; }

    fn significandOf(bits: vec2u) -> vec2u {
      let high = (bits.y % (1 << FIELD_AT)) | (min(fieldOf(bits), 1) << FIELD_AT);
      let negative = i32(bits.y) < 0;
      let short = select(i32(high), -i32(high), negative);
      return select(vec2u(vec2(short, short >> 31)), negatedLongIf(vec2(bits.x, high), negative), DOUBLE);
    }

    fn shiftedIn(high: u32, low: u32, shift: u32) -> u32 { return (high << shift) | ((low >> 1) >> (31 - shift)); }

    // The signed term becomes 96 bits. The shift is below 32.
    fn shiftedLong(term: vec2u, shift: u32) -> vec3u {
      return vec3(term.x << shift, shiftedIn(term.y, term.x, shift), shiftedIn(u32(i32(term.y) >> 31), term.y, shift));
    }` as FloatBitsCode;
}

export type NearbyCode = FloatBitsCode & Declares<'nearbyField' | 'plusItem' | 'nearbySum'>;

/**
 * Floats whose exponents are less than 32 apart, as a thread's `count` of `items` mostly are, add up exactly in 96 bits. Such a sum
 * counts in the last place of `nearbyField()`, which is zero if the items are not so, and `MAX_FIELD` if all are zero.
 */
export function nearbyCode(loader: Declares<'items'>, count: number, isDouble: boolean): NearbyCode {
  return wgsl`
    ${loader}
    ${floatBitsCode(isDouble)}

    fn bitsAt(step: u32) -> vec2u { return ${floatBits(isDouble, wgsl`items[step]`)}; }

    fn nearbyField() -> u32 {
      var highest = 0u;
      var lowest = ~0u;
      ${repeated('step', 0, count)`
        let size = (bitsAt(step).y << 1) | min(bitsAt(step).x, 1);
        highest = max(highest, size);
        // A zero wraps, and so does not count.
        lowest = min(lowest, size - 1);`}
      let field = max(lowest >> (FIELD_AT + 1), 1);
      return select(0, field, (highest >> (FIELD_AT + 1)) < min(field + 32, MAX_FIELD));
    }

    fn plusItem(total: vec3u, step: u32, field: u32) -> vec3u {
      let term = shiftedLong(significandOf(bitsAt(step)), (max(fieldOf(bitsAt(step)), 1) - field) % 32);
      let sum = total + term;
      let middle = sum.y + u32(sum.x < term.x);
      return vec3(sum.x, middle, sum.z + u32((sum.y < term.y) | (middle < sum.y)));
    }

    fn nearbySum(field: u32) -> vec3u {
      var total = vec3u();
      ${repeated('step', 0, count)`total = plusItem(total, step, field);`}
      return total;
    }` as NearbyCode;
}
