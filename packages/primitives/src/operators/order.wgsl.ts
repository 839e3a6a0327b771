// Float operations may lose NaN, infinity, signed zeros and subnormals, so numbers are compared by their bits.
import { type DataType, type Fragment, u32, u64 } from '@gridlaunch/launch-core';
import { wgsl } from '../common/bare.ts';
import { constants } from '../common/constants.ts';
import { bitsType } from '../common/types.ts';

/** The unsigned type that `orderOf` gives. */
export function orderType({ size }: DataType): DataType {
  return size === 8 ? u64 : u32;
}

// A narrow number is shifted into the high bits of its word, so that its sign bit lies where a 32-bit number's does.
function wordCode({ name, size }: DataType): Fragment {
  const isHalf = name === 'f16';
  return wgsl`
    ${constants({ SHIFT: 32 - 8 * size, INFINITY: isHalf ? 0x7c000000 : 0x7f800000 })}
    const LOWEST = select(0u, ~(SIGN | INFINITY), IS_FLOAT);
    const ZERO = SIGN;

    fn wordOf(bits: Bits) -> u32 { return ${isHalf ? wgsl`f16ToBits(bits) << SHIFT` : wgsl`u32(bits) << SHIFT`}; }
    fn isNan(bits: Bits) -> bool { return IS_FLOAT && (wordOf(bits) & 0x7fffffff) > INFINITY; }
    fn orderOf(bits: Bits) -> u32 { return wordOf(bits) ^ (SIGN | select(0, u32(i32(wordOf(bits)) >> 31), IS_FLOAT)); }
    fn bitsOf(order: u32) -> Bits {
      let word = order ^ (SIGN | select(0, u32(i32(~order) >> 31), IS_FLOAT));
      return ${isHalf ? wgsl`f16FromBits(word >> SHIFT)` : wgsl`Bits(word) >> SHIFT`};
    }
    fn isBelow(a: u32, b: u32) -> bool { return a < b; }`;
}

function doubleWordCode(): Fragment {
  return wgsl`
    const LOWEST = select(vec2u(), vec2u(0xffffffff, 0x000fffff), IS_FLOAT);
    const ZERO = vec2u(0, SIGN);

    fn isNan(bits: Bits) -> bool { return IS_FLOAT && f64IsNan(bits); }
    fn orderOf(bits: Bits) -> Order { return bits ^ (ZERO | Order(select(0, u32(i32(bits.y) >> 31), IS_FLOAT))); }
    fn bitsOf(order: Order) -> Bits { return order ^ (ZERO | Order(select(0, u32(i32(~order.y) >> 31), IS_FLOAT))); }
    fn isBelow(a: Order, b: Order) -> bool { return u64Less(a, b); }`;
}

/**
 * For a scalar in its `bitsType`, declares `orderOf(bits)`, an `Order` that `isBelow` another as the numbers are, and
 * its inverse `bitsOf(order)`; `isNan(bits)`; and the `LOWEST` and `HIGHEST` orders of a number.
 */
export function orderCode(type: DataType): Fragment {
  return wgsl`
    ${constants({ IS_FLOAT: type.name.startsWith('f'), SIGN: type.name.startsWith('u') ? 0 : 2 ** 31 })}
    alias Bits = ${type.size === 8 ? wgsl`vec2u` : bitsType(type)};
    alias Order = ${type.size === 8 ? wgsl`vec2u` : u32};
    ${type.size === 8 ? doubleWordCode() : wordCode(type)}
    const HIGHEST = ~LOWEST;

    // Gives −0 the order of +0.
    fn withOneZero(order: Order) -> Order { return select(order, ZERO, IS_FLOAT && all(order == ~ZERO)); }`;
}

/** An expression for `x` in its `bitsType`. */
export function asBits(type: DataType, x: Fragment): Fragment {
  return bitsType(type) === type ? x : wgsl`bitcast<u32>(${x})`;
}
