// How keys become digits.
import { type DataType, type Fragment, u32 } from '@gridlaunch/launch-core';
import { wgsl } from '../common/bare.ts';
import type { Declares } from '../common/declares.ts';
import { orderCode } from '../operators/order.wgsl.ts';

/**
 * Which digit a step sorts by. `keyWord(key)` is the 32 bits that stand for a key, `rankOf` and the rest of `rankCode`
 * are for such a word, and `digitOf` takes a rank. Once `enterStep(step)` has run, `place` is the digit's place, and
 * `turn` counts the earlier passes.
 */
export type DigitsCode = Declares<'keyWord' | 'rankOf' | 'digitOf' | 'enterStep' | 'place' | 'turn'>;

/** Declares `rankOf(word)`, a u32 by which the keys are to ascend, and its inverse `keyOf(rank)`, but for NaNs. */
export function rankCode(type: DataType = u32, descending = false): Fragment {
  // The sign and the direction are run-time values, so all integer sorts share their pipelines.
  const flip = u32(((descending ? ~0 : 0) ^ (type.name === 'i32' ? 1 << 31 : 0)) >>> 0);
  return wgsl`
    ${orderCode(type.name === 'f32' ? type : u32)}
    const USUAL_NAN = 0x7fc00000u;
    // These two are for keys that are no NaN.
    fn rankOfNumber(word: u32) -> u32 { return orderOf(word) ^ ${flip}; }
    fn numberOf(rank: u32) -> u32 { return bitsOf(rank ^ ${flip}); }
    fn rankOf(word: u32) -> u32 { return select(rankOfNumber(word), ~0u, isNan(word)); }
    fn keyOf(rank: u32) -> u32 { return select(numberOf(rank), USUAL_NAN, IS_FLOAT && rank == ~0u); }`;
}

/** For keys of up to 32 bits, whose step is the digit's place. `shifts` and `masks` are vectors, by place. */
export function fixedDigitsCode(
  ranks: Fragment,
  key: DataType,
  word: Fragment,
  shifts: Fragment,
  masks: Fragment,
): DigitsCode {
  return wgsl`
    ${ranks}
    var<private> place: u32;
    var<private> turn: u32;
    var<private> shift: u32;
    var<private> mask: u32;

    fn enterStep(step: u32) {
      place = step;
      turn = step;
      shift = ${shifts}[step];
      mask = ${masks}[step];
    }

    fn keyWord(key: ${key}) -> u32 { return ${word}; }
    fn digitOf(rank: u32) -> u32 { return (rank >> shift) & mask; }` as DigitsCode;
}
