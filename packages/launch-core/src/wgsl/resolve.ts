// Works out what each name in a declaration means, by WGSL's scope rules.

import { type Declaration, nameIndex } from './declarations.ts';
import { deeper, spend } from './effort.ts';
import type { FlatToken } from './flatten.ts';
import type { Local, Node, Resolved } from './nodes.ts';
import { Scopes } from './scopes.ts';
import type { Environment, Range } from './walk.ts';

/** The members of `Thread` that are the same across a workgroup. */
export const UNIFORM_MEMBERS = ['workgroup', 'workgroupId', 'workgroupCount', 'workgroupSize', 'threadCount'];

export const DECLARES = /^(let|var|const)$/;

export function resolve(declaration: Declaration, environment: Environment): Resolved {
  const { tokens, closers, keyword, unit } = declaration;
  const scopes = new Scopes();
  const at = (index: number): FlatToken => tokens[index] as FlatToken;
  const text = (index: number): string => tokens[index]?.text ?? '';
  const after = (index: number): number => (closers.get(index) ?? index) + 1;
  const plain = (index: number, replacement = text(index)): Node => ({
    kind: 'text',
    token: at(index),
    text: replacement,
  });
  let thread: Local | undefined;
  const { slots } = environment;
  const uses = environment.usesIn({
    declaration,
    slots,
    scopes,
    at,
    text,
    after,
    find,
    nodesOf,
    paramAt,
    startsStatement,
    argumentsOf,
  });

  function find(target: string, start: number, end: number): number {
    let index = start;
    for (; index < end && text(index) !== target; index = after(index)) spend(1);
    return Math.min(index, end);
  }

  function nodesOf([start, end]: Range): Node[] {
    const nodes: Node[] = [];
    walk(start, end, nodes);
    return nodes;
  }

  function paramAt(index: number): number | undefined {
    const token = tokens[index];
    const isName = token?.kind === 'word' && !scopes.get(token.text);
    return token?.param ?? (isName ? environment.paramNamed(unit, token.text) : undefined);
  }

  function startsStatement(index: number): boolean {
    return /^[;{}]$/.test(text(index - 1)) || (text(index - 1) === '(' && text(index - 2) === 'for');
  }

  function argumentsOf(open: number): Range[] {
    const close = after(open) - 1;
    const ranges: Range[] = [];
    for (let start = open + 1; start < close; start = (ranges.at(-1) as Range)[1] + 1)
      ranges.push([start, find(',', start, close)]);
    return ranges;
  }

  function localAt(index: number, local: Local): Node {
    return { kind: 'local', token: at(index), text: environment.localName(text(index)), local };
  }

  function useName(index: number, end: number, out: Node[]): number {
    const token = at(index);
    const local = scopes.get(token.text);
    if (local) {
      // WGSL judges uniformity by whole values, so `t.workgroup` must come from elsewhere to guard a barrier.
      const isUniform = local === thread && text(index + 1) === '.' && UNIFORM_MEMBERS.includes(text(index + 2));
      out.push(isUniform ? { kind: 'local', token, text: 'gl_group', local } : localAt(index, local));
      return index + 1;
    }
    const param = text(index + 1) === '(' ? undefined : paramAt(index);
    if (param !== undefined) return uses.param(param, index, end, out);
    const declared = environment.lookUp(unit, token.text);
    const node: Node | undefined = declared ? { kind: 'declared', token, declaration: declared } : uses.own(index);
    out.push(node ?? { kind: 'builtin', token });
    return !node || declared || node.kind === 'type' ? index + 1 : after(index + 1);
  }

  function verbatim(start: number, end: number, out: Node[]): number {
    for (let index = start; index < Math.min(end, tokens.length); index++) out.push(plain(index));
    return end;
  }

  /** Handles the `let`, `var` or `const` at `index`, and returns where it ends. */
  function declare(index: number, end: number, out: Node[]): number {
    const name = nameIndex(tokens, index);
    if (name >= end || at(name).kind !== 'word') return verbatim(index, index + 1, out);
    if (at(name) === declaration.name) return verbatim(index, name, out);
    const statementEnd = find(';', name, end);
    const local = { nameAt: name };
    verbatim(index, name, out);
    out.push(localAt(name, local));
    let next = name + 1;
    while (next < statementEnd && !DECLARES.test(text(next))) next = step(next, statementEnd, out);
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
    const taken = uses.construct?.(index, end, out);
    if (taken) return taken;
    if (token.param !== undefined) return uses.param(token.param, index, end, out);
    if (closers.has(index)) {
      const close = after(index) - 1;
      out.push(plain(index));
      // The header of a `for` declares into the scope that the `for` opened.
      if (word === '{') scopes.nested(() => walk(index + 1, close, out));
      else walk(index + 1, close, out);
      return verbatim(close, close + 1, out);
    }
    if (word === '.' && tokens[index + 1]?.kind === 'word') return verbatim(index, index + 2, out);
    if (token.kind !== 'word' || (keyword === 'struct' && text(index + 1) === ':'))
      return verbatim(index, index + 1, out);
    if (word === 'for' && text(index + 1) === '(' && text(after(index + 1)) === '{') {
      const bodyEnd = after(after(index + 1));
      out.push(plain(index));
      scopes.nested(() => walk(index + 1, bodyEnd, out));
      return bodyEnd;
    }
    return DECLARES.test(word) ? declare(index, end, out) : useName(index, end, out);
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
  nodes.push(plain(nameAt + 1, environment.isMain(declaration) ? '(gl_group: gl_Group, ' : '('));
  const params = new Map<string, Local>();
  for (let index = nameAt + 2; index < headerEnd - 1; ) {
    if (at(index).kind === 'word' && text(index + 1) === ':') {
      const local = { nameAt: index };
      params.set(text(index), local);
      nodes.push(localAt(index++, local));
    } else {
      index = step(index, headerEnd - 1, nodes);
    }
  }
  walk(headerEnd - 1, body, nodes);
  const returnType = nodesOf([headerEnd + 2, body]);
  for (const [name, local] of params) scopes.declare(name, local);
  if (environment.isMain(declaration)) [thread] = params.values();
  walk(body, tokens.length, nodes);
  return { nodes, returnType };
}
