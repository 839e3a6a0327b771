// Writes a program's reachable declarations back out, with parameters and intrinsics turned into plain WGSL.

import type { DataType } from '../types/data-type.ts';
import type { Declaration } from './declarations.ts';
import { deeper, spend } from './effort.ts';
import { MappedText } from './mapped-text.ts';
import type { Intrinsic, Node, NodeOf, Step } from './nodes.ts';
import type { Token } from './tokenize.ts';
import type { TypeNames } from './type-names.ts';
import type { Usage } from './usage.ts';

export type Indexing = NodeOf<'item' | Intrinsic>;

/** Text to go before and after an expression. */
export type Around = readonly [before: string, after: string];

export type Pieces = (string | readonly Node[])[];

/** How a module reaches the parameters. Each method takes a parameter's number. */
export interface ParamAccess {
  /**
   * Gives the text around an index that makes a reference to that item, or nothing if the items have no address in
   * their binding.
   */
  reference(param: number): Around | undefined;
  /** Gives the text around an index that makes the position of that item's first byte, for `mover`. */
  position(param: number): Around;
  /** A function that loads or stores a part of this type, given the position of its first byte. */
  mover(param: number, kind: 'load' | 'store', type: DataType): string;
  /** The function for `load4` or `store4`. */
  quadMover(param: number, kind: 'load4' | 'store4', isConfined: boolean): string;
  /** Expressions for an array's capacity, and for the number of its live items. */
  capacity(param: number): string;
  count(param: number): string;
  /** The expression for a parameter that is no array. */
  value(param: number): string;
}

export interface EmitTarget {
  readonly types: TypeNames;
  readonly params: ParamAccess;
  /** The text around an index that plugins check. */
  guard(node: Indexing): Around;
  /** The statement that replaces `assert(…)` or `printf(…)`, or nothing to erase it. */
  lower(token: Token, args: () => string[]): string | undefined;
}

export function wrap([before, after]: Around, pieces: Pieces): Pieces {
  return [before, ...pieces, after];
}

/** Converts an index to `u32`. The `| 0` makes the compiler refuse a float, which `u32()` alone would truncate. */
export function asIndex(nodes: readonly Node[]): Pieces {
  return ['u32((', nodes, ') | 0)'];
}

export class Emitter {
  #out = new MappedText();
  /** The declaration that is being written. */
  #owner: Declaration | undefined;
  readonly #raiseNumbers: ReadonlyMap<Token, number>;

  constructor(
    readonly usage: Usage,
    readonly target: EmitTarget,
  ) {
    // The list is reversed so that the first of equal tokens wins: where the splitter has copied a raise, one function
    // serves all copies.
    this.#raiseNumbers = new Map(usage.raises.map(({ token }, index) => [token, index] as const).reverse());
  }

  emit(): MappedText {
    const { features, program, reached } = this.usage;
    if (features.has('shader-f16')) this.#out.add('enable f16;\n');
    if (features.has('subgroups')) this.#out.add('enable subgroups;\n');
    // No alias enters a module: naga takes each for a type of its own, and then defines constructors twice in HLSL.
    const own = program.declarations.filter((each) => reached.has(each) && !(each.keyword === 'alias' && each.name));
    this.declare(own);
    return this.#out;
  }

  protected declare(declarations: readonly Declaration[]): void {
    for (const owner of declarations) {
      this.#owner = owner;
      for (const node of this.usage.program.resolved(owner).nodes) this.#add(node);
      this.#out.add('\n', owner.tokens.at(-1));
    }
  }

  #add(node: Node): void {
    this.#out.add(node.token.gap, node.token);
    this.write(node.token, this.piecesOf(node));
  }

  /** Writes a mixture of generated text, which is charged to `token`, and nodes. */
  protected write(token: Token, pieces: Pieces): void {
    spend(1);
    for (const piece of pieces) {
      if (typeof piece === 'string') this.#out.addToken(piece, token);
      else for (const node of piece) deeper(() => this.#add(node));
    }
  }

  #textOf(nodes: readonly Node[]): string {
    const outer = this.#out;
    this.#out = new MappedText();
    for (const node of nodes) this.#add(node);
    const text = this.#out.toString().trim();
    spend(text.length);
    this.#out = outer;
    return text;
  }

  protected within(length: string | number, index: Pieces): Pieces {
    return this.#owner?.unit.isUnconfined ? index : wrap(['gl_within(', `, ${length})`], index);
  }

  /** A reference to the part of an item, or without `reference` the position of its first byte. */
  protected placeOf(node: NodeOf<'item'>, reference: Around | undefined): Pieces {
    const { params, guard } = this.target;
    const index = this.within(params.capacity(node.param), wrap(guard(node), asIndex(node.index)));
    const steps = node.part.path.flatMap((step) => this.stepOf(step, !!reference));
    return [...wrap(reference ?? params.position(node.param), index), ...steps];
  }

  /** What selects a member from a reference, or adds its offset to a position. */
  protected stepOf(step: Step, isReference: boolean): Pieces {
    const { selector, byteOffset } = step as Extract<Step, { selector: string }>;
    return [isReference ? selector : ` + ${byteOffset}`];
  }

  protected piecesOf(node: Node): Pieces {
    const { token } = node;
    const { target, usage } = this;
    const { params } = target;
    const { program } = usage;
    const owner = this.#owner as Declaration;
    switch (node.kind) {
      case 'text':
      case 'local':
        return [node.text];
      case 'type':
        return [target.types.of(node.type)];
      case 'declared': {
        const { declaration } = node;
        if (declaration.keyword !== 'alias') return [program.nameOf(declaration)];
        return [deeper(() => this.#textOf(program.resolved(declaration).nodes.slice(3, -1)))];
      }
      case 'value':
        return [params.value(node.param)];
      case 'countOf':
        return [params.count(node.param)];
      case 'capacityOf':
        return [params.capacity(node.param)];
      case 'item': {
        const { param, part, assignment } = node;
        const reference = params.reference(param);
        const place = this.placeOf(node, reference);
        if (reference)
          return assignment ? [...place, assignment.rest, ` ${assignment.operator}`, assignment.value] : place;
        // Only the part itself is stored, since the right side or another thread may store the rest of the item.
        const mover = params.mover(param, assignment ? 'store' : 'load', part.type);
        return [`${mover}(`, ...place, ...(assignment ? [',', assignment.value] : []), ')'];
      }
      case 'load4':
      case 'store4': {
        const [group = [], items = []] = node.args;
        const mover = params.quadMover(node.param, node.kind, !owner.unit.isUnconfined);
        return [`${mover}(`, ...wrap(target.guard(node), asIndex(group)), ',', items, ')'];
      }
      case 'raise': {
        const { returnType } = program.resolved(owner);
        // A raise does not return from a function with barriers, since that would strand the other threads at the next
        // one.
        const leave = usage.collective.has(owner) ? [] : [' return', returnType, returnType.length > 0 ? '();' : ';'];
        return [`{ gl_raise${this.#raiseNumbers.get(token)}(`, node.payload ?? [], ');', ...leave, ' }'];
      }
      case 'probe':
        return [target.lower(token, () => node.args.map((nodes) => this.#textOf(nodes))) ?? ''];
      default:
        return [token.text];
    }
  }
}
