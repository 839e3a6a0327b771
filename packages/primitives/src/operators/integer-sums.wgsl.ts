// Integer sums. A total gets one word more than its type has, which fewer than 2^32 items cannot overflow, and is tested
// when it becomes a result. A scan stays narrow and tests each step, since each is a result.
import type { DataType, DeviceFn, Fragment } from '@gridlaunch/launch-core';
import { wgsl } from '../common/bare.ts';
import { constants, repeated } from '../common/constants.ts';
import type { Declares } from '../common/declares.ts';
import { countingFold, type OwnItems, type TypedFold } from './monoid.ts';
import { asLong, fromLowWords, isSigned, type WideCode, wideSum } from './words.wgsl.ts';

/** What a sum or a product is asked for. */
export interface Arithmetic {
  readonly item: DataType;
  readonly total: DataType;
  /** This raises `overflow`. It is absent if results are to wrap. */
  readonly raise: DeviceFn | undefined;
  /** An expression of the type `total` for the value to start from, if there is one. */
  readonly initial: Fragment | undefined;
}

/** Each item is not added as it is, but gives a term of up to `bytes`. */
export interface Terms {
  readonly bytes: number;
  /** An expression of `x` for the term's `Wide`. */
  words(wide: WideCode, width: number): Fragment;
}

/** A sum in WGSL's own 32-bit integers, or vectors of them. It wraps, or is checked step by step. */
export function narrowSum({ total, raise, initial }: Arithmetic): TypedFold {
  return { ...countingFold(total), type: total, start: initial, overflow: raise && { raise, byStep: true } };
}

/**
 * Adds a thread's 32-bit items with no carry for each. Their high halves, added apart, tell how often the sum wrapped.
 */
const inHalves: OwnItems = (loader) =>
  wgsl`
  ${loader}
  fn plusOwnItems(first: Value) -> Value {
    var low = 0u;
    var high = Item();
    for (var step = 0u; step < ITEMS; step++) {
      let x = select(0, items[step], indexOf(step) < itemCount());
      low += u32(x);
      high += x >> 16;
    }
    return combine(first, vec2(low, u32(high >> 16) + u32(low < u32(high) << 16)));
  }` as Declares<'plusOwnItems'>;

/** A sum of scalars in words. With `byStep`, it has no more words than its results. */
export function sumInWords({ item, total, raise, initial }: Arithmetic, byStep: boolean, terms?: Terms): TypedFold {
  const testsTotals = raise && !byStep;
  const width = (testsTotals ? Math.max(total.size, terms?.bytes ?? 0) + 4 : total.size) / 4;
  // Two words are kept as a vector, so that they are loaded and stored at once.
  const [monoid, wide] = wideSum(width, width === 2 ? 'vec' : 'array');
  const code = wgsl`
    ${wide}
    ${constants({ RESULT_WORDS: total.size / 4, SIGNED_RESULT: isSigned(total) })}

    fn signWord(word: u32, isSigned: bool) -> u32 { return select(0, u32(i32(word) >> 31), isSigned); }

    fn extended(long: vec2u, isSigned: bool) -> Value {
      var words: Wide;
      ${repeated('word', 0, width)`words[word] = select(signWord(long.y, isSigned), long[word % 2], word < 2);`}
      return words;
    }

    fn narrowed(words: Wide) -> ${total} {
      var excess = 0u;
      ${repeated('word', total.size / 4, width)`excess |= words[word] ^ signWord(words[RESULT_WORDS - 1], SIGNED_RESULT);`}
      ${testsTotals ? wgsl`if (excess != 0) { ${raise}(); }` : wgsl``}
      return ${fromLowWords(total, wgsl`words`)};
    }`;
  const extended = (type: DataType, x: Fragment): Fragment =>
    wgsl`${code} extended(${asLong(type, x)}, ${wgsl.raw(`${isSigned(type)}`)})`;
  return {
    type: total,
    monoid,
    lift: terms ? terms.words(wide, width) : extended(item, wgsl`x`),
    ownItems: item.size === 4 && width === 2 && !terms ? inHalves : undefined,
    start: initial && extended(total, initial),
    finish: wgsl`${code} narrowed(value)`,
    overflow: raise && { raise, byStep },
  };
}
