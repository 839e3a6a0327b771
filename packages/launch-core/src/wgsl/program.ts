// A kernel's code with every fragment in place and every name resolved, before any device is known.
import { type Declaration, findDeclarations, SyntaxProblem } from './declarations.ts';
import type { Unit } from './flatten.ts';
import { Meanings } from './layout.ts';
import type { Resolved } from './nodes.ts';
import { basicPrelude, PRELUDE_UNIT, PUBLIC_FUNCTION } from './prelude.ts';
import { resolve } from './resolve.ts';
import type { Slot } from './slots.ts';
import { lengthName, withLength } from './unsized.ts';

/** In a kernel that has been split, the function that holds the author's `main`. */
export const SPLIT_MAIN = 'gl_syncBody';

// WGSL lets a kernel declare these, which would hide them from generated code.
const NEEDED_BUILTINS =
  /^(min|max|all|any|select|extractBits|countLeadingZeros|dot|sqrt|atomic(Add|And|Exchange|Load|Max|Or|Store))$/;

export class Program {
  /** In source order. */
  readonly declarations: Declaration[] = [];
  readonly syntaxProblem: SyntaxProblem | undefined;
  readonly main: Declaration | undefined;
  readonly kernel: Unit;
  /** The names of the workgroup arrays that get their length from the launch. */
  readonly unsized = new Set<string>();
  /** In tokens. */
  readonly size: number;
  #neighbours: Set<string> | undefined;
  /** The names that aliases mention. */
  readonly #aliased = new Set<string>();
  readonly #names = new Map<Unit, Map<string, Declaration>>();
  /** Device functions are called across units, by names that no author can choose. */
  readonly #functions = new Map<string, Declaration>();
  readonly #resolved = new Map<Declaration, Resolved>();
  readonly #params: Map<string, number>;

  constructor(
    readonly units: readonly Unit[],
    readonly slots: readonly Slot[],
    readonly prelude = basicPrelude(),
  ) {
    this.kernel = units[0] as Unit;
    this.size = units.flatMap(({ parts }) => parts).reduce((sum, { length }) => sum + length, 0);
    this.#params = new Map(slots.map(({ name }, index) => [name, index]));
    try {
      for (const unit of units) this.#add(unit);
      this.declarations.push(...prelude.values());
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
    for (const written of unit.parts.flatMap((part) => findDeclarations(unit, part))) {
      const declaration = (unit === this.kernel && withLength(written)) || written;
      if (declaration !== written) this.unsized.add(written.name?.text as string);
      this.declarations.push(declaration);
      const { name } = declaration;
      if (!name) continue;
      if (declaration.keyword === 'alias') for (const { text } of declaration.tokens.slice(3)) this.#aliased.add(text);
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

  /** The module-scope declaration that a name means in a unit's code. */
  lookUp(unit: Unit, name: string): Declaration | undefined {
    const seesPrelude = unit === PRELUDE_UNIT || PUBLIC_FUNCTION.test(name);
    return (
      this.declaredIn(unit, name) ?? this.#functions.get(name) ?? (seesPrelude ? this.prelude.get(name) : undefined)
    );
  }

  /** `a,b` for each two tokens that a comma separates. */
  get neighbours(): ReadonlySet<string> {
    this.#neighbours ??= new Set(
      this.units
        .flatMap(({ parts }) => parts)
        .flatMap((tokens) =>
          tokens.flatMap(({ text }, at) => (text === ',' ? [`${tokens[at - 1]?.text},${tokens[at + 1]?.text}`] : [])),
        ),
    );
    return this.#neighbours;
  }

  /** What names mean in each unit, given the lengths of the unsized arrays. */
  meanings(lengths: Readonly<Record<string, number>>): (unit: Unit) => Meanings {
    const given = new Map(Object.entries(lengths).map(([name, length]) => [lengthName(name), length]));
    const meaningsIn = (unit: Unit): Meanings =>
      new Meanings(
        (name) => this.declaredIn(unit, name),
        ({ text }) => given.get(text),
      );
    const all = new Map(this.units.map((unit) => [unit, meaningsIn(unit)]));
    return (unit) => all.get(unit) ?? meaningsIn(unit);
  }

  /** What a declaration is called in the module. */
  nameOf(declaration: Declaration): string {
    const name = declaration.name?.text ?? '';
    if (this.#functions.has(name)) return name;
    return (declaration.unit.prefix || (NEEDED_BUILTINS.test(name) ? 'gl_own_' : '')) + name;
  }

  /** The declaration as it is to enter the module. */
  resolved(declaration: Declaration): Resolved {
    let resolved = this.#resolved.get(declaration);
    if (!resolved) {
      const { unit } = declaration;
      resolved = resolve(declaration, {
        declaration: (name) => this.lookUp(unit, name),
        param: (name) => (unit === this.kernel ? this.#params.get(name) : undefined),
        slots: this.slots,
        // An alias is written out where it is used, and there a local must not hide a name in it.
        localName: (name) => (this.#aliased.has(name) ? `gl_local_${name}` : name),
        isUnsized: (name) => unit === this.kernel && this.unsized.has(name),
        isMain: declaration === this.main || declaration.name?.text === SPLIT_MAIN,
      });
      this.#resolved.set(declaration, resolved);
    }
    return resolved;
  }
}
