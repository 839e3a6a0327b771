// A kernel's code with every fragment in place and every name resolved, before any device is known.
import type { Param } from '../kernel/params.ts';
import { type Declaration, findDeclarations, SyntaxProblem } from './declarations.ts';
import type { Unit } from './flatten.ts';
import type { Resolved } from './nodes.ts';
import { PRELUDE } from './prelude.ts';
import { resolve } from './resolve.ts';
import { tokenize } from './tokenize.ts';

/** A declared parameter, or a value that a template captured. */
export interface Slot extends Pick<Param, 'type'> {
  readonly name: string;
  readonly access: Param['access'] | 'value';
}

// WGSL lets a kernel declare these, which would hide them from generated code.
const NEEDED_BUILTINS = new Set(['min', 'all', 'select', 'extractBits']);

export class Program {
  /** In source order. */
  readonly declarations: Declaration[] = [];
  readonly syntaxProblem: SyntaxProblem | undefined;
  readonly main: Declaration | undefined;
  readonly kernel: Unit;
  readonly #prelude: Unit = { name: 'gridlaunch', errors: {}, prefix: 'gl_', parts: [] };
  readonly #names = new Map<Unit, Map<string, Declaration>>();
  /** Device functions are called across units, by names that no author can choose. */
  readonly #functions = new Map<string, Declaration>();
  readonly #resolved = new Map<Declaration, Resolved>();
  readonly #params: Map<string, number>;

  constructor(
    units: readonly Unit[],
    readonly slots: readonly Slot[],
  ) {
    this.kernel = units[0] as Unit;
    this.#params = new Map(slots.map(({ name }, index) => [name, index]));
    this.#prelude.parts.push(tokenize({ name: 'gridlaunch', text: PRELUDE }));
    try {
      for (const unit of [...units, this.#prelude]) this.#add(unit);
    } catch (problem) {
      if (!(problem instanceof SyntaxProblem)) throw problem;
      this.syntaxProblem = problem;
    }
    const main = this.declaredIn(this.kernel, 'main');
    this.main = main?.keyword === 'fn' ? main : undefined;
  }

  #add(unit: Unit): void {
    const names = new Map<string, Declaration>();
    this.#names.set(unit, names);
    for (const declaration of unit.parts.flatMap((part) => findDeclarations(unit, part))) {
      this.declarations.push(declaration);
      const { name } = declaration;
      if (!name) continue;
      if (names.has(name.text)) throw new SyntaxProblem(`${name.text} is declared twice.`, name);
      if (unit === this.kernel && this.#params.has(name.text)) {
        throw new SyntaxProblem(`${name.text} is already a parameter of the kernel, which binds it for you.`, name);
      }
      (`${name.text}_` === unit.prefix ? this.#functions : names).set(name.text, declaration);
    }
  }

  declaredIn(unit: Unit, name: string): Declaration | undefined {
    return this.#names.get(unit)?.get(name);
  }

  /** What a declaration is called in the module. */
  nameOf(declaration: Declaration): string {
    const name = declaration.name?.text ?? '';
    if (this.#functions.has(name)) return name;
    return (declaration.unit.prefix || (NEEDED_BUILTINS.has(name) ? 'gl_own_' : '')) + name;
  }

  resolved(declaration: Declaration): Resolved {
    let resolved = this.#resolved.get(declaration);
    if (!resolved) {
      const { unit } = declaration;
      resolved = resolve(declaration, {
        declaration: (name) =>
          this.declaredIn(unit, name) ?? this.#functions.get(name) ?? this.declaredIn(this.#prelude, name),
        param: (name) => (unit === this.kernel ? this.#params.get(name) : undefined),
        isArray: (param) => this.slots[param]?.access !== 'value',
        isMain: declaration === this.main,
      });
      this.#resolved.set(declaration, resolved);
    }
    return resolved;
  }
}
