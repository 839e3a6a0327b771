import { type Declaration, findDeclarations } from '../wgsl/declarations.ts';
import type { Unit } from '../wgsl/flatten.ts';
import type { Resolved } from '../wgsl/nodes.ts';
import { PRELUDE_UNIT } from '../wgsl/prelude.ts';
import { Program } from '../wgsl/program.ts';
import type { Slot } from '../wgsl/slots.ts';
import type { Uses, Walk } from '../wgsl/walk.ts';
import { Meanings } from './layout.ts';
import { prelude } from './prelude/wide.ts';
import { checkBrackets, SyntaxProblem } from './syntax.ts';
import { needsTyping, Typing } from './typing/typing.ts';
import { lengthName, withLength } from './unsized.ts';
import { userUses } from './user-uses.ts';

/** In a kernel that has been split, the function that holds the author's `main`. */
export const SPLIT_MAIN = 'gl_syncBody';

// WGSL lets a kernel declare these, which would hide them from generated code.
const NEEDED_BUILTINS =
  /^(min|max|all|any|select|extractBits|countLeadingZeros|dot|sqrt|atomic(Add|And|Exchange|Load|Max|Or|Store))$/;

interface Reading {
  readonly declarations: Declaration[];
  readonly unsized: Set<string>;
  syntaxProblem?: SyntaxProblem;
}

/** The declarations up to the first syntax problem. */
function read(units: readonly Unit[], slots: readonly Slot[]): Reading {
  const reading: Reading = { declarations: [], unsized: new Set() };
  const params = new Set(slots.map(({ name }) => name));
  try {
    for (const unit of units) {
      const isKernel = unit === units[0];
      const names = new Set<string>();
      for (const part of unit.parts) checkBrackets(part);
      for (const written of unit.parts.flatMap((part) => findDeclarations(unit, part))) {
        const { name } = written;
        if (name && names.has(name.text)) throw new SyntaxProblem(`${name.text} is declared twice.`, name);
        if (name && isKernel && params.has(name.text))
          throw new SyntaxProblem(`${name.text} is already a parameter of the kernel, which binds it for you.`, name);
        const sized = isKernel ? withLength(written) : undefined;
        reading.declarations.push(sized ?? written);
        if (name) names.add(name.text);
        if (name && sized) reading.unsized.add(name.text);
      }
    }
  } catch (problem) {
    if (!(problem instanceof SyntaxProblem)) throw problem;
    reading.syntaxProblem = problem;
  }
  return reading;
}

/** A program that may hold any text, and computes with 64-bit numbers. */
export class UserProgram extends Program {
  readonly syntaxProblem: SyntaxProblem | undefined;
  /** The names of the workgroup arrays that get their length from the launch. */
  readonly unsized: ReadonlySet<string>;
  /** The names that aliases mention. */
  readonly #aliased = new Set<string>();
  readonly #typing: Typing | undefined;
  #neighbours: Set<string> | undefined;

  constructor(units: readonly Unit[], slots: readonly Slot[]) {
    const { declarations, unsized, syntaxProblem } = read(units, slots);
    super(units, slots, declarations, prelude());
    this.unsized = unsized;
    this.syntaxProblem = syntaxProblem;
    for (const { keyword, name, tokens } of declarations)
      if (name && keyword === 'alias') for (const { text } of tokens.slice(3)) this.#aliased.add(text);
    if (needsTyping(units, slots, (unit, name) => !!this.declaredIn(unit, name)))
      this.#typing = new Typing(slots, (declaration) => super.resolved(declaration).nodes);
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

  /**
   * Renames a local if an alias mentions its name. An alias is written out where it is used, and the local would hide
   * that name there.
   */
  override localName(name: string): string {
    return this.#aliased.has(name) ? `gl_local_${name}` : name;
  }

  override isMain(declaration: Declaration): boolean {
    return super.isMain(declaration) || declaration.name?.text === SPLIT_MAIN;
  }

  override nameOf(declaration: Declaration): string {
    const name = super.nameOf(declaration);
    return NEEDED_BUILTINS.test(name) ? `gl_own_${name}` : name;
  }

  override usesIn(walk: Walk): Uses {
    return userUses(walk, walk.declaration.unit === this.kernel ? this.unsized : new Set());
  }

  override resolved(declaration: Declaration): Resolved {
    const resolved = super.resolved(declaration);
    const typing = declaration.unit === PRELUDE_UNIT ? undefined : this.#typing;
    return typing ? { ...resolved, nodes: typing.nodesOf(declaration) } : resolved;
  }
}
