import type { Declaration } from '../wgsl/declarations.ts';
import type { Unit } from '../wgsl/flatten.ts';
import type { Resolved } from '../wgsl/nodes.ts';
import { PRELUDE_UNIT } from '../wgsl/prelude.ts';
import { Program } from '../wgsl/program.ts';
import type { Slot } from '../wgsl/slots.ts';
import { prelude } from './prelude/wide.ts';
import { needsTyping, Typing } from './typing/typing.ts';

/** A program that may hold any text, and computes with 64-bit numbers. */
export class UserProgram extends Program {
  readonly #typing: Typing | undefined;

  constructor(units: readonly Unit[], slots: readonly Slot[]) {
    super(units, slots, prelude());
    if (needsTyping(units, slots, (unit, name) => !!this.declaredIn(unit, name)))
      this.#typing = new Typing(slots, (declaration) => super.resolved(declaration).nodes);
  }

  override resolved(declaration: Declaration): Resolved {
    const resolved = super.resolved(declaration);
    const typing = declaration.unit === PRELUDE_UNIT ? undefined : this.#typing;
    return typing ? { ...resolved, nodes: typing.nodesOf(declaration) } : resolved;
  }
}
