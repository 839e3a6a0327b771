// Products, and sums of products.
import { type DataType, type Fragment, f32, struct, u32, wgsl } from '@gridlaunch/launch-core';
import { constants, repeated } from '../common/constants.ts';
import { doubleSum, singleEnds, singleSum } from './float-sums.wgsl.ts';
import { type Arithmetic, narrowSum, sumInWords } from './integer-sums.wgsl.ts';
import { monoid, type TypedFold } from './monoid.ts';
import { asLong, fromLowWords, isSigned, multiplyCode, negatedLongCode } from './words.wgsl.ts';

/** Expressions for whether the integer `x` is negative, and for the 64 bits of its absolute value. */
function signAndSize(type: DataType, x: Fragment): [negative: Fragment, size: Fragment] {
  const long = asLong(type, x);
  if (!isSigned(type)) return [wgsl`false`, long];
  const negative = wgsl`i32(${long}.y) < 0`;
  const size =
    type.size === 8 ? wgsl`${negatedLongCode()} negatedLongIf(${long}, ${negative})` : wgsl`vec2(u32(abs(${x})), 0)`;
  return [negative, size];
}

/**
 * An integer product. A later factor of zero makes up for any size, so it only notes that it is too large, and raises
 * if a result still is.
 */
function integerProduct({ item, total, raise, initial }: Arithmetic): TypedFold {
  const code = wgsl`
    ${multiplyCode()}
    ${negatedLongCode()}
    ${constants({ IS_LONG: total.size === 8, SIGNED_RESULT: isSigned(total) })}

    fn factorOf(negative: bool, size: vec2u) -> Value { return Value(size.x, size.y, u32(negative), 0); }
    fn isZero(value: Value) -> bool { return (value.low | value.high | value.tooLarge) == 0; }

    fn multiply(a: Value, b: Value) -> Value {
      let size = longProduct(vec2(a.low, a.high), vec2(b.low, b.high));
      let tooLarge = select(a.tooLarge | b.tooLarge | size.z | size.w, 0, isZero(a) | isZero(b));
      return Value(size.x, size.y, a.negative ^ b.negative, tooLarge);
    }

    fn productOf(value: Value) -> ${total} {
      let bits = negatedLongIf(vec2(value.low, value.high), value.negative == 1);
      let losesSign = SIGNED_RESULT & !isZero(value) & ((select(bits.x, bits.y, IS_LONG) >> 31) != value.negative);
      if (losesSign | ((value.tooLarge | select(value.high, 0, IS_LONG)) != 0)) { ${raise ? wgsl`${raise}();` : wgsl``} }
      return ${fromLowWords(total, wgsl`bits`)};
    }`;
  const factorOf = (type: DataType, x: Fragment): Fragment => {
    const [negative, size] = signAndSize(type, x);
    return wgsl`${code} factorOf(${negative}, ${size})`;
  };
  const Factor = struct({ low: u32, high: u32, negative: u32, tooLarge: u32 });
  return {
    type: total,
    monoid: monoid(Factor, wgsl`Value(1, 0, 0, 0)`, wgsl`${code} multiply(a, b)`),
    lift: factorOf(item, wgsl`x`),
    start: initial && factorOf(total, initial),
    finish: wgsl`productOf(value)`,
    overflow: raise && { raise },
  };
}

function asDouble({ name }: DataType, x: Fragment): Fragment {
  return wgsl`f64(${name === 'f16' ? wgsl`f32(${x})` : x})`;
}

export function productFold(product: Arithmetic): TypedFold {
  const { item, total, raise, initial } = product;
  const isFloat = total.name.startsWith('f');
  if (!isFloat && (raise || total.size === 8)) return integerProduct(product);
  if (total.name === 'f64') {
    return {
      type: total,
      monoid: monoid(total, wgsl`f64(1)`, wgsl`a * b`),
      lift: asDouble(item, wgsl`x`),
      start: initial,
    };
  }
  return { ...singleEnds(product), monoid: monoid(isFloat ? f32 : total, wgsl`Value(1)`, wgsl`a * b`) };
}

/** Adds the products of pairs `{ a, b }`. Each product of integers is taken in full. */
export function innerProductFold(sum: Arithmetic): TypedFold {
  const { item, total, raise } = sum;
  const [a, b] = [wgsl`x.a`, wgsl`x.b`];
  if (total.name === 'f64')
    return doubleSum({ ...sum, item: total }, wgsl`${asDouble(item, a)} * ${asDouble(item, b)}`);
  if (total.name[0] === 'f') return { ...singleSum(sum), lift: wgsl`f32(x.a) * f32(x.b)` };
  if (!raise && total.size === 4) return { ...narrowSum(sum), lift: wgsl`x.a * x.b` };
  const [[negativeA, sizeA], [negativeB, sizeB]] = [signAndSize(item, a), signAndSize(item, b)];
  return sumInWords(sum, false, {
    bytes: 2 * item.size,
    words(wide, width) {
      const code = wgsl`
        ${wide}
        ${multiplyCode()}
        fn termOf(size: vec4u, negative: bool) -> Wide {
          var words: Wide;
          ${repeated('word', 0, Math.min(width, 4))`words[word] = size[word];`}
          return negatedIf(words, negative);
        }`;
      return wgsl`${code} termOf(longProduct(${sizeA}, ${sizeB}), ${negativeA} != ${negativeB})`;
    },
  });
}
