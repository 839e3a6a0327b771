// Goes through declarations and statements, and fits each value to the place that it is given to.
import { indicesIn, type Local, type Node, type NodeOf } from '../../wgsl/nodes.ts';
import type { Token } from '../../wgsl/tokenize.ts';
import { assignmentOperator } from '../places.ts';
import { type Meaning, nodesAt, type Piece } from './cursor.ts';
import { type Declared, Expressions } from './expressions.ts';
import { concrete, isWide, type Type, typeOfData } from './types.ts';

/**
 * The tokens that may stand between expressions. The device's compiler checks whether they stand in the right order.
 */
const STRUCTURE = /^([{};:,)]|if|else|loop|while|switch|case|default|break|continue|continuing|const_assert)$/;

function hasEffects(nodes: readonly Node[]): boolean {
  return nodes.some((node) => {
    if (node.kind === 'declared') return node.declaration.keyword === 'fn';
    if (node.kind === 'builtin') return node.token.text.startsWith('atomic');
    const inner = 'part' in node ? indicesIn(node.part) : 'args' in node ? node.args : [];
    return inner.some(hasEffects) || (node.kind === 'item' && hasEffects(node.index));
  });
}

/** The value that `place operator value` stores, such as `place + (value)` for `+=`. */
function combined(token: Token, place: readonly Piece[], operator: string, value: readonly Node[]): Node[] {
  const symbol = (text: string, at = 0): Node => ({
    kind: 'text',
    text,
    token: { ...token, kind: 'symbol', text, gap: at ? '' : ' ' },
  });
  const one: Node = { kind: 'text', text: '1', token: { ...token, kind: 'number', text: '1', gap: ' ' } };
  const operand = nodesAt(value[0]?.token ?? token, ['(', ...(operator.endsWith('=') ? value : [one]), ')']);
  return nodesAt(token, [...place, ...Array.from(operator.slice(0, -1), symbol), ...operand]);
}

function newLocal(token: Token, text: string): Node {
  const local: Local = {};
  return { kind: 'local', token: { ...token, kind: 'word', gap: ' ' }, text, local };
}

export class Statements extends Expressions {
  /** Reads a module-scope declaration, but not a function's body. */
  declaration(): Declared {
    const { cursor } = this;
    cursor.skipAttributes();
    const keyword = cursor.text();
    if (!/^(fn|struct|alias)$/.test(keyword)) return this.#variable();
    cursor.at += 3;
    if (keyword === 'alias') return { type: this.type() };
    const fields = new Map<string, Type>();
    for (cursor.skipAttributes(); !cursor.take(')') && !cursor.take('}'); cursor.skipAttributes()) {
      const name = cursor.nodes[cursor.at++];
      cursor.expect(':');
      const type = this.type();
      fields.set(name?.token.text ?? '', type);
      if (name?.kind === 'local') this.names.locals.set(name.local, { type });
      cursor.take(',');
    }
    if (keyword === 'struct') return { type: { fields } };
    const returns = cursor.take('-') && cursor.take('>');
    cursor.skipAttributes();
    return { params: [...fields.values()], type: returns ? this.type() : undefined };
  }

  /** Reads the rest as statements of a function that returns the type `returns`. */
  statements(returns: Type): readonly Node[] {
    const { cursor } = this;
    for (cursor.skipAttributes(); cursor.at < cursor.nodes.length; cursor.skipAttributes()) {
      const [text, node] = [cursor.text(), cursor.nodes[cursor.at]];
      if (STRUCTURE.test(text)) cursor.at++;
      else if (cursor.take('for')) cursor.expect('(');
      else if (/^(let|var|const)$/.test(text)) this.#variable();
      else if (node?.kind === 'item' && node.assignment) this.#assignToItem(node, node.assignment);
      else if (!cursor.take('return')) this.#expressionOrAssignment();
      else if (cursor.text() !== ';') this.operations.coerce(this.expression(), returns);
    }
    return cursor.result();
  }

  #variable(): Meaning {
    const { cursor } = this;
    const keyword = cursor.text();
    cursor.at++;
    if (cursor.take('<')) cursor.skipPast('>');
    const name = cursor.nodes[cursor.at++];
    const declared = cursor.take(':') ? this.type() : undefined;
    const given = cursor.take('=') ? this.expression() : undefined;
    // WGSL has no integer from 2^63 on, so a constant of one is a u64.
    const isLarge = given?.type === 'int' && (given.value ?? 0) >= 2n ** 63n;
    const initial = given && this.operations.coerce(given, declared ?? (isLarge ? 'u64' : undefined));
    const type = declared ?? (keyword === 'const' ? initial?.type : concrete(initial?.type));
    const { value, narrowValue = value } = (/^(const|let)$/.test(keyword) && initial) || {};
    const meaning = {
      type,
      value: type === initial?.type ? value : undefined,
      narrowValue: (type === 'u32' || type === 'i32') && typeof narrowValue === 'bigint' ? narrowValue : undefined,
    };
    if (name?.kind === 'local') this.names.locals.set(name.local, meaning);
    return meaning;
  }

  /** Puts generated statements in the place of those from `start` up to the cursor. */
  #rewrite(start: number, pieces: readonly Piece[]): void {
    const { cursor } = this;
    const statements = new Statements(this.names, nodesAt(cursor.tokenAt(start), pieces));
    cursor.replace({ start, end: cursor.at }, statements.statements(undefined));
  }

  #expressionOrAssignment(): void {
    const { cursor } = this;
    const target = this.expression();
    const operator = assignmentOperator(cursor.symbols());
    if (!operator) return;
    const token = cursor.tokenAt(cursor.at);
    cursor.at += operator.length;
    const value = operator.endsWith('=') ? this.expression() : undefined;
    if (value && operator === '=') this.operations.coerce(value, target.type);
    if (operator === '=' || !(isWide(target.type) || isWide(value?.type))) return;

    const place = cursor.nodes.slice(target.start, target.end);
    const operand = cursor.nodes.slice(value?.start ?? cursor.at, cursor.at);
    const assign = (to: readonly Piece[]): Piece[] => [...to, '=', ...combined(token, to, operator, operand)];
    const pointer = newLocal(token, 'gl_place');
    const once = ['{', 'let', pointer, '=', '&', '(', ...place, ')', ';', ...assign(['*', pointer]), ';', '}'];
    this.#rewrite(target.start, hasEffects(place) ? once : assign(place));
  }

  #assignToItem(node: NodeOf<'item'>, { rest, operator, value }: NonNullable<NodeOf<'item'>['assignment']>): void {
    const { cursor } = this;
    const start = cursor.at++;
    const type = new Expressions(this.names, rest).selected(typeOfData(node.part.type));
    const typed = this.nested(value, operator === '=' ? type : undefined);
    if (operator === '=' || !(isWide(type) || isWide(typed.type))) {
      const assignment = { rest, operator, value: typed.nodes };
      cursor.replace({ start, end: cursor.at }, [
        { ...node, index: this.index(node.index), part: this.part(node.part), assignment },
      ]);
      return;
    }

    // The item is named twice, so an index with an effect is worked out beforehand.
    const { token } = node;
    const lets: Piece[] = [];
    const once = (index: readonly Node[]): readonly Node[] => {
      if (!hasEffects(index)) return index;
      const local = newLocal(token, `gl_index${lets.length}`);
      lets.push('let', local, '=', ...index, ';');
      return [local];
    };
    const index = once(node.index);
    const path = node.part.path.map((step) => ('index' in step ? { ...step, index: once(step.index) } : step));
    const item = { ...node, index, part: { ...node.part, path }, assignment: undefined };
    const store = {
      ...item,
      assignment: { rest, operator: '=', value: combined(token, [item, ...rest], operator, value) },
    };
    this.#rewrite(start, lets.length > 0 ? ['{', ...lets, store, ';', '}'] : [store]);
  }
}
