// The functions that gridlaunch adds to WGSL. Like the caller's own, they enter a module only if something calls them.
import { type Declaration, findDeclarations } from './declarations.ts';
import type { Unit } from './flatten.ts';
import { PRELUDE } from './prelude.wgsl.ts';
import { tokenize } from './tokenize.ts';

const UNIT: Unit = { name: 'gridlaunch', errors: {}, prefix: 'gl_', parts: [] };
/** Any code may call these by name. The others are for the prelude itself, and for the rewriter. */
const PUBLIC = /^([iuf]64(Less|Equal)|f64IsNan|f16(To|From)Bits)$/;

let declarations: Map<string, Declaration> | undefined;

/** The functions by name. All programs share them. */
export function prelude(): ReadonlyMap<string, Declaration> {
  declarations ??= new Map(
    findDeclarations(UNIT, tokenize({ name: UNIT.name, text: PRELUDE })).map((each) => [each.name?.text ?? '', each]),
  );
  return declarations;
}

export function preludeFunction(name: string): Declaration {
  return prelude().get(name) as Declaration;
}

/** The prelude's declaration that `name` means in a unit's code, if any. */
export function preludeLookUp(unit: Unit, name: string): Declaration | undefined {
  return unit === UNIT || PUBLIC.test(name) ? prelude().get(name) : undefined;
}
