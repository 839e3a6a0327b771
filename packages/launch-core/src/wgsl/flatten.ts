// Turns a tree of fragments and device functions into plain token lists.

import { type DataType, isDataType } from '../types/data-type.ts';
import { type DeviceFn, type ErrorTypes, type Explanation, isDeviceFn } from './device-fn.ts';
import { admitSource, deeper, spend } from './effort.ts';
import type { Closure, Fragment, Interpolation } from './fragment.ts';
import { type Capture, isCapture } from './slots.ts';
import type { Origin } from './source.ts';
import { depthChange, HOLE, outermost, type Token, tokenize } from './tokenize.ts';

/** A namespace: the kernel, or one device function with the helpers spliced into it. */
export interface Unit {
  readonly name: string;
  readonly errors: ErrorTypes;
  readonly explanation?: Explanation | undefined;
  /** The only workgroup size in which it works. */
  readonly threads?: number | undefined;
  /** What its declarations' names start with in the module. Empty for the kernel. */
  readonly prefix: string;
  /** Whether its indices are trusted to be in range, and so are not clamped. */
  readonly isUnconfined?: boolean | undefined;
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

/** Whether the token at `index` starts a declaration that can only stand at module scope. */
function needsModuleScope(tokens: readonly Token[], index: number): boolean {
  const text = tokens[index]?.text ?? '';
  if (text === 'var') return tokens[index + 1]?.text === '<' && tokens[index + 2]?.text !== 'function';
  return MODULE_KEYWORDS.has(text) && tokens[index - 1]?.text !== '.';
}

/** Parts the declarations, with the constants that they may need, from the statements or the expression beside them. */
function separate(tokens: readonly FlatToken[]): [declarations: FlatToken[], rest: FlatToken[]] {
  const [declarations, rest]: [FlatToken[], FlatToken[]] = [[], []];
  let current: FlatToken[] | undefined;
  let depth = 0;
  tokens.forEach((token, index) => {
    current ??=
      needsModuleScope(tokens, index) || /^(@|const|const_assert|diagnostic|;)$/.test(token.text) ? declarations : rest;
    current.push(token);
    depth += depthChange(token);
    if (depth === 0 && (token.text === ';' || token.text === '}')) current = undefined;
  });
  return [declarations, rest];
}

/** Where a fragment stands: among declarations, among statements that have declarations beside them, or in code. */
type Place = 'module' | 'mixed' | 'body';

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
  const kernel: Unit = { name, errors, prefix: '', parts: [], isUnconfined: code.isUnconfined };
  const units = [kernel];
  const functionNames = new Map<string, string>();
  /** For each fragment whose declarations have moved to module scope: what it leaves behind. */
  const hoisted = new Map<string, FlatToken[]>();
  const identity = ({ key, captures }: Closure): string => `${key}(${captures.map(paramOf)})`;

  function expand(fragment: Fragment, unit: Unit, place: Place): FlatToken[] {
    const holes = new Map<number, Interpolation>();
    let text = fragment.strings[0] as string;
    fragment.values.forEach((value, index) => {
      holes.set(text.length, value);
      text += HOLE + fragment.strings[index + 1];
    });

    admitSource(text);
    const own = tokenize({ name: unit.name, text }, holes);
    const top = new Set(outermost(own));
    const declares = place !== 'body' || own.some((token, index) => top.has(token) && needsModuleScope(own, index));
    const tokens: FlatToken[] = [];
    own.forEach((original, index) => {
      const isHole = original.kind === 'hole';
      const token: Token =
        isHole || own[index - 1]?.kind === 'hole' ? { ...original, gap: original.gap || ' ' } : original;
      const value = isHole ? holes.get(token.offset) : undefined;
      const isCalled = isDeviceFn(value) && own[index + 1]?.text === '(';
      const startsDeclaration = declares && !isCalled && top.has(original) && /^[;}]?$/.test(tokens.at(-1)?.text ?? '');
      const inner = !startsDeclaration ? 'body' : place === 'module' ? place : 'mixed';
      if (!value) tokens.push(token);
      else for (const each of deeper(() => splice(token, value, unit, inner))) tokens.push(each);
    });
    spend(tokens.length);
    if (!declares) return tokens;
    const [declarations, rest] = place === 'module' ? [tokens, []] : separate(tokens);
    unit.parts.push(declarations);
    hoisted.set(unit.prefix + identity(fragment), rest);
    return rest;
  }

  function splice(hole: Token, value: Interpolation, unit: Unit, place: Place): FlatToken[] {
    if (isDataType(value)) return [{ ...hole, kind: 'generated', type: value }];
    if (isCapture(value)) return [{ ...hole, param: paramOf(value) }];
    if (isDeviceFn(value)) return place === 'body' ? [{ ...hole, kind: 'word', text: define(value) }] : [];
    const left = hoisted.get(unit.prefix + identity(value));
    const tokens = left?.map((token) => ({ ...token })) ?? expand(value as Fragment, unit, place);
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
      threads: fn.threads,
      prefix: `${functionName}_`,
      parts: [],
      isUnconfined: fn.code.isUnconfined,
    };
    units.push(unit);

    const body = expand(fn.code, unit, fn.isModule ? 'module' : 'body');
    if (fn.isModule) {
      // The function's own code is the last part, since the fragments within it were finished first.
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

  expand(code, kernel, 'module');
  return units;
}
