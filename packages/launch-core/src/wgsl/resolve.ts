// Works out what each name in a declaration means, by WGSL's scope rules.

import { type Declaration, nameIndex } from './declarations.ts';
import { deeper, spend } from './effort.ts';
import type { FlatToken } from './flatten.ts';
import type { Assignment, Intrinsic, Node, Resolved } from './nodes.ts';
import { Scopes } from './scopes.ts';

export interface Environment {
  /** The module-scope declaration that `name` means here, if any. */
  declaration(name: string): Declaration | undefined;
  /** The index of the kernel parameter that `name` means here, if any. */
  param(name: string): number | undefined;
  isArray(param: number): boolean;
  isUnsized(name: string): boolean;
  /** Whether this is the kernel's `main`. */
  readonly isMain: boolean;
}

type Range = readonly [start: number, end: number];

/** The members of `Thread` that are the same across a workgroup. */
export const UNIFORM_MEMBERS = ['workgroup', 'workgroupId', 'workgroupCount', 'workgroupSize', 'threadCount'];

const ARITY: Record<Intrinsic, number> = { countOf: 1, load4: 2, store4: 3 };
const CONTEXT_ATTRIBUTES = new Set(['builtin', 'interpolate', 'diagnostic']);
const ASSIGNMENT = /^(?:\+\+|--|(?:[-+*/%&|^]|<<|>>)?=(?!=))/;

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
  let threadName: string | undefined;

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
      token?.param ?? (token?.kind === 'word' && !scopes.count(token.text) ? environment.param(token.text) : undefined)
    );
  }

  function arrayAt(index: number): number | undefined {
    const param = paramAt(index);
    return param !== undefined && environment.isArray(param) ? param : undefined;
  }

  /** The assignment whose target goes on from `start`, if there is one, and where it ends. */
  function assignmentAt(start: number, end: number): [Assignment, number] | undefined {
    let operatorAt = start;
    while (text(operatorAt) === '.' || text(operatorAt) === '[') {
      operatorAt = text(operatorAt) === '.' ? operatorAt + 2 : after(operatorAt);
      spend(1);
    }
    const symbols = tokens.slice(operatorAt, Math.min(end, operatorAt + 3));
    const operator = ASSIGNMENT.exec(
      symbols.map((token, index) => (index ? token.gap : '') + token.text).join(''),
    )?.[0];
    if (!operator) return undefined;
    const valueAt = operatorAt + operator.length;
    const valueEnd = find(';', valueAt, end);
    return [{ path: nodesOf([start, operatorAt]), operator, value: nodesOf([valueAt, valueEnd]) }, valueEnd];
  }

  function useParam(param: number, index: number, end: number, out: Node[]): number {
    const token = at(index);
    if (!environment.isArray(param)) {
      out.push({ kind: 'value', token, param });
      return index + 1;
    }
    if (text(index + 1) !== '[') {
      const fix = `Write ${token.text}[i] for an item, and countOf(${token.text}) for the number of items.`;
      out.push({ kind: 'misuse', token, problem: `the array ${token.text} cannot be used as a whole.`, fix });
      return index + 1;
    }
    const itemEnd = after(index + 1);
    const indexNodes = nodesOf([index + 2, itemEnd - 1]);
    const startsStatement = /^[;{}(]$/.test(text(index - 1));
    const [assignment, next] = (startsStatement && assignmentAt(itemEnd, end)) || [undefined, itemEnd];
    // A `&` that follows an operand is a bitwise and.
    const afterOperand = /^[)\]&]$/.test(text(index - 2)) || tokens[index - 2]?.kind !== 'symbol';
    // Without an address, assigning to part of an item takes several statements, and a `for` header has room for one.
    const inHeader = text(index - 1) === '(' || text(next) === ')';
    const addressTaken = (text(index - 1) === '&' && !afterOperand) || (inHeader && !!assignment?.path.length);
    out.push({ kind: 'item', token, param, index: indexNodes, addressTaken, assignment });
    return next;
  }

  /** The node for a call of one of gridlaunch's own functions, if that is what stands at `index`. */
  function intrinsic(index: number): Node | undefined {
    const token = at(index);
    const name = token.text;
    const misuse = (problem: string, fix: string): Node => ({ kind: 'misuse', token, problem, fix });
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
    const isUnsized = !scopes.count(last) && environment.isUnsized(last);
    if (name === 'countOf' && isUnsized && firstIsOneToken && rest.length === 0)
      return { kind: 'length', token, name: last };
    if (name === 'arrayLength' && (isUnsized || arrayAt(first[1] - 1) !== undefined)) {
      return misuse('arrayLength would give the size of the binding, not of the array.', `Use countOf(${last}).`);
    }
    if (!Object.hasOwn(ARITY, name)) return undefined;
    const kind = name as Intrinsic;
    const param = firstIsOneToken ? arrayAt(first[0]) : undefined;
    if (param !== undefined && args.length === ARITY[kind]) return { kind, token, param, args: rest.map(nodesOf) };
    const usage = ['x', 'group', 'items'].slice(0, ARITY[kind]).join(', ');
    return misuse(`${name} has the wrong arguments.`, `Write ${name}(${usage}), where x is an array parameter.`);
  }

  function useName(index: number, end: number, out: Node[]): number {
    const token = at(index);
    const isCall = text(index + 1) === '(';
    if (scopes.count(token.text)) {
      // WGSL judges uniformity by whole values, so `t.workgroup` must come from elsewhere to guard a barrier.
      const isThread = token.text === threadName && scopes.count(threadName) === 1;
      out.push(
        plain(
          index,
          isThread && text(index + 1) === '.' && UNIFORM_MEMBERS.includes(text(index + 2)) ? 'gl_group' : token.text,
        ),
      );
      return index + 1;
    }
    const param = isCall ? undefined : paramAt(index);
    if (param !== undefined) return useParam(param, index, end, out);
    const declared = environment.declaration(token.text);
    const node = !declared && isCall ? intrinsic(index) : undefined;
    out.push(node ?? (declared ? { kind: 'declared', token, declaration: declared } : { kind: 'builtin', token }));
    return node ? after(index + 1) : index + 1;
  }

  function verbatim(start: number, end: number, out: Node[]): number {
    for (let index = start; index < Math.min(end, tokens.length); index++) out.push(plain(index));
    return end;
  }

  /** Handles the construct that starts at `index`, and returns where the next one starts. */
  function step(index: number, end: number, out: Node[]): number {
    const token = at(index);
    const word = token.text;
    if (token.type) {
      out.push({ kind: 'type', token, type: token.type });
      return index + 1;
    }
    if (token.param !== undefined) return useParam(token.param, index, end, out);
    if (closers.has(index)) {
      const close = after(index) - 1;
      out.push(plain(index));
      // The header of a `for` declares into the scope that the `for` opened.
      if (word === '{') scopes.nested(() => walk(index + 1, close, out));
      else walk(index + 1, close, out);
      return verbatim(close, close + 1, out);
    }
    if (word === '.' && tokens[index + 1]?.kind === 'word') return verbatim(index, index + 2, out);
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
    if (word === 'let' || word === 'var' || word === 'const') {
      const name = nameIndex(tokens, index);
      if (name >= end || at(name).kind !== 'word') return verbatim(index, index + 1, out);
      if (at(name) === declaration.name) return verbatim(index, name, out);
      // The name comes into scope only after its initialiser, so `let x = x[i];` reads the parameter.
      const statementEnd = find(';', name, end);
      let next = verbatim(index, name + 1, out);
      while (next < statementEnd && !/^(let|var|const)$/.test(text(next))) next = step(next, statementEnd, out);
      scopes.declare(text(name));
      return next;
    }
    return useName(index, end, out);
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
  const paramNames: string[] = [];
  for (let index = nameAt + 2; index < headerEnd - 1; ) {
    const isName = at(index).kind === 'word' && text(index + 1) === ':';
    if (isName) paramNames.push(text(index));
    index = isName ? verbatim(index, index + 1, nodes) : step(index, headerEnd - 1, nodes);
  }
  walk(headerEnd - 1, body, nodes);
  const returnType = nodesOf([headerEnd + 2, body]);
  for (const name of paramNames) scopes.declare(name);
  if (environment.isMain) threadName = paramNames[0];
  walk(body, tokens.length, nodes);
  return { nodes, returnType };
}
