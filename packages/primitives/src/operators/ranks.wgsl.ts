// A key's rank is an unsigned number by which the keys are to ascend. Every NaN has the highest.
import { type DataType, type Fragment, u32 } from '@gridlaunch/launch-core';
import { wgsl } from '../common/bare.ts';
import { constants } from '../common/constants.ts';
import type { Declares } from '../common/declares.ts';

export type RankCode = Declares<'SHIFT' | 'LOWEST' | 'isNan' | 'rankOf' | 'rankOfNumber' | 'numberOf'>;

/**
 * For the word of a key: its bits, shifted up by `SHIFT` if it is narrow, or its high half if it is wide. The ranks of
 * numbers run from `LOWEST` to `~LOWEST`.
 */
export function rankCode({ name, size }: DataType, descending = false): RankCode {
  // The sign and the direction are run-time values, so all integer sorts share their pipelines.
  const flip = u32(((descending ? ~0 : 0) ^ (name[0] === 'u' ? 0 : 1 << 31)) >>> 0);
  const INFINITY = size === 2 ? 0x7c000000 : 0x7f800000;
  return wgsl`
    ${constants({ IS_FLOAT: name[0] === 'f', SHIFT: Math.max(0, 32 - 8 * size), INFINITY })}
    const LOWEST = select(0, 0x7fffffff - INFINITY, IS_FLOAT);

    fn isNan(word: u32) -> bool { return IS_FLOAT && (word & 0x7fffffff) > INFINITY; }
    // A negative float's other bits fall as it rises.
    fn mirrored(word: u32) -> u32 { return word ^ select(0, u32(i32(word) >> 31) & 0x7fffffff, IS_FLOAT); }
    // These two functions assume that the key is not NaN.
    fn rankOfNumber(word: u32) -> u32 { return mirrored(word) ^ ${flip}; }
    fn numberOf(rank: u32) -> u32 { return mirrored(rank ^ ${flip}); }
    fn rankOf(word: u32) -> u32 { return select(rankOfNumber(word), ~0u, isNan(word)); }` as RankCode;
}

/** Statements that return the rank of the key `x`. */
export function rankStatements(type: DataType, descending: boolean): Fragment {
  const code = rankCode(type, descending);
  if (type.size < 8) return wgsl`${code} return rankOf(u32(x) << SHIFT);`;
  return wgsl`
    ${code}
    let low = x.x ^ select(0, u32(i32(x.y) >> 31), IS_FLOAT) ^ ${u32(descending ? 2 ** 32 - 1 : 0)};
    return select(vec2(low, rankOfNumber(x.y)), ~vec2u(), IS_FLOAT && f64IsNan(x));`;
}
