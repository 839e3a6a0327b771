// Values as lists of words, and integers of many words, lowest first.
import { type DataType, type Fragment, u32 } from '@gridlaunch/launch-core';
import { bareList } from '@gridlaunch/launch-core/abi';
import { wgsl } from '../common/bare.ts';
import { constants, repeated } from '../common/constants.ts';
import type { Declares } from '../common/declares.ts';
import { type Monoid, monoid } from './monoid.ts';

export type WordsCode = Declares<'WORDS' | 'Words' | 'toWords' | 'fromWords'>;

/** Converts between a type and a word for each of its leaves. */
export function wordsCode(type: DataType): WordsCode {
  // An f16 travels as the f32 that holds it exactly.
  const carrier = (name: string): string => (name === 'f16' ? 'f32' : name);
  const { leaves } = type;
  const loads = leaves.map(({ path, name }, at) => `words[${at}] = bitcast<u32>(${carrier(name)}(value${path}));`);
  const stores = leaves.map(({ path, name }, at) => `value${path} = ${name}(bitcast<${carrier(name)}>(words[${at}]));`);
  return wgsl`
    ${constants({ WORDS: leaves.length })}
    alias Words = array<u32, WORDS>;
    fn toWords(value: ${type}) -> Words { var words: Words; ${wgsl.raw(loads.join(' '))} return words; }
    fn fromWords(words: Words) -> ${type} { var value: ${type}; ${wgsl.raw(stores.join(' '))} return value; }` as WordsCode;
}

export type WideCode = Declares<'WIDTH' | 'Wide' | 'negatedIf'>;

/** The sum of integers of so many words, which wraps, and the code to work on those integers. */
export function wideSum(width: number, kind: 'array' | 'vec' = 'array'): [Monoid, WideCode] {
  const type = bareList(kind, u32, width);
  const code = wgsl`
    ${constants({ WIDTH: width })}
    alias Wide = ${type};

    fn addWide(a: Wide, b: Wide) -> Wide {
      var sum: Wide;
      var carry = 0u;
      ${repeated('word', 0, width)`
        let partial = a[word] + b[word];
        sum[word] = partial + carry;
        carry = u32((partial < a[word]) | (sum[word] < partial));`}
      return sum;
    }

    fn negatedIf(words: Wide, negates: bool) -> Wide {
      var result: Wide;
      var carry = u32(negates);
      ${repeated('word', 0, width)`
        result[word] = select(words[word], ~words[word], negates) + carry;
        carry &= u32(words[word] == 0);`}
      return result;
    }` as WideCode;
  return [monoid(type, wgsl`Value()`, wgsl`${code} addWide(a, b)`), code];
}

export function isSigned({ name }: DataType): boolean {
  return /^(vec\d<)?i/.test(name);
}

/** An expression for the 64 bits of the integer `x`, as a `vec2u`. */
export function asLong(type: DataType, x: Fragment): Fragment {
  if (type.size === 8) return wgsl`vec2u(${x})`;
  return isSigned(type) ? wgsl`vec2u(vec2(${x}, ${x} >> 31))` : wgsl`vec2u(${x}, 0)`;
}

/** An expression for the integer of `type` whose words start the list `words`. */
export function fromLowWords(type: DataType, words: Fragment): Fragment {
  return type.size === 8 ? wgsl`vec2u(${words}[0], ${words}[1])` : wgsl`${type}(${words}[0])`;
}

/** Negates 64 bits if `negates` holds. */
export function negatedLongCode(): Declares<'negatedLongIf'> {
  return wgsl`
    fn negatedLongIf(x: vec2u, negates: bool) -> vec2u {
      return select(x, ~x + vec2(1, u32(x.x == 0)), negates);
    }` as Declares<'negatedLongIf'>;
}

export type MultiplyCode = Declares<'wideProduct' | 'plusWord' | 'longProduct'>;

/** All the bits of the product of two unsigned integers, of 32 bits each or of 64. */
export function multiplyCode(): MultiplyCode {
  return wgsl`
    fn wideProduct(factors: vec2u) -> vec2u {
      let low = factors & vec2u(0xffff);
      let high = factors >> vec2u(16);
      let first = high.x * low.y + ((low.x * low.y) >> 16);
      let second = low.x * high.y + (first & 0xffff);
      return vec2u(factors.x * factors.y, high.x * high.y + (first >> 16) + (second >> 16));
    }

    fn plusWord(long: vec2u, word: u32) -> vec2u { return long + vec2(word, u32(long.x > ~word)); }

    fn longProduct(a: vec2u, b: vec2u) -> vec4u {
      let first = wideProduct(vec2(a.x, b.x));
      let second = plusWord(wideProduct(vec2(a.y, b.x)), first.y);
      let third = plusWord(wideProduct(vec2(a.x, b.y)), second.x);
      return vec4(first.x, third.x, plusWord(plusWord(wideProduct(vec2(a.y, b.y)), second.y), third.y));
    }` as MultiplyCode;
}
