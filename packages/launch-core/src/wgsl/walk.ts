// What the three parts of resolving a declaration know of each other: the program, the walk over its tokens, and what
// picks out the uses of parameters and of gridlaunch's own functions.
import type { Declaration } from './declarations.ts';
import type { FlatToken, Unit } from './flatten.ts';
import type { Node } from './nodes.ts';
import type { Scopes } from './scopes.ts';
import type { Slot } from './slots.ts';

export interface Environment {
  readonly slots: readonly Slot[];
  /** The module-scope declaration that a name means in a unit's code. */
  lookUp(unit: Unit, name: string): Declaration | undefined;
  /** The index of the kernel parameter that a name means there. */
  paramNamed(unit: Unit, name: string): number | undefined;
  /** What a function's parameter or variable is called in the module. */
  localName(name: string): string;
  /** Whether it holds the body of the kernel's `main`. */
  isMain(declaration: Declaration): boolean;
  usesIn(walk: Walk): Uses;
}

export type Range = readonly [start: number, end: number];

/** A walk over a declaration's tokens, which are named by their indices. */
export interface Walk {
  readonly declaration: Declaration;
  readonly slots: readonly Slot[];
  readonly scopes: Scopes;
  at(index: number): FlatToken;
  text(index: number): string;
  /** The index that follows a token, or all that it opens. */
  after(index: number): number;
  /** The first index in the range, outside brackets, that holds `target`; or the range's end. */
  find(target: string, start: number, end: number): number;
  nodesOf(range: Range): Node[];
  /** The parameter that a token stands for, if any. */
  paramAt(index: number): number | undefined;
  startsStatement(index: number): boolean;
  /** The arguments of the call whose parenthesis opens at `open`. */
  argumentsOf(open: number): Range[];
}

/** A method that takes `out` adds the nodes of what starts at `index`, and returns where that ends. */
export interface Uses {
  /** Is asked first about each construct. It gives nothing for one that it leaves to the walk. */
  construct?(index: number, end: number, out: Node[]): number | undefined;
  param(param: number, index: number, end: number, out: Node[]): number;
  /** The node for a name that the code does not declare, if it is one of gridlaunch's. That of a call has its arguments. */
  own(index: number): Node | undefined;
}
