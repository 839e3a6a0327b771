// Picks out what users' code does with the kernel's parameters: loads and assignments of any part, and calls of
// gridlaunch's own functions, any of which may be a mistake.
import { hasPart } from '../types/data-type.ts';
import { memberAfterDot } from '../types/member-names.ts';
import { wideTypeNamed } from '../types/scalars.ts';
import { nameIndex } from '../wgsl/declarations.ts';
import { spend } from '../wgsl/effort.ts';
import type { FlatToken } from '../wgsl/flatten.ts';
import { type Intrinsic, misuseAt, type Node, readOnly } from '../wgsl/nodes.ts';
import { DECLARES } from '../wgsl/resolve.ts';
import type { Slot } from '../wgsl/slots.ts';
import { followsAddressOf, intrinsicAt } from '../wgsl/uses.ts';
import type { Range, Uses, Walk } from '../wgsl/walk.ts';
import { assignmentAt, partAt, quotedMemberAt } from './places.ts';

const CONTEXT_ATTRIBUTES = new Set(['builtin', 'interpolate', 'diagnostic']);

const PARAMETERS: Record<Intrinsic, readonly string[]> = {
  countOf: ['x'],
  capacityOf: ['x'],
  push: ['x', 'item'],
  load4: ['x', 'group'],
  store4: ['x', 'group', 'items'],
};

/** `unsized` has the workgroup arrays in view that get their length from the launch. */
export function userUses(walk: Walk, unsized: ReadonlySet<string>): Uses {
  const { declaration, slots, scopes, at, text, after, find, nodesOf, paramAt, startsStatement, argumentsOf } = walk;
  const { tokens } = declaration;
  const slotOf = (param: number): Slot => slots[param] as Slot;
  /** Maps each local that points into a read-only array, by the index of its name, to that array's name. */
  const pointers = new Map<number, string | undefined>();
  const pointedAtBy = (name: string): string | undefined => pointers.get(scopes.get(name)?.nameAt ?? -1);
  /** Where the type or the constant that is being declared ends. */
  let constantEnd = 0;
  /** Whether the code at `index` must be known when the kernel is compiled. */
  const isConstant = (index: number): boolean => declaration.keyword !== 'fn' || index < constantEnd;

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
    const input = access === 'input' ? token.text : pointedAtBy(token.text);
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

  function isAddressed(index: number): boolean {
    let start = index;
    for (; text(start - 1) === '('; start--) spend(1);
    return followsAddressOf(walk, start);
  }

  function useParam(param: number, index: number, _end: number, out: Node[]): number {
    const token = at(index);
    const { access, type } = slotOf(param);
    if (isConstant(index)) out.push(notConstant(token));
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

    if (name === 'raise' && (!firstIsOneToken || rest.length > 1))
      return misuse('raise has the wrong arguments.', 'Write raise(name, payload).');
    if (name === 'deviceLaunch') {
      if (!firstIsOneToken || rest.length !== 1)
        return misuse('deviceLaunch has the wrong arguments.', 'Write deviceLaunch(slot, items).');
      return { kind: name, token, param: arrayAt(first[0]), items: nodesOf(rest[0] as Range) };
    }
    const last = text(first[1] - 1);
    const isUnsized = !scopes.get(last) && unsized.has(last);
    if (name === 'countOf' && isUnsized && firstIsOneToken && rest.length === 0)
      return { kind: 'length', token, name: last };
    if (name === 'arrayLength' && (isUnsized || arrayAt(first[1] - 1) !== undefined)) {
      return misuse('arrayLength would give the size of the binding, not of the array.', `Use countOf(${last}).`);
    }
    if (!Object.hasOwn(PARAMETERS, name)) return intrinsicAt(walk, index);
    if (isConstant(index)) return notConstant({ ...token, text: `${name}(…)` });
    const kind = name as Intrinsic;
    const param = firstIsOneToken ? arrayAt(first[0]) : undefined;
    if (param !== undefined && args.length === PARAMETERS[kind].length) return intrinsicAt(walk, index);
    const usage = PARAMETERS[kind].join(', ');
    return misuse(`${name} has the wrong arguments.`, `Write ${name}(${usage}), where x is an array parameter.`);
  }

  /** The read-only array that the initialiser at `start` points into, if it does. */
  function inputPointedAt(start: number): string | undefined {
    let root = start;
    for (; /^[(*&]$/.test(text(root)); root++) spend(1);
    if (text(start) !== '&' && (root > start || text(start + 1) !== ';')) return undefined;
    return slots[paramAt(root) ?? -1]?.access === 'input' ? text(root) : pointedAtBy(text(root));
  }

  function noteDeclaration(index: number, end: number): void {
    const name = nameIndex(tokens, index);
    if (name >= end || at(name).kind !== 'word' || at(name) === declaration.name) return;
    const statementEnd = find(';', name, end);
    const equals = find('=', name, statementEnd);
    pointers.set(name, inputPointedAt(equals + 1));
    constantEnd = text(index) === 'const' ? statementEnd : equals;
  }

  /** Where the words at `index` end that mean what WGSL says, whatever the code declares: attributes and address spaces. */
  function fixedWordsEnd(index: number, end: number): number {
    if (text(index) === 'ptr' && text(index + 1) === '<') return Math.min(end, index + 3);
    if (text(index) !== '@') return index;
    return CONTEXT_ATTRIBUTES.has(text(index + 1)) ? after(index + 2) : Math.min(end, index + 2);
  }

  function construct(index: number, end: number, out: Node[]): number | undefined {
    const assigned = startsStatement(index) && assignToParam(index, end, out);
    if (assigned) return assigned;
    const fixedEnd = fixedWordsEnd(index, end);
    for (const token of tokens.slice(index, fixedEnd)) out.push({ kind: 'text', token, text: token.text });
    if (fixedEnd > index) return fixedEnd;
    const token = at(index);
    if (DECLARES.test(token.text)) noteDeclaration(index, end);
    if (token.text === 'fn' && startsStatement(index) && text(index + 1) !== ':')
      out.push(misuseAt(token, 'WGSL has no functions inside functions.', 'Declare it at the top level of the code.'));
    // A field's name need not be one of WGSL's.
    const isDotted = token.text === '.' && tokens[index + 1]?.kind === 'word';
    const member = isDotted ? memberAfterDot(text(index + 1)) : quotedMemberAt(tokens, index);
    if (!member) return undefined;
    out.push({ kind: 'text', token, text: '.' }, { kind: 'text', token: at(index + 1), text: member });
    return index + (isDotted ? 2 : 3);
  }

  function own(index: number): Node | undefined {
    const type = wideTypeNamed(text(index));
    if (type) return { kind: 'type', token: at(index), type };
    return text(index + 1) === '(' ? intrinsic(index) : undefined;
  }

  return { construct, param: useParam, own };
}
