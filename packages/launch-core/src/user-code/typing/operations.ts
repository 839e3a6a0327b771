// What operators, conversions and WGSL's functions mean. Those on 64-bit numbers become calls of the prelude.
import type { DataType } from '../../types/data-type.ts';
import { wideTypeNamed } from '../../types/scalars.ts';
import { prelude } from '../prelude/wide.ts';
import { resultType } from './builtins.ts';
import { type Constant, fold, reciprocalOf, wordsOf } from './constants.ts';
import type { Cursor, Expression, Piece, Span } from './cursor.ts';
import {
  isAbstract,
  isList,
  isWide,
  isWords,
  nameOf,
  scalarOf,
  type Type,
  unify,
  type Wide,
  withScalar,
} from './types.ts';

/** The prelude's name for each operator, after that of the type. */
const OPERATORS: Record<string, string> = {
  '+': 'Add',
  '-': 'Sub',
  '*': 'Mul',
  '/': 'Div',
  '%': 'Rem',
  '<<': 'Shl',
  '>>': 'Shr',
  '==': 'Equal',
  '!=': 'Differs',
  '<': 'Less',
  '>': 'Greater',
  '<=': 'AtMost',
  '>=': 'AtLeast',
};
const COMPARISON = /^([<>]|.=)$/;
const FUNCTION = /^(abs|min|max|clamp|floor|ceil|trunc|sqrt|isNan|isFinite)$/;
/** These move their first argument's bits, and compute nothing. */
const MOVING = /^(workgroupUniformLoad$|subgroup(Shuffle|Broadcast)|quad(Broadcast|Swap))/;
/** For each narrow type: the 64-bit type that holds its values, and the narrow one that is on the way. */
const WIDENED: Partial<Record<string, readonly [Wide, string]>> = {
  bool: ['u64', 'u32'],
  u32: ['u64', 'u32'],
  i32: ['i64', 'i32'],
  int: ['i64', 'i32'],
  f16: ['f64', 'f32'],
  f32: ['f64', 'f32'],
};

const capitalized = (name: string): string => name.replace(/./, (letter) => letter.toUpperCase());
const spanOf = (first: Span, last: Span): Span => ({ start: first.start, end: last.end });

export class Operations {
  constructor(readonly cursor: Cursor) {}

  /** Refuses to apply `what` to the 64-bit `type`. */
  refuseUse(at: number, what: string, type: Type): never {
    const other =
      type !== 'f64' && /^(floor|ceil|trunc|sqrt|isNan|isFinite)$/.test(what)
        ? 'f64'
        : type === 'f64'
          ? 'f32'
          : `${String(type)[0]}32`;
    const conversion = /^[&|^~<>]/.test(what) && type === 'f64' ? 'i64' : other;
    return this.cursor.refuse(
      at,
      `${what} cannot take a number of type ${type}.`,
      `Convert it with ${conversion}(…), or take its words with .x and .y.`,
    );
  }

  /** The prelude's function `name`, if it has one. */
  #function(at: number, name: string): Piece | undefined {
    const declaration = prelude().get(name) ?? prelude().get(name.replace(/^i64/, 'u64'));
    return declaration && { kind: 'declared', token: { ...this.cursor.tokenAt(at), gap: ' ' }, declaration };
  }

  /** The function for what the code calls `what`. */
  #operation(at: number, what: string, type: Wide, name = ''): Piece {
    return this.#function(at, type + name) ?? this.refuseUse(at, what, type);
  }

  #wrap(span: Span, name: string): void {
    this.cursor.surround(span, [this.#function(span.start, name) ?? name, '('], [')']);
  }

  /** Writes the words of `given` in place of an expression. With `wraps`, an integer is cut to 64 bits. */
  #literal(span: Span, type: Wide, given: Constant, wraps = false): Expression {
    let value = type === 'f64' ? Number(given) : Number.isInteger(given) ? BigInt(given) : given;
    if (wraps && typeof value === 'bigint') value = BigInt[type === 'i64' ? 'asIntN' : 'asUintN'](64, value);
    const data = wideTypeNamed(type) as DataType;
    if (data.codec.problem(value))
      this.cursor.refuse(
        span.start,
        `${given} does not fit ${type}.`,
        'Convert the 64-bit number beside it, as with f64(…) or i64(…).',
      );
    this.cursor.replace(span, [`vec2<u32>(${wordsOf(data, value)})`]);
    return { ...spanOf(span, span), type, value };
  }

  /** The result of an operation, if the host can work it out. */
  #folded(span: Span, name: string, args: readonly Expression[], wide?: Wide): Expression | undefined {
    const value = fold(
      name,
      args.map((each) => each.value),
    );
    if (value === undefined) return undefined;
    return wide
      ? this.#literal(span, wide, value, true)
      : { ...span, type: typeof value === 'bigint' ? 'int' : 'float', value };
  }

  /** Puts `given` where a value of `wanted` belongs. A 64-bit number and its two words pass for each other. */
  coerce(given: Expression, wanted: Type): Expression {
    const { type, value, start, end, widen } = given;
    if (!wanted || type === wanted || !(isWide(type) || isWide(wanted))) return given;
    if (isWide(wanted) && !isWide(type) && value !== undefined) return this.#literal(given, wanted, value);
    if (isWide(wanted) && widen) widen(wanted);
    else if (type && !isWords(type) && !isWords(wanted)) {
      const conversion = `${typeof wanted === 'string' ? wanted : 'f32'}(…)`;
      const fix = isAbstract(type) ? `Write each literal in it as ${conversion}.` : `Convert it with ${conversion}.`;
      this.cursor.refuse(start, `this is ${nameOf(type)}, where ${nameOf(wanted)} is needed.`, fix);
    }
    return { start, end, type: wanted };
  }

  /** Makes of `given` a value of the scalar type `to`, where one of the two has 64 bits. `call` is all of `to(given)`. */
  convert(call: Span, given: Expression, to: string): Expression {
    let { type: from, narrowValue, value = narrowValue } = given;
    if (isWide(to) && value !== undefined && (from !== 'f64' || to === 'f64'))
      return this.#literal(
        call,
        to,
        to !== 'f64' && typeof value === 'number' ? Math.trunc(value) : value,
        isWide(from),
      );
    if (given.widen || isWords(from)) return { ...this.coerce(given, to), ...call };

    const step = (next: string): void => {
      if (from !== next && (from === 'f64' || next === 'f64' || !isWide(from)))
        this.#wrap(given, `${next}From${capitalized(from as string)}`);
      from = next;
    };
    if (!isWide(from)) {
      const fix = `Give it a type first, as in ${to}(f32(…)), or write each literal as ${to}(…).`;
      const [wide, narrow] =
        WIDENED[from as string] ?? this.cursor.refuse(given.start, `${to} cannot convert ${nameOf(from)}.`, fix);
      if (from === 'bool' || from === 'f16') this.#wrap(given, narrow);
      from = narrow;
      step(wide);
    }
    if (to === 'bool' || to === 'f16') this.refuseUse(call.start, to, from);
    if (to === 'f32') step('f64');
    if (from === 'f64' || isWide(to)) step(to);
    else this.cursor.surround(given, ['('], [').x']);
    return { ...call, type: to };
  }

  unary(at: number, operator: string, operand: Expression): Expression {
    const { type } = operand;
    const span = { start: at, end: operand.end };
    if (operator === '&' || operator === '*') return { ...span, type };
    const wide = isWide(type) ? type : undefined;
    if (wide && (operator === '!' || (operator === '~' && wide === 'f64'))) this.refuseUse(at, operator, wide);
    const folded = operator !== '!' && this.#folded(span, operator === '-' ? 'Neg' : 'Not', [operand], wide);
    if (folded) return folded;
    if (wide && operator === '-') {
      this.cursor.replace({ start: at, end: at + 1 }, []);
      this.cursor.surround(span, [this.#operation(at, operator, wide, 'Neg'), '('], [')']);
    }
    return { ...span, type };
  }

  binary(left: Expression, operator: string, right: Expression): Expression {
    const span = spanOf(left, right);
    const wide = [left.type, right.type].find(isWide);
    const isShift = operator === '<<' || operator === '>>';
    const isComparison = COMPARISON.test(operator);
    if (!wide) {
      const common = isShift ? left.type : unify(left.type, right.type);
      return (
        this.#folded(span, operator, [left, right]) ?? {
          ...span,
          type: isComparison ? withScalar(common, 'bool') : common,
        }
      );
    }

    // Bitwise operators act on the two words as they do on the number.
    const isBitwise = /^[&|^]$/.test(operator) && wide !== 'f64';
    const callee = isBitwise ? undefined : this.#operation(left.end, operator, wide, OPERATORS[operator]);
    const [a, b] = [this.coerce(left, wide), isShift ? this.#shiftCount(right) : this.coerce(right, wide)];
    const folded = this.#folded(span, operator, [a, b], wide);
    if (folded) return folded;
    if (callee) {
      const reciprocal = /^[/%]$/.test(operator) && wide !== 'f64' ? `, ${reciprocalOf(b.value)}` : '';
      this.cursor.replace({ start: left.end, end: right.start }, [',']);
      this.cursor.surround(span, [callee, '('], [`${reciprocal})`]);
    }
    return { ...span, type: isComparison ? 'bool' : wide };
  }

  #shiftCount(count: Expression): Expression {
    if (count.type === 'u64' || count.type === 'i64') this.#wrap(count, 'shiftCount');
    else if (count.type && count.type !== 'u32' && count.type !== 'int')
      this.cursor.refuse(count.start, `the count of a shift is ${nameOf(count.type)}.`, 'Convert it with u32(…).');
    return { ...count, value: count.value ?? count.narrowValue };
  }

  /** A call of a function that the code does not declare. */
  call(span: Span, name: string, args: readonly Expression[]): Expression {
    const types = args.map(({ type }) => type);
    const isTest = name === 'isNan' || name === 'isFinite';
    const wide = types.find(isWide) ?? (isTest && isAbstract(types[0]) ? 'f64' : undefined);
    const choices = name === 'select' ? args.slice(0, 2) : [];
    const widen = (type: Wide): void => {
      for (const choice of choices) this.coerce(choice, type);
    };
    if (!wide && isTest) return this.#testFloat(span, name, types[0]);
    if (!wide) {
      const isOpen = choices.length > 0 && choices.every((each) => each.value !== undefined || each.widen);
      return (
        this.#folded(span, name, args) ?? { ...span, type: resultType(name, types), widen: isOpen ? widen : undefined }
      );
    }

    if ((choices.length > 0 || MOVING.test(name)) && !types.slice(choices.length || 1).some(isWide)) {
      widen(wide);
      return { ...span, type: wide };
    }
    const callee = this.#operation(span.start, name, wide, FUNCTION.test(name) ? capitalized(name) : '');
    const folded = this.#folded(
      span,
      name,
      args.map((each) => this.coerce(each, wide)),
      wide,
    );
    if (!folded) this.cursor.replace({ start: span.start, end: span.start + 1 }, [callee]);
    return folded ?? { ...span, type: isTest ? 'bool' : wide };
  }

  /** Types `isNan` or `isFinite`. They test the bits, since WGSL lets a compiler assume that floats are finite. */
  #testFloat(span: Span, name: string, type: Type): Expression {
    if (!/^f(16|32|loat)$/.test(String(scalarOf(type))))
      this.cursor.refuse(span.start, `${name} takes a float, and not ${nameOf(type)}.`, 'Convert it with f32(…).');
    const [float, word] = ['f32', 'u32'].map((scalar) => (isList(type) ? `vec${type.size}<${scalar}>` : scalar));
    this.cursor.replace({ start: span.start, end: span.start + 1 }, [`((bitcast<${word}>(${float}`]);
    this.cursor.surround(span, [], [`) & ${word}(0x7fffffff)) ${name === 'isNan' ? '>' : '<'} ${word}(0x7f800000))`]);
    return { ...span, type: withScalar(type, 'bool') };
  }

  /** A call of a type. */
  construct(span: Span, type: Type, args: readonly Expression[]): Expression {
    const [first] = args;
    const types = args.map((each) => each.type);
    const wide = types.find(isWide);
    if (isWide(type) && !first) return this.#literal(span, type, 0);
    if (typeof type === 'string' && first && args.length === 1 && (wide || isWide(type)))
      return this.convert(span, first, type);
    if (isList(type) && !type.size) {
      const of = type.of ?? wide ?? types.reduce(unify, types[0]);
      for (const each of args) this.coerce(each, of);
      return { ...span, type: { of } };
    }
    if (typeof type === 'object' && !isList(type)) {
      const fields = [...type.fields.values()];
      for (const [at, each] of args.entries()) this.coerce(each, fields[at]);
    } else if (wide && (isWide(type) || scalarOf(type) !== 'u32')) {
      // A 64-bit number may be turned only into a vector that names `u32` as its element.
      this.refuseUse(span.start, this.cursor.tokenAt(span.start).text, wide);
    }
    return { ...span, type: withScalar(type, scalarOf(type) ?? scalarOf(types.reduce(unify, types[0]))) };
  }
}
