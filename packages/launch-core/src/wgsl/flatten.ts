// Turns a tree of fragments and device functions into plain token lists.

import { type DataType, isDataType } from '../types/data-type.ts';
import { type DeviceFn, type ErrorTypes, type Explanation, isDeviceFn } from './device-fn.ts';
import { admitSource, deeper, spend } from './effort.ts';
import type { Closure, Fragment, Interpolation } from './fragment.ts';
import { type Capture, isCapture } from './slots.ts';
import type { Origin } from './source.ts';
import { HOLE, outermost, type Token, tokenize } from './tokenize.ts';

/** A namespace: the kernel, or one device function with the helpers spliced into it. */
export interface Unit {
  readonly name: string;
  readonly errors: ErrorTypes;
  readonly explanation?: Explanation | undefined;
  /** What its declarations' names start with in the module. Empty for the kernel. */
  readonly prefix: string;
  /** Module-scope code. The lists are parsed apart, so that a slip in one cannot swallow the next. */
  readonly parts: Token[][];
}

/** A token, perhaps with the type that it names. */
export interface FlatToken extends Token {
  readonly type?: DataType;
}

const MODULE_KEYWORDS = new Set(['fn', 'struct', 'alias', 'enable', 'requires', 'override']);
const STATEMENT_KEYWORDS = new Set(['let', 'var', 'const', 'return', 'if', 'while', 'switch', 'case']);

/** Whether `tokens` are an expression with an operator at the top, which a neighbouring one could tear apart. */
function needsParentheses(tokens: readonly Token[]): boolean {
  const top = outermost(tokens);
  const symbols = top.map(({ kind, text, gap }) => gap + (kind === 'symbol' ? text : 'x')).join('');
  const isAssignment = /(?<![=!<>])=(?!=)|<<=|>>=/.test(symbols);
  const isExpression = !isAssignment && !/[;{,:@]/.test(symbols) && !STATEMENT_KEYWORDS.has(top[0]?.text ?? '');
  return isExpression && /^\s*[-!~*&(x].*?[-+*/%&|^<>=]/s.test(symbols) && /[x)\]]$/.test(symbols);
}

/** Generated tokens, whose errors point at `origin`. */
export function synthesize(origin: Origin, text: string): Token[] {
  return tokenize({ name: '', text }).map((token) => ({ ...token, source: origin.source, offset: origin.offset }));
}

/** The kernel's unit first, then one for each device function. `paramOf` numbers the run-time values. */
export function flatten(
  name: string,
  code: Fragment,
  errors: ErrorTypes,
  paramOf: (capture: Capture) => number,
): Unit[] {
  const kernel: Unit = { name, errors, prefix: '', parts: [] };
  const units = [kernel];
  const functionNames = new Map<string, string>();
  const hoisted = new Set<string>();
  const identity = ({ key, captures }: Closure): string => `${key}(${captures.map(paramOf)})`;

  function expand(fragment: Fragment, unit: Unit, atModuleScope: boolean): FlatToken[] {
    const holes = new Map<number, Interpolation>();
    let text = fragment.strings[0] as string;
    fragment.values.forEach((value, index) => {
      holes.set(text.length, value);
      text += HOLE + fragment.strings[index + 1];
    });

    admitSource(text);
    const own = tokenize({ name: unit.name, text }, holes);
    const top = new Set(outermost(own));
    const declares = atModuleScope || [...top].some((token) => MODULE_KEYWORDS.has(token.text));
    const tokens: FlatToken[] = [];
    let afterHole = false;
    for (const original of own) {
      const token: Token = afterHole || original.kind === 'hole' ? { ...original, gap: original.gap || ' ' } : original;
      afterHole = token.kind === 'hole';
      const value = afterHole ? holes.get(token.offset) : undefined;
      const startsDeclaration = declares && top.has(original) && /^[;}]?$/.test(tokens.at(-1)?.text ?? '');
      if (!value) tokens.push(token);
      else for (const each of deeper(() => splice(token, value, unit, startsDeclaration))) tokens.push(each);
    }
    spend(tokens.length);
    if (!declares) return tokens;
    unit.parts.push(tokens);
    hoisted.add(unit.prefix + identity(fragment));
    return [];
  }

  function splice(hole: Token, value: Interpolation, unit: Unit, atModuleScope: boolean): FlatToken[] {
    if (isDataType(value)) return [{ ...hole, kind: 'generated', type: value }];
    if (isCapture(value)) return [{ ...hole, param: paramOf(value) }];
    if (isDeviceFn(value)) return atModuleScope ? [] : [{ ...hole, kind: 'word', text: define(value) }];
    if (hoisted.has(unit.prefix + identity(value))) return [];
    const tokens = expand(value as Fragment, unit, atModuleScope);
    return needsParentheses(tokens) ? [...synthesize(hole, '('), ...tokens, ...synthesize(hole, ')')] : tokens;
  }

  function define(fn: DeviceFn): string {
    const known = functionNames.get(identity(fn));
    if (known) return known;
    const functionName = `gl_fn${units.length}`;
    functionNames.set(identity(fn), functionName);
    const unit: Unit = {
      name: fn.name,
      errors: fn.errors,
      explanation: fn.explanation,
      prefix: `${functionName}_`,
      parts: [],
    };
    units.push(unit);

    const body = expand(fn.code, unit, fn.isModule === true);
    if (fn.isModule) {
      // The outermost part is the last to be finished.
      const own = unit.parts.pop() as Token[];
      unit.parts.push(own.map((token) => (token.text === 'main' ? { ...token, text: functionName } : token)));
      return functionName;
    }
    const first = body[0] ?? { source: { name: fn.name, text: '' }, offset: 0 };
    const last = body.at(-1) ?? first;
    const typed = (type: DataType): FlatToken => ({ ...first, kind: 'generated', text: HOLE, gap: ' ', type });
    const isExpression = fn.returns && !body.some(({ text }) => text === ';' || text === '{');
    unit.parts.push([
      ...synthesize(first, `\nfn ${functionName}(`),
      ...Object.entries(fn.params).flatMap(([param, type]) => [
        ...synthesize(first, `${param}:`),
        typed(type),
        ...synthesize(first, ','),
      ]),
      ...synthesize(first, fn.returns ? ') ->' : ')'),
      ...(isDataType(fn.returns) ? [typed(fn.returns)] : synthesize(first, fn.returns?.name ?? '')),
      ...synthesize(first, isExpression ? '{ return' : '{'),
      ...body,
      ...synthesize(last, isExpression ? '; }' : '}'),
    ]);
    return functionName;
  }

  expand(code, kernel, true);
  return units;
}
