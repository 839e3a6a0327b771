// Makes f64, i64 and u64 real types. WGSL knows each only as a vec2<u32>, on whose words its operators would act. So
// in code that has such a number, every expression gets a type, and each operation on one becomes a call of the prelude.
//
//   statements.ts   fits values to variables, parameters and results
//   expressions.ts  parses, and follows names, members and indices
//   operations.ts   decides what an operation means, and writes the call
//   constants.ts    works out literals in full precision
import { isIdentifier } from '../../errors/checks.ts';
import { type DataType, hasPart } from '../../types/data-type.ts';
import { wideTypeNamed } from '../../types/scalars.ts';
import type { Declaration } from '../../wgsl/declarations.ts';
import { deeper } from '../../wgsl/effort.ts';
import type { FlatToken, Unit } from '../../wgsl/flatten.ts';
import type { Local, Node } from '../../wgsl/nodes.ts';
import type { Slot } from '../../wgsl/slots.ts';
import type { Meaning } from './cursor.ts';
import { type Declared, orProblem } from './expressions.ts';
import { Statements } from './statements.ts';

/**
 * Whether code that uses this type needs typing. It does for a 64-bit number, and for a field whose name is no
 * identifier, so that an error can say how to write it.
 */
function isSpecial(type: DataType | null | undefined): boolean {
  const test = ({ name, members }: DataType): boolean =>
    !!wideTypeNamed(name) || members.some(({ key }) => typeof key === 'string' && !isIdentifier(key));
  return !!type && hasPart(type, test);
}

/** Whether the program needs this pass. All other code is left exactly as it is, at no cost. */
export function needsTyping(
  units: readonly Unit[],
  slots: readonly Slot[],
  declares: (unit: Unit, name: string) => boolean,
): boolean {
  const inUnit = (unit: Unit): boolean => {
    const inToken = ({ text, type }: FlatToken): boolean =>
      type ? isSpecial(type) : /^([fiu]64|isNan|isFinite)$/.test(text) && !declares(unit, text);
    return Object.values(unit.errors).some(isSpecial) || unit.parts.some((part) => part.some(inToken));
  };
  return slots.some(({ type }) => isSpecial(type)) || units.some(inUnit);
}

interface Typed {
  declared: Declared;
  /** The reader of the declaration. It has read everything but a function's body. */
  readonly reader: Statements;
  nodes?: readonly Node[];
}

/** Types the declarations of one program, each when it is first needed. */
export class Typing {
  readonly #locals = new Map<Local, Meaning>();
  readonly #typed = new Map<Declaration, Typed>();

  constructor(
    readonly slots: readonly Slot[],
    readonly resolve: (declaration: Declaration) => readonly Node[],
  ) {}

  nodesOf(declaration: Declaration): readonly Node[] {
    if (!declaration.name && declaration.keyword !== 'const_assert') return this.resolve(declaration);
    const typed = this.#read(declaration);
    typed.nodes ??= orProblem(this.resolve(declaration), () => typed.reader.statements(typed.declared.type));
    return typed.nodes;
  }

  #read(owner: Declaration): Typed {
    const known = this.#typed.get(owner);
    if (known) return known;
    const nodes = this.resolve(owner);
    const declared = (other: Declaration): Declared => deeper(() => this.#read(other)).declared;
    const reader = new Statements({ owner, slots: this.slots, locals: this.#locals, declared }, nodes);
    // A declaration that needs itself finds no type, and the device reports the cycle.
    const typed: Typed = { declared: { type: undefined }, reader };
    this.#typed.set(owner, typed);
    const outcome = orProblem(nodes, () => {
      if (owner.name) typed.declared = reader.declaration();
      return nodes;
    });
    if (outcome !== nodes) typed.nodes = outcome;
    return typed;
  }
}
