// Float operations may lose NaN, infinity, signed zeros and subnormals, so numbers are compared by their bits.
import { type DataType, type Fragment, wgsl } from '@gridlaunch/launch-core';
import { constants } from '../common/constants.ts';

/**
 * Declares `orderOf(bits)`, a u32 that orders as the number does, and its inverse `bitsOf(order)`; `isNan(bits)`;
 * and the `LOWEST` and `HIGHEST` orders of a number.
 */
export function orderCode({ name }: DataType): Fragment {
  return wgsl`
    ${constants({ IS_FLOAT: name === 'f32', SIGN: name === 'u32' ? 0 : 2 ** 31 })}
    const LOWEST = select(0u, 0x007fffffu, IS_FLOAT);
    const HIGHEST = ~LOWEST;

    fn isNan(bits: u32) -> bool { return IS_FLOAT && (bits & 0x7fffffff) > 0x7f800000; }
    fn orderOf(bits: u32) -> u32 { return bits ^ (SIGN | select(0, u32(i32(bits) >> 31), IS_FLOAT)); }
    fn bitsOf(order: u32) -> u32 { return order ^ (SIGN | select(0, u32(i32(~order) >> 31), IS_FLOAT)); }`;
}
