// Works out integer and boolean expressions on the host, as far as it can.
import { deeper, spend } from '../wgsl/effort.ts';
import type { Token } from '../wgsl/tokenize.ts';
import type { Declared } from './variables.ts';

export interface Values {
  /** The value of a name or an interpolation, if it is known. */
  numberOf(token: Token): number | undefined;
  countOf?(token: Token): number | undefined;
}

/** The binary operators, from the loosest binding to the tightest. */
const OPERATORS: Record<string, (a: number, b: number) => number | boolean>[] = [
  { '||': (a, b) => a || b, '&&': (a, b) => a && b },
  {
    '<=': (a, b) => a <= b,
    '>=': (a, b) => a >= b,
    '==': (a, b) => a === b,
    '!=': (a, b) => a !== b,
    '<': (a, b) => a < b,
    '>': (a, b) => a > b,
  },
  { '|': (a, b) => a | b, '&': (a, b) => a & b, '^': (a, b) => a ^ b },
  { '<<': (a, b) => a * 2 ** b, '>>': (a, b) => Math.floor(a / 2 ** b) },
  { '+': (a, b) => a + b, '-': (a, b) => a - b },
  { '*': (a, b) => a * b, '/': (a, b) => Math.trunc(a / b), '%': (a, b) => a % b },
];

const FUNCTIONS: Record<string, (...args: number[]) => number | undefined> = {
  u32: (a = -1) => (a < 0 ? undefined : a),
  i32: (a) => (a as number) | 0,
  min: (a, b) => Math.min(a as number, b as number),
  max: (a, b) => Math.max(a as number, b as number),
  select: (a, b, condition) => (condition ? b : a),
};

/**
 * Evaluates an expression. A boolean gives 0 or 1. Floats, vectors, unknown names and results that might wrap give
 * nothing.
 */
export function evaluate(tokens: readonly Token[], values: Values): number | undefined {
  spend(tokens.length);
  let at = 0;
  const take = (text: string): boolean => tokens[at]?.text === text && ++at > 0;
  const checked = (value: unknown): number => (Math.abs(value as number) < 2 ** 32 ? Number(value) : NaN);

  function operand(): number {
    if (take('-')) return -deeper(operand);
    if (take('(')) {
      const value = binary(0);
      return take(')') ? value : NaN;
    }
    const token = tokens[at++];
    if (!token) return NaN;
    if (token.kind === 'number') return Number(/^(\d+|0x[\da-f]+)[iu]?$/i.exec(token.text)?.[1]);
    if (!take('(')) return checked(values.numberOf(token));
    if (token.text === 'countOf') {
      const count = values.countOf?.(tokens[at++] as Token);
      return take(')') ? checked(count) : NaN;
    }
    const args = [binary(0)];
    while (take(',') && tokens[at]?.text !== ')') args.push(binary(0));
    const isKnown = take(')') && args.length <= 3 && Object.hasOwn(FUNCTIONS, token.text) && !args.some(Number.isNaN);
    return isKnown ? checked(FUNCTIONS[token.text]?.(...args)) : NaN;
  }

  function binary(level: number): number {
    const operators = OPERATORS[level];
    if (!operators) return deeper(operand);
    let value = binary(level + 1);
    while (at < tokens.length) {
      const pair = (tokens[at] as Token).text + (tokens[at + 1]?.gap ? '' : tokens[at + 1]?.text);
      const name = /^(\|\||&&|<<|>>|[<>=!]=)$/.test(pair) ? pair : (tokens[at] as Token).text;
      if (!Object.hasOwn(operators, name)) break;
      at += name.length;
      const other = binary(level + 1);
      value = Number.isNaN(value + other) ? NaN : checked(operators[name]?.(value, other));
    }
    return value;
  }

  const value = binary(0);
  return at === tokens.length && !Number.isNaN(value) ? value : undefined;
}

/** What a declaration's initialiser gives, unless it declares a float. */
export function initialValue({ type, value }: Declared, values: Values): number | undefined {
  return /^f(16|32|64)$/.test(type[0]?.type?.name ?? type[0]?.text ?? '') ? undefined : evaluate(value, values);
}
