// How keys become digits.
import type { DataType, Fragment } from '@gridlaunch/launch-core';
import { wgsl } from '../common/bare.ts';
import type { Declares } from '../common/declares.ts';
import type { RankCode } from '../operators/ranks.wgsl.ts';

/**
 * Which digit a step sorts by. `keyWord(key)` is the 32 bits that stand for a key, `rankOf` and the rest of `rankCode`
 * are for such a word, and `digitOf` takes a rank. Once `enterStep(step)` has run, `place` is the digit's place, and
 * `turn` counts the earlier passes.
 */
export type DigitsCode = Declares<'keyWord' | 'rankOf' | 'digitOf' | 'enterStep' | 'place' | 'turn'>;

/** For keys of up to 32 bits, whose step is the digit's place. `shift` and `mask` are expressions of `place`. */
export function fixedDigitsCode(ranks: RankCode, key: DataType, shift: Fragment, mask: Fragment): DigitsCode {
  return wgsl`
    ${ranks}
    var<private> place: u32;
    var<private> turn: u32;
    var<private> shift: u32;
    var<private> mask: u32;

    fn enterStep(step: u32) {
      place = step;
      turn = step;
      shift = ${shift};
      mask = ${mask};
    }

    fn keyWord(key: ${key}) -> u32 { return u32(key) << SHIFT; }
    fn digitOf(rank: u32) -> u32 { return (rank >> shift) & mask; }` as DigitsCode;
}
