// What the rewriter makes of a declaration: its tokens, with the few constructs that it must change picked out.
import type { DataType } from '../types/data-type.ts';
import type { Declaration } from './declarations.ts';
import type { Token } from './tokenize.ts';

/** A parameter or a variable of a function. Each declaration has one such object. */
export interface Local {
  /** The index of its name among the function's tokens, unless it is generated. */
  readonly nameAt?: number;
}

/** A step from a value to one of its members: by name, or by an index into `length` elements. */
export type Step =
  | { readonly selector: string; readonly byteOffset: number }
  | { readonly index: readonly Node[]; readonly length: number; readonly stride: number };

/** The part of a parameter or an item that code selects, as in `.points[j].x`. */
export interface Part {
  readonly path: readonly Step[];
  readonly type: DataType;
}

export interface Assignment {
  /** What stands between the part and the operator, such as a swizzle of several components. */
  readonly rest: readonly Node[];
  /** `=`, `+=`, `++` and so on. */
  readonly operator: string;
  readonly value: readonly Node[];
}

export type Intrinsic = 'countOf' | 'capacityOf' | 'push' | 'load4' | 'store4';

export type Node = { readonly token: Token } & (
  | { readonly kind: 'text'; readonly text: string }
  /** A name that the code does not declare, so one of WGSL's or of gridlaunch's own. */
  | { readonly kind: 'builtin' }
  | { readonly kind: 'type'; readonly type: DataType }
  | { readonly kind: 'declared'; readonly declaration: Declaration }
  | { readonly kind: 'local'; readonly text: string; readonly local: Local }
  | { readonly kind: 'value'; readonly param: number; readonly part: Part }
  | {
      readonly kind: 'item';
      readonly param: number;
      readonly index: readonly Node[];
      readonly part: Part;
      readonly addressTaken: boolean;
      readonly assignment: Assignment | undefined;
    }
  | { readonly kind: Intrinsic; readonly param: number; readonly args: readonly (readonly Node[])[] }
  /** `countOf` of a workgroup array that gets its length from the launch. */
  | { readonly kind: 'length'; readonly name: string }
  | { readonly kind: 'deviceLaunch'; readonly param: number | undefined; readonly items: readonly Node[] }
  | { readonly kind: 'raise'; readonly name: string; readonly payload: readonly Node[] | undefined }
  | { readonly kind: 'probe'; readonly args: readonly (readonly Node[])[] }
  /** A mistake, which counts only if the kernel can reach it. */
  | { readonly kind: 'misuse'; readonly problem: string; readonly fix: string }
);

export type NodeOf<Kind extends Node['kind']> = Node & { readonly kind: Kind };

export function misuseAt(token: Token, problem: string, fix: string): Node {
  return { kind: 'misuse', token, problem, fix };
}

/** The expressions that index into a part. */
export function indicesIn({ path }: Part): (readonly Node[])[] {
  return path.flatMap((step) => ('index' in step ? [step.index] : []));
}

export interface Resolved {
  readonly nodes: readonly Node[];
  /** For a function that returns something: the type. */
  readonly returnType: readonly Node[];
}

/** The problem and the fix for a store to an array that the kernel may only read. */
export function readOnly(array: string): [problem: string, fix: string] {
  return [`${array} is read-only.`, 'To write an array, make it an output(…) or inout(…) parameter.'];
}
