// The functions that gridlaunch adds to WGSL. Like the caller's own, they enter a module only if something calls them.
import { bareHalves } from '../types/half.wgsl.ts';
import { type Declaration, findDeclarations } from './declarations.ts';
import type { Unit } from './flatten.ts';
import { WIDE_TESTS } from './prelude.wgsl.ts';
import { tokenize } from './tokenize.ts';

/** Functions by name. All programs share them. */
export type Prelude = ReadonlyMap<string, Declaration>;

export const PRELUDE_UNIT: Unit = { name: 'gridlaunch', errors: {}, prefix: 'gl_', parts: [] };
/** Any code may call these by name. The others are for the prelude itself, and for the rewriter. */
export const PUBLIC_FUNCTION = /^([iuf]64(Less|Equal)|f64IsNan|f16(To|From)Bits)$/;

export function preludeOf(text: string): Prelude {
  const tokens = tokenize({ name: PRELUDE_UNIT.name, text });
  return new Map(findDeclarations(PRELUDE_UNIT, tokens).map((each) => [each.name?.text ?? '', each]));
}

let basics: Prelude | undefined;

export function basicPrelude(): Prelude {
  basics ??= preludeOf(bareHalves.code + WIDE_TESTS);
  return basics;
}
