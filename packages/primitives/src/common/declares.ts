import type { Fragment } from '@gridlaunch/launch-core';

declare const DECLARED: unique symbol;

/**
 * A piece of WGSL, with the names that it offers to other pieces. A piece that calls one of them takes this piece as an
 * argument and splices it in, so a missing name is a type error where the piece is made. A module holds each piece once,
 * however often it is spliced.
 */
export type Declares<Name extends string> = Fragment & { readonly [DECLARED]: Readonly<Record<Name, true>> };
