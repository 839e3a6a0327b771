// Works out what each name in a declaration means, by WGSL's scope rules.

import { memberAfterDot } from '../types/member-names.ts';
import { wideTypeNamed } from '../types/scalars.ts';
import { type Declaration, nameIndex } from './declarations.ts';
import { deeper, spend } from './effort.ts';
import type { FlatToken } from './flatten.ts';
import { type Local, misuseAt, type Node, type Resolved } from './nodes.ts';
import { type Environment, paramUses, type Range } from './param-uses.ts';
import { quotedMemberAt } from './places.ts';
import { Scopes } from './scopes.ts';

/** The members of `Thread` that are the same across a workgroup. */
export const UNIFORM_MEMBERS = ['workgroup', 'workgroupId', 'workgroupCount', 'workgroupSize', 'threadCount'];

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
  let thread: Local | undefined;
  let isConstant = keyword !== 'fn';
  const walking = { declaration, environment, scopes, at, text, after, find, nodesOf, isConstant: () => isConstant };
  const { paramAt, useParam, assignToParam, intrinsic, inputPointedAt } = paramUses(walking);

  /** The first index in the range, outside brackets, that holds `target`; or the range's end. */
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

  function localAt(index: number, local: Local): Node {
    return { kind: 'local', token: at(index), text: environment.localName(text(index)), local };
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
