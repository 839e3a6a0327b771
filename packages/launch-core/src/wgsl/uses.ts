// Picks out what bare code does with the kernel's parameters: it loads and stores items and their fields, and calls
// gridlaunch's own functions with the right arguments.
import type { Intrinsic, Node } from './nodes.ts';
import type { Slot } from './slots.ts';
import type { Range, Uses, Walk } from './walk.ts';

/** The node for a call of one of gridlaunch's own functions, if that is what stands at `index`. */
export function intrinsicAt({ at, text, nodesOf, paramAt, argumentsOf }: Walk, index: number): Node | undefined {
  const token = at(index);
  const name = token.text;
  if (text(index + 1) !== '(' || !/^(assert|printf|raise|countOf|capacityOf|push|load4|store4)$/.test(name))
    return undefined;
  const all = argumentsOf(index + 1);
  if (name === 'assert' || name === 'printf') return { kind: 'probe', token, args: all.map(nodesOf) };
  const args = all.slice(1).map(nodesOf);
  if (name === 'raise') return { kind: name, token, name: text(index + 2), payload: args[0] };
  return { kind: name as Intrinsic, token, param: paramAt(index + 2) as number, args };
}

/** Whether the address of what starts at `index` is taken. A `&` that follows an operand is a bitwise and. */
export function followsAddressOf({ at, text }: Walk, index: number): boolean {
  return text(index - 1) === '&' && at(index - 2)?.kind === 'symbol' && !/^[)\]&]$/.test(text(index - 2));
}

export function bareUses(walk: Walk): Uses {
  const { slots, at, text, after, find, nodesOf, startsStatement } = walk;

  function param(param: number, start: number, end: number, out: Node[]): number {
    const token = at(start);
    const { access, type } = slots[param] as Slot;
    if (access === 'value') {
      out.push({ kind: 'value', token, param, part: { path: [], type } });
      return start + 1;
    }
    const itemEnd = after(start + 1);
    const field = text(itemEnd) === '.' && type.members.find(({ key }) => key === text(itemEnd + 1));
    const path = field ? [{ selector: `.${field.key}`, byteOffset: field.byteOffset }] : [];
    const part = { path, type: field ? field.type : type };
    const next = itemEnd + 2 * path.length;
    const value: Range | undefined = startsStatement(start) ? [next + 1, find(';', next, end)] : undefined;
    // Only plain assignment is allowed, since any other store would work only for arrays that happen to be bound
    // directly.
    if (value && text(next) !== '=') throw new Error('bare code can only store an item or one field of it, with =');
    const assignment = value && { rest: [], operator: '=', value: nodesOf(value) };
    const index = nodesOf([start + 2, itemEnd - 1]);
    out.push({ kind: 'item', token, param, index, part, addressTaken: followsAddressOf(walk, start), assignment });
    return value ? value[1] : next;
  }

  return { param, own: (index) => intrinsicAt(walk, index) };
}
