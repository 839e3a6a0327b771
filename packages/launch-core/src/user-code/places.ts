// Reads the expressions that name a place in memory, such as `(y[i]).points[j].x`, and assignments to them.
import type { DataType, Member } from '../types/data-type.ts';
import { memberAfterDot, memberName } from '../types/member-names.ts';
import type { Declaration } from '../wgsl/declarations.ts';
import { spend } from '../wgsl/effort.ts';
import type { Node, Part, Step } from '../wgsl/nodes.ts';
import type { Token } from '../wgsl/tokenize.ts';

/** WGSL's name for the field that `["name"]` selects, if that stands at `index`. */
export function quotedMemberAt(tokens: readonly Token[], index: number): string | undefined {
  const quoted = tokens[index + 1];
  if (tokens[index]?.text !== '[' || quoted?.kind !== 'string' || tokens[index + 2]?.text !== ']') return undefined;
  try {
    const { text } = quoted;
    return memberName(text[0] === '"' ? JSON.parse(text) : text.slice(1, -1).replace(/\\(.)/g, '$1'));
  } catch {
    // A string that cannot be parsed is left for the device's compiler to report.
    return undefined;
  }
}

function memberOf({ kind, members }: DataType, name: string): Member | undefined {
  spend(members.length >> 4);
  if (kind === 'struct') return members.find((member) => member.name === name);
  const isComponent = (kind === 'vec' || kind === 'scalar') && /^[xyzwrgba]$/.test(name);
  return isComponent ? members['xyzwrgba'.indexOf(name) % 4] : undefined;
}

/**
 * The part of a value of `whole` that the tokens from `start` on select, and where they end. It stops before anything
 * that is not one member, such as a swizzle. In an assignment's target it passes over closing parentheses.
 */
export function partAt(
  { tokens, closers }: Declaration,
  whole: DataType,
  start: number,
  nodesOf: (range: readonly [number, number]) => Node[],
  isTarget = false,
): [Part, number] {
  const path: Step[] = [];
  let type = whole;
  for (let at = start; ; ) {
    while (isTarget && tokens[at]?.text === ')') at++;
    const symbol = tokens[at]?.text;
    const end = (closers.get(at) ?? at + 1) + 1;
    const name = symbol === '.' ? memberAfterDot(tokens[at + 1]?.text ?? '') : quotedMemberAt(tokens, at);
    const isElement = symbol === '[' && type.kind !== 'struct';
    const member = name === undefined ? isElement && type.members[0] : memberOf(type, name);
    if (!member) return [{ path, type }, at];
    path.push(
      name === undefined
        ? { index: nodesOf([at + 1, end - 1]), length: type.members.length, stride: member.type.stride }
        : { selector: `.${name}`, byteOffset: member.byteOffset },
    );
    [type, at] = [member.type, end];
  }
}

/** The assignment operator that `symbols` start with, if any. Each token is one character of it. */
export function assignmentOperator(symbols: readonly Token[]): string | undefined {
  const text = symbols.map((token, index) => (index ? token.gap : '') + token.text).join('');
  return /^(?:(?:\+\+|--)(?=\s*(?:[;)]|$))|(?:[-+*/%&|^]|<<|>>)?=(?!=))/.exec(text)?.[0];
}

export interface Target {
  /** The index of the name that the target starts from. */
  readonly root: number;
  readonly throughPointer: boolean;
  /** The closing parentheses that belong to those before the root. */
  readonly closers: ReadonlySet<Token>;
  readonly operatorAt: number;
  readonly operator: string;
}

/** The target of the statement at `start`, if it is an assignment. */
export function assignmentAt({ tokens, closers }: Declaration, start: number, end: number): Target | undefined {
  const text = (index: number): string => tokens[index]?.text ?? '';
  const closing = new Set<Token>();
  let root = start;
  for (; /^[(*&]$/.test(text(root)); root++)
    if (closers.has(root)) closing.add(tokens[closers.get(root) as number] as Token);
  let at = root + 1;
  while (text(at) === '.' || text(at) === '[' || (text(at) === ')' && closing.has(tokens[at] as Token)))
    at = text(at) === '.' ? at + 2 : (closers.get(at) ?? at) + 1;
  spend(at - start);
  const operator = assignmentOperator(tokens.slice(at, Math.min(end, at + 3)));
  if (!operator) return undefined;
  return { root, throughPointer: root - start > closing.size, closers: closing, operatorAt: at, operator };
}
