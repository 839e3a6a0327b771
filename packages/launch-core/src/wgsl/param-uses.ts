// Picks out what code does with the kernel's parameters: loads, assignments, and calls of gridlaunch's own functions.
import { hasPart } from '../types/data-type.ts';
import type { Declaration } from './declarations.ts';
import { spend } from './effort.ts';
import type { FlatToken } from './flatten.ts';
import { type Intrinsic, misuseAt, type Node, readOnly } from './nodes.ts';
import { assignmentAt, partAt } from './places.ts';
import type { Scopes } from './scopes.ts';
import type { Slot } from './slots.ts';

export interface Environment {
  /** The module-scope declaration that `name` means here, if any. */
  declaration(name: string): Declaration | undefined;
  /** The index of the kernel parameter that `name` means here, if any. */
  param(name: string): number | undefined;
  readonly slots: readonly Slot[];
  /** What a function's parameter or variable is called in the module. */
  localName(name: string): string;
  isUnsized(name: string): boolean;
  /** Whether this is the kernel's `main`. */
  readonly isMain: boolean;
}

export type Range = readonly [start: number, end: number];

/** A walk over a declaration's tokens, which are named by their indices. */
export interface Walk {
  readonly declaration: Declaration;
  readonly environment: Environment;
  readonly scopes: Scopes;
  at(index: number): FlatToken;
  text(index: number): string;
  /** The index that follows a token, or all that it opens. */
  after(index: number): number;
  find(target: string, start: number, end: number): number;
  nodesOf(range: Range): Node[];
  /** Whether the code at hand must be known when the kernel is compiled. */
  isConstant(): boolean;
}

interface ParamUses {
  paramAt(index: number): number | undefined;
  /** Handles the mention of a parameter at `index`, and returns where it ends. */
  useParam(param: number, index: number, out: Node[]): number;
  assignToParam(start: number, end: number, out: Node[]): number | undefined;
  intrinsic(index: number): Node | undefined;
  inputPointedAt(start: number): string | undefined;
}

const PARAMETERS: Record<Intrinsic, readonly string[]> = {
  countOf: ['x'],
  capacityOf: ['x'],
  push: ['x', 'item'],
  load4: ['x', 'group'],
  store4: ['x', 'group', 'items'],
};

export function paramUses({
  declaration,
  environment,
  scopes,
  at,
  text,
  after,
  find,
  nodesOf,
  isConstant,
}: Walk): ParamUses {
  const { tokens } = declaration;
  const slotOf = (param: number): Slot => environment.slots[param] as Slot;

  /** The arguments of the call whose parenthesis opens at `open`. */
  function argumentsOf(open: number): Range[] {
    const close = after(open) - 1;
    const ranges: Range[] = [];
    for (let start = open + 1; start < close; start = (ranges.at(-1) as Range)[1] + 1) {
      ranges.push([start, find(',', start, close)]);
    }
    return ranges;
  }

  function paramAt(index: number): number | undefined {
    const token = tokens[index];
    return (
      token?.param ?? (token?.kind === 'word' && !scopes.get(token.text) ? environment.param(token.text) : undefined)
    );
  }

  function arrayAt(index: number): number | undefined {
    const param = paramAt(index);
    return param !== undefined && slotOf(param).access !== 'value' ? param : undefined;
  }

  function notConstant(token: FlatToken): Node {
    const problem = `${token.text} is passed at run time, so it cannot be part of a constant, a type or a declaration outside a function.`;
    return misuseAt(token, problem, "Use let inside a function, or compile the number in, as wgsl.raw('3u') does.");
  }

  /** Handles the statement at `start` if it assigns to an item, and then returns where it ends. */
  function assignToParam(start: number, end: number, out: Node[]): number | undefined {
    const found = assignmentAt(declaration, start, end);
    if (!found) return undefined;
    const { root, operatorAt, operator, throughPointer } = found;
    const token = at(root);
    const param = paramAt(root);
    const access = param === undefined ? undefined : slotOf(param).access;
    const input = access === 'input' ? token.text : scopes.get(token.text)?.pointsInto;
    if (input) out.push(misuseAt(token, ...readOnly(input)));
    if (access === 'value')
      out.push(
        misuseAt(
          token,
          `${token.text} is a value, which cannot be assigned to.`,
          'Copy it to a var, or pass it as an inout(…) parameter.',
        ),
      );
    if (param === undefined || access === 'value' || throughPointer || text(root + 1) !== '[') return undefined;

    // Parentheses around the target change nothing, and are left out.
    const [part, partEnd] = partAt(declaration, slotOf(param).type, after(root + 1), nodesOf, true);
    const rest = nodesOf([partEnd, operatorAt]).filter((node) => !found.closers.has(node.token));
    const valueEnd = find(';', operatorAt, end);
    const assignment = { rest, operator, value: nodesOf([operatorAt + operator.length, valueEnd]) };
    const index = nodesOf([root + 2, after(root + 1) - 1]);
    out.push({ kind: 'item', token, param, index, part, addressTaken: rest.length > 0, assignment });
    return valueEnd;
  }

  /** Whether the address of what starts at `index` is taken. A `&` that follows an operand is a bitwise and. */
  function isAddressed(index: number): boolean {
    let before = index - 1;
    for (; text(before) === '('; before--) spend(1);
    return text(before) === '&' && tokens[before - 1]?.kind === 'symbol' && !/^[)\]&]$/.test(text(before - 1));
  }

  function useParam(param: number, index: number, out: Node[]): number {
    const token = at(index);
    const { access, type } = slotOf(param);
    if (isConstant()) out.push(notConstant(token));
    if (access === 'value') {
      // A value is loaded whole, unless an array in it makes that costly.
      const hasArray = hasPart(type, ({ kind }) => kind === 'array');
      const [part, next] = hasArray ? partAt(declaration, type, index + 1, nodesOf) : [{ path: [], type }, index + 1];
      out.push({ kind: 'value', token, param, part });
      return next;
    }
    if (text(index + 1) !== '[') {
      const fix = `Write ${token.text}[i] for an item, and countOf(${token.text}) for the number of items.`;
      out.push(misuseAt(token, `the array ${token.text} cannot be used as a whole.`, fix));
      return index + 1;
    }
    const item = nodesOf([index + 2, after(index + 1) - 1]);
    const [part, next] = partAt(declaration, type, after(index + 1), nodesOf);
    out.push({
      kind: 'item',
      token,
      param,
      index: item,
      part,
      addressTaken: isAddressed(index),
      assignment: undefined,
    });
    return next;
  }

  /** The node for a call of one of gridlaunch's own functions, if that is what stands at `index`. */
  function intrinsic(index: number): Node | undefined {
    const token = at(index);
    const name = token.text;
    const misuse = (problem: string, fix: string): Node => misuseAt(token, problem, fix);
    const args = argumentsOf(index + 1);
    const [first = [0, 0], ...rest] = args;
    const firstIsOneToken = first[1] - first[0] === 1;

    if (name === 'assert' || name === 'printf') return { kind: 'probe', token, args: args.map(nodesOf) };
    if (name === 'raise') {
      if (!firstIsOneToken || rest.length > 1)
        return misuse('raise has the wrong arguments.', 'Write raise(name, payload).');
      return { kind: 'raise', token, name: text(first[0]), payload: rest.map(nodesOf)[0] };
    }
    if (name === 'deviceLaunch') {
      if (!firstIsOneToken || rest.length !== 1)
        return misuse('deviceLaunch has the wrong arguments.', 'Write deviceLaunch(slot, items).');
      return { kind: name, token, param: arrayAt(first[0]), items: nodesOf(rest[0] as Range) };
    }
    const last = text(first[1] - 1);
    const isUnsized = !scopes.get(last) && environment.isUnsized(last);
    if (name === 'countOf' && isUnsized && firstIsOneToken && rest.length === 0)
      return { kind: 'length', token, name: last };
    if (name === 'arrayLength' && (isUnsized || arrayAt(first[1] - 1) !== undefined)) {
      return misuse('arrayLength would give the size of the binding, not of the array.', `Use countOf(${last}).`);
    }
    if (!Object.hasOwn(PARAMETERS, name)) return undefined;
    if (isConstant()) return notConstant({ ...token, text: `${name}(…)` });
    const kind = name as Intrinsic;
    const param = firstIsOneToken ? arrayAt(first[0]) : undefined;
    if (param !== undefined && args.length === PARAMETERS[kind].length)
      return { kind, token, param, args: rest.map(nodesOf) };
    const usage = PARAMETERS[kind].join(', ');
    return misuse(`${name} has the wrong arguments.`, `Write ${name}(${usage}), where x is an array parameter.`);
  }

  /** The read-only array that the initialiser at `start` points into, if it does. */
  function inputPointedAt(start: number): string | undefined {
    let root = start;
    for (; /^[(*&]$/.test(text(root)); root++) spend(1);
    if (text(start) !== '&' && (root > start || text(start + 1) !== ';')) return undefined;
    return environment.slots[paramAt(root) ?? -1]?.access === 'input' ? text(root) : scopes.get(text(root))?.pointsInto;
  }

  return { paramAt, useParam, assignToParam, intrinsic, inputPointedAt };
}
