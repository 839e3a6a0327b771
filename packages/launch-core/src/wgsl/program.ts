// A kernel's code with every fragment in place and every name resolved, before any device is known.
import { type Declaration, findDeclarations } from './declarations.ts';
import type { Unit } from './flatten.ts';
import type { Resolved } from './nodes.ts';
import { basicPrelude, PRELUDE_UNIT, PUBLIC_FUNCTION } from './prelude.ts';
import { resolve } from './resolve.ts';
import type { Slot } from './slots.ts';
import { bareUses } from './uses.ts';
import type { Environment, Uses, Walk } from './walk.ts';

export class Program implements Environment {
  /** In source order. */
  readonly declarations: Declaration[];
  readonly main: Declaration | undefined;
  readonly kernel: Unit;
  /** The program's length, in tokens. */
  readonly size: number;
  /** The declarations, by the prefix of their unit and their name. */
  readonly #names = new Map<string, Declaration>();
  readonly #resolved = new Map<Declaration, Resolved>();
  readonly #params: Map<string, number>;

  constructor(
    readonly units: readonly Unit[],
    readonly slots: readonly Slot[],
    own = units.flatMap((unit) => unit.parts.flatMap((part) => findDeclarations(unit, part))),
    readonly prelude = basicPrelude(),
  ) {
    this.kernel = units[0] as Unit;
    this.size = units.flatMap(({ parts }) => parts).reduce((sum, { length }) => sum + length, 0);
    this.declarations = [...own, ...prelude.values()];
    this.#params = new Map(slots.map(({ name }, index) => [name, index]));
    for (const declaration of own) {
      const { name, unit } = declaration;
      if (name) this.#names.set(isDeviceFunction(declaration) ? name.text : `${unit.prefix} ${name.text}`, declaration);
    }
    const main = this.declaredIn(this.kernel, 'main');
    this.main = main?.keyword === 'fn' ? main : undefined;
  }

  declaredIn(unit: Unit, name: string): Declaration | undefined {
    return this.#names.get(`${unit.prefix} ${name}`);
  }

  lookUp(unit: Unit, name: string): Declaration | undefined {
    const seesPrelude = unit === PRELUDE_UNIT || PUBLIC_FUNCTION.test(name);
    return this.declaredIn(unit, name) ?? this.#names.get(name) ?? (seesPrelude ? this.prelude.get(name) : undefined);
  }

  paramNamed(unit: Unit, name: string): number | undefined {
    return unit === this.kernel ? this.#params.get(name) : undefined;
  }

  localName(name: string): string {
    return name;
  }

  isMain(declaration: Declaration): boolean {
    return declaration === this.main;
  }

  /** What a declaration is called in the module. */
  nameOf(declaration: Declaration): string {
    return (isDeviceFunction(declaration) ? '' : declaration.unit.prefix) + declaration.name?.text;
  }

  usesIn(walk: Walk): Uses {
    return bareUses(walk);
  }

  /** The declaration as it is to enter the module. */
  resolved(declaration: Declaration): Resolved {
    const resolved = this.#resolved.get(declaration) ?? resolve(declaration, this);
    this.#resolved.set(declaration, resolved);
    return resolved;
  }
}

/** Whether it is a device function's entry. Those are called across units, by names that no author can choose. */
function isDeviceFunction({ name, unit }: Declaration): boolean {
  return `${name?.text}_` === unit.prefix;
}
