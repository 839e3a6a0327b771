// What the rewriter makes of a declaration: its tokens, with the few constructs that it must change picked out.
import type { DataType } from '../types/data-type.ts';
import type { Declaration } from './declarations.ts';
import type { Token } from './tokenize.ts';

/** `x[i].field += value`, taken apart. */
export interface Assignment {
  /** What stands between `x[i]` and the operator. */
  readonly path: readonly Node[];
  /** `=`, `+=`, `++` and so on. */
  readonly operator: string;
  readonly value: readonly Node[];
}

export type Intrinsic = 'countOf' | 'load4' | 'store4';

export type Node = { readonly token: Token } & (
  | { readonly kind: 'text'; readonly text: string }
  /** A name that the code does not declare, so one of WGSL's or of gridlaunch's own. */
  | { readonly kind: 'builtin' }
  | { readonly kind: 'type'; readonly type: DataType }
  | { readonly kind: 'declared'; readonly declaration: Declaration }
  | { readonly kind: 'value'; readonly param: number }
  | {
      readonly kind: 'item';
      readonly param: number;
      readonly index: readonly Node[];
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

export interface Resolved {
  readonly nodes: readonly Node[];
  /** For a function that returns something: the type. */
  readonly returnType: readonly Node[];
}
