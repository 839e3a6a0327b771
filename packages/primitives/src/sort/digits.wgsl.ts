// How keys become digits, and where the kernels of one sort keep their shared state.
import { type DataType, type Fragment, u32, wgsl } from '@gridlaunch/launch-core';
import { constants } from '../common/constants.ts';
import { orderCode } from '../operators/order.wgsl.ts';

export const RADIX_BITS = 8;
export const RADIX = 256;
export const MAX_PASSES = 4;

/**
 * `state` holds a ticket counter for each pass, in a quad of its own, then each pass's digit counts, then a row of
 * statuses for each tile.
 */
const COUNTS_AT = RADIX;
export const STATUSES_AT = COUNTS_AT + MAX_PASSES * RADIX;

/** A pass's tickets start here if all keys have the same digit, so that its tiles learn it at no cost. */
const ONE_DIGIT = 2 ** 31;

export function stateLayoutCode(): Fragment {
  return constants({ RADIX, MAX_PASSES, COUNTS_AT, STATUSES_AT, ONE_DIGIT });
}

export interface KeyOrder {
  readonly type: DataType;
  readonly descending: boolean;
}

/** Declares `rankOf(key)`, a u32 by which the keys are to ascend, and its inverse `keyOf(rank)`, but for NaNs. */
export function rankCode({ type, descending }: KeyOrder): Fragment {
  // The sign and the direction are run-time values, so all integer sorts share their pipelines.
  const flip = u32(((descending ? ~0 : 0) ^ (type.name === 'i32' ? 1 << 31 : 0)) >>> 0);
  return wgsl`
    ${orderCode(type.name === 'f32' ? type : u32)}
    const USUAL_NAN = 0x7fc00000u;
    // These two are for keys that are no NaN.
    fn rankOfNumber(key: u32) -> u32 { return orderOf(key) ^ ${flip}; }
    fn numberOf(rank: u32) -> u32 { return bitsOf(rank ^ ${flip}); }
    fn rankOf(key: u32) -> u32 { return select(rankOfNumber(key), ~0u, isNan(key)); }
    fn keyOf(rank: u32) -> u32 { return select(numberOf(rank), USUAL_NAN, IS_FLOAT && rank == ~0u); }`;
}
