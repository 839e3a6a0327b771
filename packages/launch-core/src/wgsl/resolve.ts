// Works out what each name in a declaration means, by WGSL's scope rules.

import { hasPart } from '../types/data-type.ts';
import { memberAfterDot } from '../types/member-names.ts';
import { wideTypeNamed } from '../types/scalars.ts';
import { type Declaration, nameIndex } from './declarations.ts';
import { deeper, spend } from './effort.ts';
import type { FlatToken } from './flatten.ts';
import { type Intrinsic, type Local, type Node, type Resolved, readOnly } from './nodes.ts';
import { assignmentAt, partAt, quotedMemberAt } from './places.ts';
import { Scopes } from './scopes.ts';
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

type Range = readonly [start: number, end: number];

/** The members of `Thread` that are the same across a workgroup. */
export const UNIFORM_MEMBERS = ['workgroup', 'workgroupId', 'workgroupCount', 'workgroupSize', 'threadCount'];

const PARAMETERS: Record<Intrinsic, readonly string[]> = {
  countOf: ['x'],
  capacityOf: ['x'],
  push: ['x', 'item'],
  load4: ['x', 'group'],
  store4: ['x', 'group', 'items'],
};
const CONTEXT_ATTRIBUTES = new Set(['builtin', 'interpolate', 'diagnostic']);

export function resolve(declaration: Declaration, environment: Environment): Resolved {
  const { tokens, closers, keyword } = declaration;
  const scopes = new Scopes();
  const at = (index: number): FlatToken => tokens[index] as FlatToken;
  const text = (index: number): string => tokens[index]?.text ?? '';
  const after = (index: number): number => (closers.get(index) ?? index) + 1;
  const plain = (index: number, replacement = text(index)): Node => ({
    kind: 'text',
    token: at(index),
    text: replacement,
  });
  const misuseAt = (token: FlatToken, problem: string, fix: string): Node => ({ kind: 'misuse', token, problem, fix });
  const slotOf = (param: number): Slot => environment.slots[param] as Slot;
  let thread: Local | undefined;
  /** Whether the code at hand must be known when the kernel is compiled. */
  let isConstant = keyword !== 'fn';

  /** The first index in the range, outside brackets, that holds `target`; or the range's end. */
  function find(target: string, start: number, end: number): number {
    let index = start;
    for (; index < end && text(index) !== target; index = after(index)) spend(1);
    return Math.min(index, end);
  }

  /** The arguments of the call whose parenthesis opens at `open`. */
  function argumentsOf(open: number): Range[] {
    const close = after(open) - 1;
    const ranges: Range[] = [];
    for (let start = open + 1; start < close; start = (ranges.at(-1) as Range)[1] + 1) {
      ranges.push([start, find(',', start, close)]);
    }
    return ranges;
  }

  function nodesOf([start, end]: Range): Node[] {
    const nodes: Node[] = [];
    walk(start, end, nodes);
    return nodes;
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

  function localAt(index: number, local: Local): Node {
    return { kind: 'local', token: at(index), text: environment.localName(text(index)), local };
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
    if (isConstant) out.push(notConstant(token));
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
    if (isConstant) return notConstant({ ...token, text: `${name}(…)` });
    const kind = name as Intrinsic;
    const param = firstIsOneToken ? arrayAt(first[0]) : undefined;
    if (param !== undefined && args.length === PARAMETERS[kind].length)
      return { kind, token, param, args: rest.map(nodesOf) };
    const usage = PARAMETERS[kind].join(', ');
    return misuse(`${name} has the wrong arguments.`, `Write ${name}(${usage}), where x is an array parameter.`);
  }

  function useName(index: number, out: Node[]): number {
    const token = at(index);
    const isCall = text(index + 1) === '(';
    const local = scopes.get(token.text);
    if (local) {
      // WGSL judges uniformity by whole values, so `t.workgroup` must come from elsewhere to guard a barrier.
      const isUniform = local === thread && text(index + 1) === '.' && UNIFORM_MEMBERS.includes(text(index + 2));
      out.push(isUniform ? { kind: 'local', token, text: 'gl_group', local } : localAt(index, local));
      return index + 1;
    }
    const param = isCall ? undefined : paramAt(index);
    if (param !== undefined) return useParam(param, index, out);
    const declared = environment.declaration(token.text);
    const type = declared ? undefined : wideTypeNamed(token.text);
    if (type) {
      out.push({ kind: 'type', token, type });
      return index + 1;
    }
    const node = !declared && isCall ? intrinsic(index) : undefined;
    out.push(node ?? (declared ? { kind: 'declared', token, declaration: declared } : { kind: 'builtin', token }));
    return node ? after(index + 1) : index + 1;
  }

  function verbatim(start: number, end: number, out: Node[]): number {
    for (let index = start; index < Math.min(end, tokens.length); index++) out.push(plain(index));
    return end;
  }

  /** The read-only array that the initialiser at `start` points into, if it does. */
  function inputPointedAt(start: number): string | undefined {
    let root = start;
    for (; /^[(*&]$/.test(text(root)); root++) spend(1);
    if (text(start) !== '&' && (root > start || text(start + 1) !== ';')) return undefined;
    return environment.slots[paramAt(root) ?? -1]?.access === 'input' ? text(root) : scopes.get(text(root))?.pointsInto;
  }

  /** Handles the `let`, `var` or `const` at `index`, and returns where it ends. */
  function declare(index: number, end: number, out: Node[]): number {
    const name = nameIndex(tokens, index);
    if (name >= end || at(name).kind !== 'word') return verbatim(index, index + 1, out);
    if (at(name) === declaration.name) return verbatim(index, name, out);
    const statementEnd = find(';', name, end);
    const equals = find('=', name, statementEnd);
    const local = { pointsInto: inputPointedAt(equals + 1) };
    verbatim(index, name, out);
    out.push(localAt(name, local));
    const wasConstant = isConstant;
    let next = name + 1;
    while (next < statementEnd && !/^(let|var|const)$/.test(text(next))) {
      isConstant = wasConstant || next < equals || text(index) === 'const';
      next = step(next, statementEnd, out);
    }
    isConstant = wasConstant;
    // The name comes into scope only after its initialiser, so `let x = x[i];` reads the parameter.
    scopes.declare(text(name), local);
    return next;
  }

  /** Handles the construct that starts at `index`, and returns where the next one starts. */
  function step(index: number, end: number, out: Node[]): number {
    const token = at(index);
    const word = token.text;
    if (token.type) {
      out.push({ kind: 'type', token, type: token.type });
      return index + 1;
    }
    const startsStatement = /^[;{}]$/.test(text(index - 1)) || (text(index - 1) === '(' && text(index - 2) === 'for');
    const assigned = startsStatement && assignToParam(index, end, out);
    if (assigned) return assigned;
    if (token.param !== undefined) return useParam(token.param, index, out);
    const quoted = quotedMemberAt(tokens, index);
    if (quoted) {
      out.push(plain(index, '.'), plain(index + 1, quoted));
      return index + 3;
    }
    if (closers.has(index)) {
      const close = after(index) - 1;
      out.push(plain(index));
      // The header of a `for` declares into the scope that the `for` opened.
      if (word === '{') scopes.nested(() => walk(index + 1, close, out));
      else walk(index + 1, close, out);
      return verbatim(close, close + 1, out);
    }
    if (word === '.' && tokens[index + 1]?.kind === 'word') {
      out.push(plain(index), plain(index + 1, memberAfterDot(text(index + 1))));
      return index + 2;
    }
    if (word === '@') {
      return verbatim(
        index,
        CONTEXT_ATTRIBUTES.has(text(index + 1)) ? after(index + 2) : Math.min(end, index + 2),
        out,
      );
    }
    if (token.kind !== 'word' || (keyword === 'struct' && text(index + 1) === ':'))
      return verbatim(index, index + 1, out);
    if (word === 'ptr' && text(index + 1) === '<') return verbatim(index, Math.min(end, index + 3), out);
    if (word === 'for' && text(index + 1) === '(' && text(after(index + 1)) === '{') {
      const bodyEnd = after(after(index + 1));
      out.push(plain(index));
      scopes.nested(() => walk(index + 1, bodyEnd, out));
      return bodyEnd;
    }
    if (word === 'let' || word === 'var' || word === 'const') return declare(index, end, out);
    if (word === 'fn' && startsStatement)
      out.push(misuseAt(token, 'WGSL has no functions inside functions.', 'Declare it at the top level of the code.'));
    return useName(index, out);
  }

  function walk(start: number, end: number, out: Node[]): void {
    deeper(() => {
      for (let index = start; index < end; spend(1)) index = step(index, end, out);
    });
  }

  const nameAt = declaration.name ? tokens.indexOf(declaration.name) : -1;
  if (keyword !== 'fn' || nameAt < 0 || text(nameAt + 1) !== '(')
    return { nodes: nodesOf([0, tokens.length]), returnType: [] };

  const headerEnd = after(nameAt + 1);
  const body = find('{', headerEnd, tokens.length);
  const nodes = [...nodesOf([0, nameAt]), { kind: 'declared', token: at(nameAt), declaration } as const];
  nodes.push(plain(nameAt + 1, environment.isMain ? '(gl_group: gl_Group, ' : '('));
  const params = new Map<string, Local>();
  for (let index = nameAt + 2; index < headerEnd - 1; ) {
    if (at(index).kind === 'word' && text(index + 1) === ':') {
      const local = {};
      params.set(text(index), local);
      nodes.push(localAt(index++, local));
    } else {
      index = step(index, headerEnd - 1, nodes);
    }
  }
  walk(headerEnd - 1, body, nodes);
  const returnType = nodesOf([headerEnd + 2, body]);
  for (const [name, local] of params) scopes.declare(name, local);
  if (environment.isMain) [thread] = params.values();
  walk(body, tokens.length, nodes);
  return { nodes, returnType };
}
