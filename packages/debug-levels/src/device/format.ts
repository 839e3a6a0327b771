// The formats of `assert` and `printf`. They stay on the host: only their arguments' words cross from the device.

export interface Conversion {
  readonly flags: string;
  readonly width: number;
  readonly precision: number | undefined;
  /** How many components the argument has: 1, unless it is a vector. */
  readonly components: number;
  /** Whether the argument takes two words, as `u64`, `i64` and `f64` do. */
  readonly isWide: boolean;
  readonly letter: string;
}

export type Format = readonly (string | Conversion)[];

/** An argument of `printf` or `assert`, as the host has read it: a number, or a vector's components. */
export type PrintedValue = number | bigint | (number | bigint)[];

const PIECE = /%%|%([-+ 0#]*)([1-9]\d?)?(?:\.(\d{0,2}))?(?:v([234])|(ll?))?([diuxXfeg])|%[^\s%]{0,8}|\\.|[^%\\]+/gs;
const ESCAPES: Record<string, string> = { n: '\n', t: '\t' };

/** `quoted` is the string as it stands in the code. Throws if it is no format. */
export function parseFormat(quoted: string): Format {
  if (!/^"(?:[^"\\]|\\.)*"$/s.test(quoted)) throw new Error('the format is not one string in double quotes.');
  return Array.from(
    quoted.slice(1, -1).matchAll(PIECE),
    ([piece, flags = '', width, precision, components, wide, letter]) => {
      if (piece === '%%') return '%';
      if (piece.startsWith('\\')) return ESCAPES[piece.slice(1)] ?? piece.slice(1);
      if (!piece.startsWith('%')) return piece;
      if (!letter) throw new Error(`the format has no such conversion as ${piece}.`);
      return {
        flags,
        width: Number(width ?? 0),
        precision: precision === undefined ? undefined : Number(precision),
        components: Number(components ?? 1),
        isWide: wide !== undefined,
        letter,
      };
    },
  );
}

export function conversionsOf(format: Format): Conversion[] {
  return format.filter((piece) => typeof piece !== 'string');
}

export function scalarTypeOf({ letter }: Conversion): 'u32' | 'i32' | 'f32' {
  return 'feg'.includes(letter) ? 'f32' : 'di'.includes(letter) ? 'i32' : 'u32';
}

export function wordsOf({ components, isWide }: Conversion): number {
  return isWide ? 2 : components;
}

export function wordsIn(format: Format): number {
  return conversionsOf(format).reduce((sum, conversion) => sum + wordsOf(conversion), 0);
}

const READERS = {
  u32: ['getUint32', 'getBigUint64'],
  i32: ['getInt32', 'getBigInt64'],
  f32: ['getFloat32', 'getFloat64'],
} as const;

/** Decodes a format's arguments from the start of `words`. */
export function valuesOf(format: Format, words: Uint32Array): PrintedValue[] {
  const view = new DataView(words.buffer, words.byteOffset, words.byteLength);
  let next = 0;
  return conversionsOf(format).map((conversion) => {
    const reader = READERS[scalarTypeOf(conversion)][conversion.isWide ? 1 : 0];
    const parts = Array.from({ length: conversion.components }, (_, part) => view[reader](4 * (next + part), true));
    next += wordsOf(conversion);
    return parts.length > 1 ? parts : (parts[0] as number);
  });
}

function floatDigits(size: number, letter: string, precision = 6): string {
  if (!Number.isFinite(size)) return Number.isNaN(size) ? 'nan' : 'inf';
  // toFixed turns to exponents from 10^21 on, where every float is a whole number.
  if (letter === 'f') return size < 1e21 ? size.toFixed(precision) : BigInt(size) + (0).toFixed(precision).slice(1);
  if (letter === 'e') return size.toExponential(precision).replace(/e([-+])(\d)$/, 'e$10$2');
  const significant = Math.max(precision, 1);
  const exponent = Number(size.toExponential(significant - 1).split('e')[1]);
  const isPlain = exponent >= -4 && exponent < significant;
  const digits = isPlain
    ? floatDigits(size, 'f', Math.min(100, significant - 1 - exponent))
    : floatDigits(size, 'e', significant - 1);
  return digits.replace(/(\.\d*?)0*(?=e|$)/, '$1').replace(/\.(?=e|$)/, '');
}

function showNumber(value: number | bigint, conversion: Conversion): string {
  const { flags, width, precision, letter } = conversion;
  const isNegative = value < 0 || Object.is(value, -0);
  const size = isNegative ? -value : value;
  const isHex = letter.toLowerCase() === 'x';
  const digits =
    scalarTypeOf(conversion) === 'f32'
      ? floatDigits(size as number, letter, precision)
      : size.toString(isHex ? 16 : 10).padStart(precision ?? 1, '0');
  const sign = isNegative ? '-' : flags.includes('+') ? '+' : flags.includes(' ') ? ' ' : '';
  const prefix = sign + (isHex && flags.includes('#') ? '0x' : '');
  const padsWithZeros = flags.includes('0') && !flags.includes('-');
  const text = prefix + digits.padStart(padsWithZeros ? width - prefix.length : 0, '0');
  return (letter === 'X' ? text.toUpperCase() : text)[flags.includes('-') ? 'padEnd' : 'padStart'](width);
}

/** Formats the values as C's printf would, but without a final line break. */
export function render(format: Format, values: readonly PrintedValue[]): string {
  let next = 0;
  const pieces = format.map((piece) => {
    if (typeof piece === 'string') return piece;
    const value = values[next++] as PrintedValue;
    return Array.isArray(value)
      ? `(${value.map((each) => showNumber(each, piece)).join(', ')})`
      : showNumber(value, piece);
  });
  return pieces.join('').replace(/\n$/, '');
}
