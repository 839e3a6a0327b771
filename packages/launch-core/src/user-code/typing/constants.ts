// Works out constant expressions on the host, so that a literal beside a 64-bit number keeps its full precision.
import type { DataType } from '../../types/data-type.ts';
import { SUFFIXES } from '../layout.ts';
import type { Type } from './types.ts';

/** An integer is a `bigint`, and a float a `number`. */
export type Constant = bigint | number;

/** A float with a suffix has 32 bits or fewer, and its value is left to the device. */
export function readLiteral(literal: string): { type: Type; value?: Constant; narrowValue?: bigint } {
  const text = literal.toLowerCase();
  const [, digits, sign] = /^(\d+|0x[\da-f]+)([iu])?$/.exec(text) ?? [];
  if (digits)
    return sign ? { type: SUFFIXES[sign], narrowValue: BigInt(digits) } : { type: 'int', value: BigInt(digits) };
  if (/^(?!0x[^p]*$).*[fh]$/.test(text)) return { type: SUFFIXES[text.slice(-1)] };
  const [isHex, whole, fraction = '', power = 0] = /^0x([\da-f]*)\.?([\da-f]*)(?:p([+-]?\d+))?$/.exec(text) ?? [];
  // The power of two is applied in two halves, since the whole might not be a finite number.
  const exponent = Number(power) - 4 * fraction.length;
  const scaled = (unscaled: number): number => unscaled * 2 ** (exponent >> 1) * 2 ** (exponent - (exponent >> 1));
  const value = isHex ? scaled(Number(`0x${whole}${fraction}`)) : Number(text);
  return Number.isFinite(value) ? { type: 'float', value } : { type: 'float' };
}

/** Each works on two numbers, and on two bigints. */
const OPERATIONS: Record<string, (a: bigint, b: bigint) => bigint | false> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => b !== 0n && a / b,
  '%': (a, b) => b !== 0n && a % b,
  '&': (a, b) => a & b,
  '|': (a, b) => a | b,
  '^': (a, b) => a ^ b,
  '<<': (a, b) => b >= 0 && b < 64 && a << b,
  '>>': (a, b) => b >= 0 && a >> b,
  min: (a, b) => (a - b < 0 ? a : b),
  max: (a, b) => (a - b < 0 ? b : a),
  abs: (a) => (a < 0 ? -a : a),
  Neg: (a) => -a,
  Not: (a) => ~a,
};

/** The functions that WGSL and `Math` define alike. */
const MATH = /^(abs|min|max|floor|ceil|trunc|sqrt|pow|exp|log2?|a?(sin|cos|tan)h?|atan2)$/;

/** The result of an operator or a function, if the host knows all that goes into it. */
export function fold(name: string, args: readonly (Constant | undefined)[]): Constant | undefined {
  const operation = Object.hasOwn(OPERATIONS, name) ? OPERATIONS[name] : undefined;
  const arity = /^\W|^(min|max|pow|atan2)$/.test(name) ? 2 : 1;
  if (args.includes(undefined) || args.length !== arity) return undefined;
  if (operation && args.every((each) => typeof each === 'bigint')) {
    const result = operation(...(args as [bigint, bigint]));
    // The bound keeps a chain of products from growing without end.
    return result !== false && BigInt.asIntN(130, result) === result ? result : undefined;
  }
  const numbers = args.map(Number) as [never, never];
  if (MATH.test(name)) return Math[name as 'pow'](...numbers);
  return /^([-+*/%]|Neg)$/.test(name) ? (operation?.(...numbers) as Constant) : undefined;
}

/** The two words of a value that fits its 64-bit type. */
export function wordsOf({ codec }: DataType, value: Constant): string {
  const view = new DataView(new ArrayBuffer(8));
  codec.write(view, 0, value as never);
  return `${view.getUint32(0, true)}, ${view.getUint32(4, true)}`;
}

/** Gives the reciprocal of a constant divisor, as `u64Div` takes it in its last argument. */
export function reciprocalOf(divisor: Constant | undefined): string {
  const size = typeof divisor === 'bigint' ? (divisor < 0 ? -divisor : divisor) : 0n;
  if (size < 2) return 'vec3<u32>()';
  const bits = BigInt((size - 1n).toString(2).length);
  const reciprocal = (((1n << bits) - size) << 64n) / size + 1n;
  return `vec3<u32>(${reciprocal & 0xffff_ffffn}, ${reciprocal >> 32n}, ${bits})`;
}
