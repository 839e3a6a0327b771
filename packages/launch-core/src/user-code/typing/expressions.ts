// Parses types and expressions, and gives each its type.
import { fieldSelector } from '../../types/member-names.ts';
import type { Declaration } from '../../wgsl/declarations.ts';
import { deeper, spend } from '../../wgsl/effort.ts';
import type { Local, Node, Part } from '../../wgsl/nodes.ts';
import type { Slot } from '../../wgsl/slots.ts';
import { assignmentOperator } from '../places.ts';
import { builtinType, texelType } from './builtins.ts';
import { readLiteral } from './constants.ts';
import { Cursor, type Expression, type Meaning, TypeProblem } from './cursor.ts';
import { Operations } from './operations.ts';
import { isList, isWide, type Type, typeOfData, WORDS } from './types.ts';

export interface Declared extends Meaning {
  /** The parameters' types, if this is a function. Its `type` is then the one that it returns. */
  readonly params?: readonly Type[];
}

/** What names mean in the declaration that is being typed. */
export interface Names {
  readonly owner: Declaration;
  readonly slots: readonly Slot[];
  readonly locals: Map<Local, Meaning>;
  declared(declaration: Declaration): Declared;
}

/**
 * The binary operators, from the loosest binding to the tightest. WGSL forbids some mixtures, which the device's
 * compiler reports.
 */
const PRECEDENCE = [/\|\|/, /&&/, /\|/, /\^/, /&/, /=|^[<>]$/, /<<|>>/, /[-+]/, /./];
const TEMPLATED = /^(array|atomic|bitcast|ptr|vec\d|mat\dx\d|texture_\w+)$/;

export class Expressions {
  readonly cursor: Cursor;
  readonly operations: Operations;

  constructor(
    readonly names: Names,
    nodes: readonly Node[],
  ) {
    spend(nodes.length);
    this.cursor = new Cursor(nodes);
    this.operations = new Operations(this.cursor);
  }

  /** Types the expression that `nodes` are, for a place of the type `wanted`. */
  nested(nodes: readonly Node[], wanted?: Type): { nodes: readonly Node[]; type: Type } {
    if (nodes.length === 0) return { nodes, type: undefined };
    const inner = new Expressions(this.names, nodes);
    const found = inner.expression();
    inner.operations.coerce(found, wanted);
    if (inner.cursor.at < nodes.length) inner.cursor.expect(';');
    return { nodes: inner.cursor.result(), type: found.type };
  }

  index(nodes: readonly Node[]): readonly Node[] {
    return this.nested(nodes, 'u32').nodes;
  }

  part({ path, type }: Part): Part {
    return { type, path: path.map((step) => ('index' in step ? { ...step, index: this.index(step.index) } : step)) };
  }

  type(): Type {
    const { cursor } = this;
    const [name, start, node] = [cursor.text(), cursor.at, cursor.nodes[cursor.at++]];
    if (node?.kind === 'type') return typeOfData(node.type);
    if (node?.kind === 'declared') return this.names.declared(node.declaration).type;
    if (!TEMPLATED.test(name) || !cursor.take('<')) return builtinType(name, undefined);
    if (name === 'ptr') cursor.skipPast(',');
    const inner = name.startsWith('texture') ? texelType(cursor.text()) : deeper(() => this.type());
    if (isWide(inner) && /^(vec|mat|atomic)/.test(name))
      cursor.refuse(start, `WGSL has no ${name} of ${inner}.`, 'Use an array or a struct of them.');
    cursor.skipPast('>');
    return builtinType(name, inner);
  }

  /** Parses an expression, with the binary operators that bind at least as tightly as `level`. */
  expression(level = 0): Expression {
    const { cursor } = this;
    let left = deeper(() => this.#unary());
    for (;;) {
      const symbols = cursor.symbols();
      const [first, second] = symbols;
      const pair = first?.kind === 'symbol' ? first.text + (second?.gap ? '' : second?.text) : '';
      const operator = /^(<<|>>|&&|\|\||[<>=!]=|[-+*/%&|^<>])/.exec(pair)?.[0];
      const own = PRECEDENCE.findIndex((pattern) => pattern.test(operator ?? ''));
      if (!operator || own < level || assignmentOperator(symbols)) return left;
      cursor.at += operator.length;
      left = this.operations.binary(left, operator, this.expression(own + 1));
    }
  }

  #unary(): Expression {
    const { cursor } = this;
    const [operator, start] = [cursor.text(), cursor.at];
    if (/^[-!~*&]$/.test(operator) && cursor.take(operator))
      return this.operations.unary(
        start,
        operator,
        deeper(() => this.#unary()),
      );
    const primary = this.#primary();
    const end = cursor.at;
    const type = this.selected(primary.type);
    return cursor.at === end ? { ...primary, start, end } : { type, start, end: cursor.at };
  }

  /** Reads the indices and members that follow a value of the type `whole`, and gives the type that they select. */
  selected(whole: Type): Type {
    const { cursor } = this;
    for (let type = whole; ; ) {
      const from = isWide(type) ? WORDS : type;
      if (cursor.take('[')) {
        this.operations.coerce(this.expression(), 'u32');
        cursor.expect(']');
        type = isList(from) ? from.of : undefined;
      } else if (cursor.text().startsWith('.')) {
        // There may be no name to take, since the tokenizer makes a dot and a digit part of a number.
        const name = cursor.take('.') ? cursor.text() : '';
        if (typeof from !== 'object') type = undefined;
        else if (isList(from)) type = name.length > 1 ? { of: from.of, size: name.length } : from.of;
        else if (from.fields.has(name)) type = from.fields.get(name);
        else {
          const selectors = (from.names ?? [...from.fields.keys()]).map(fieldSelector);
          cursor.refuse(cursor.at, 'the struct has no such field.', `Write one of ${selectors.join(', ')}.`);
        }
        cursor.at++;
      } else {
        return type;
      }
    }
  }

  #arguments(): Expression[] {
    const { cursor } = this;
    const args: Expression[] = [];
    cursor.expect('(');
    while (!cursor.take(')')) {
      args.push(this.expression());
      if (cursor.text() !== ')') cursor.expect(',');
    }
    return args;
  }

  #primary(): Meaning {
    const { cursor, operations, names } = this;
    const [name, start, node] = [cursor.text(), cursor.at, cursor.nodes[cursor.at]];
    if (cursor.take('(')) {
      const inner = this.expression();
      cursor.expect(')');
      return inner;
    }
    if (!node || node.token.kind === 'symbol') return cursor.refuse(start, 'expected a value.', 'Correct the WGSL.');

    const declared = node.kind === 'declared' ? names.declared(node.declaration) : undefined;
    const isCall = cursor.text(1) === '(' || (cursor.text(1) === '<' && TEMPLATED.test(name));
    if (!isCall || !(declared || node.kind === 'type' || node.kind === 'builtin')) {
      cursor.at++;
      return declared ?? this.#leaf(start, node);
    }
    const type = this.type();
    const args = this.#arguments();
    const span = { start, end: cursor.at };
    if (declared?.params) for (const [at, each] of args.entries()) operations.coerce(each, declared.params[at]);
    if (declared?.params || name === 'bitcast') return { type };
    return type || declared ? operations.construct(span, type, args) : operations.call(span, name, args);
  }

  /** Types a node that is an operand by itself, and what it holds. */
  #leaf(at: number, node: Node): Meaning {
    const { names } = this;
    const becomes = (changed: Node, type?: Type): Meaning => {
      this.cursor.replace({ start: at, end: at + 1 }, [changed]);
      return { type };
    };
    switch (node.kind) {
      case 'text':
        return node.token.kind === 'number' ? readLiteral(node.text) : { type: undefined };
      case 'builtin':
        return { type: /^(true|false)$/.test(node.token.text) ? 'bool' : undefined };
      case 'local':
        return names.locals.get(node.local) ?? { type: undefined };
      case 'value': {
        const { resource } = names.slots[node.param] as Slot;
        return becomes(
          { ...node, part: this.part(node.part) },
          resource ? texelType(resource.wgsl) : typeOfData(node.part.type),
        );
      }
      case 'item':
        return becomes(
          { ...node, index: this.index(node.index), part: this.part(node.part) },
          typeOfData(node.part.type),
        );
      case 'push': {
        const type = typeOfData((names.slots[node.param] as Slot).type);
        return becomes({ ...node, args: node.args.map((each) => this.nested(each, type).nodes) });
      }
      case 'countOf':
      case 'capacityOf':
      case 'length':
        return { type: 'u32' };
      case 'load4':
      case 'store4': {
        const type = { of: names.slots[node.param]?.type.name, size: 4 };
        return becomes({ ...node, args: node.args.map((each) => this.index(each)) }, type);
      }
      case 'deviceLaunch':
        return becomes({ ...node, items: this.index(node.items) });
      case 'raise': {
        const payload = Object.hasOwn(names.owner.unit.errors, node.name) ? names.owner.unit.errors[node.name] : null;
        return becomes({
          ...node,
          payload: node.payload && this.nested(node.payload, payload ? typeOfData(payload) : undefined).nodes,
        });
      }
      case 'probe':
        // A mistake in a probe counts only in the builds that keep it.
        return becomes({ ...node, args: node.args.map((each) => orProblem(each, () => this.nested(each).nodes)) });
      case 'misuse':
        throw new TypeProblem(node.token, node.problem, node.fix);
      default:
        return { type: undefined };
    }
  }
}

/**
 * Gives what `work` makes of `nodes`. If it finds a problem, this gives the nodes unchanged, after a node for that
 * problem.
 */
export function orProblem(nodes: readonly Node[], work: () => readonly Node[]): readonly Node[] {
  try {
    return work();
  } catch (thrown) {
    if (!(thrown instanceof TypeProblem)) throw thrown;
    return [thrown, ...nodes];
  }
}
