// Reads a list of nodes, and records changes to it. The list stays flat, and what is not changed stays as it was.
import { spend } from '../../wgsl/effort.ts';
import type { Node } from '../../wgsl/nodes.ts';
import { depthChange, type Token } from '../../wgsl/tokenize.ts';
import type { Constant } from './constants.ts';
import type { Type, Wide } from './types.ts';

/** What an expression or a name stands for. */
export interface Meaning {
  readonly type: Type;
  /** The value, if it is a constant that is abstract or has 64 bits. */
  readonly value?: Constant | undefined;
  /**
   * The value of a u32 or i32 literal or `const`. Conversions and shifts use it; 32-bit arithmetic is left to the
   * device.
   */
  readonly narrowValue?: bigint | undefined;
}

/** The nodes from `start` up to `end`. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

export interface Expression extends Meaning, Span {
  /** If the expression chooses among literals, this rewrites them all to the given type. */
  readonly widen?: ((type: Wide) => void) | undefined;
}

/** Generated text, or a node. */
export type Piece = string | Node;

/** Thrown for code that cannot be typed. It becomes a node, since it counts only if the kernel can reach it. */
export class TypeProblem {
  readonly kind = 'misuse';

  constructor(
    readonly token: Token,
    readonly problem: string,
    readonly fix: string,
  ) {}
}

/** The nodes of `pieces`. Errors in generated text point at `token`. */
export function nodesAt(token: Token, pieces: readonly Piece[]): Node[] {
  const spaced: Token = { ...token, kind: 'generated', text: '', gap: ' ' };
  return pieces.map((text) => (typeof text === 'string' ? { kind: 'text', token: { ...spaced, text }, text } : text));
}

export class Cursor {
  at = 0;
  /** Maps the index of each node that has changed to what stands in its place. */
  readonly #changed = new Map<number, Node[]>();

  constructor(readonly nodes: readonly Node[]) {}

  /** The text of a symbol, a keyword or a name that the code does not declare, `ahead` of the cursor. */
  text(ahead = 0): string {
    const node = this.nodes[this.at + ahead];
    return node?.kind === 'text' ? node.text : node?.kind === 'builtin' ? node.token.text : '';
  }

  /** The next few tokens, from which an operator can be read. */
  symbols(): Token[] {
    return this.nodes.slice(this.at, this.at + 3).map(({ token }) => token);
  }

  take(text: string): boolean {
    return this.text() === text && ++this.at > 0;
  }

  expect(text: string): void {
    if (!this.take(text)) this.refuse(this.at, `expected '${text}'.`, 'Correct the WGSL.');
  }

  /** Moves past the next `text` that no bracket encloses. */
  skipPast(text: string): void {
    for (let depth = 0; this.at < this.nodes.length && (depth > 0 || this.text() !== text); this.at++)
      depth += depthChange(this.tokenAt(this.at));
    this.expect(text);
  }

  skipAttributes(): void {
    while (this.take('@')) {
      this.at++;
      if (this.take('(')) this.skipPast(')');
    }
  }

  tokenAt(index: number): Token {
    return (this.nodes[index] ?? (this.nodes.at(-1) as Node)).token;
  }

  refuse(index: number, problem: string, fix: string): never {
    throw new TypeProblem(this.tokenAt(index), problem, fix);
  }

  #nodesAt(index: number): readonly Node[] {
    return this.#changed.get(index) ?? [this.nodes[index] as Node];
  }

  replace({ start, end }: Span, pieces: readonly Piece[]): void {
    spend(end - start);
    for (let index = start; index < end; index++) this.#changed.set(index, []);
    this.#changed.set(start, nodesAt(this.tokenAt(start), pieces));
  }

  surround({ start, end }: Span, before: readonly Piece[], after: readonly Piece[]): void {
    const token = this.tokenAt(start);
    spend(this.#nodesAt(start).length + this.#nodesAt(end - 1).length);
    this.#changed.set(start, [...nodesAt(token, before), ...this.#nodesAt(start)]);
    this.#changed.set(end - 1, [...this.#nodesAt(end - 1), ...nodesAt(token, after)]);
  }

  result(): Node[] {
    return this.nodes.flatMap((_, index) => this.#nodesAt(index));
  }
}
