// The functions that gridlaunch adds to WGSL. Like the caller's own, they enter a module only if something calls them.
import { type Declaration, findDeclarations } from '../declarations.ts';
import type { Unit } from '../flatten.ts';
import { tokenize } from '../tokenize.ts';
import { DOUBLES } from './doubles.wgsl.ts';
import { HALVES } from './halves.wgsl.ts';
import { comparisonsOf, INTEGERS, integerHelpersOf } from './integers.wgsl.ts';

const UNIT: Unit = { name: 'gridlaunch', errors: {}, prefix: 'gl_', parts: [] };
/** Any code may call these by name. The others are for the prelude itself, and for the rewriter. */
const PUBLIC = /^([iuf]64(Less|Equal)|f64IsNan|f16(To|From)Bits)$/;

let declarations: Map<string, Declaration> | undefined;

/** The functions by name. All programs share them. */
export function prelude(): ReadonlyMap<string, Declaration> {
  if (!declarations) {
    const shared = [...['u64', 'i64', 'f64'].map(comparisonsOf), ...['u64', 'i64'].map(integerHelpersOf)];
    const tokens = tokenize({ name: UNIT.name, text: [INTEGERS, DOUBLES, HALVES, ...shared].join('') });
    declarations = new Map(findDeclarations(UNIT, tokens).map((each) => [each.name?.text ?? '', each]));
  }
  return declarations;
}

export function preludeFunction(name: string): Declaration {
  return prelude().get(name) as Declaration;
}

/** The prelude's declaration that `name` means in a unit's code, if any. */
export function preludeLookUp(unit: Unit, name: string): Declaration | undefined {
  return unit === UNIT || PUBLIC.test(name) ? prelude().get(name) : undefined;
}

export function isPrelude({ unit }: Declaration): boolean {
  return unit === UNIT;
}
