// Finds the variables of `main` that have one value throughout a workgroup.

import type { Tokens } from '../user-code/variables.ts';
import { Memo } from '../util/memo.ts';
import type { Declaration } from '../wgsl/declarations.ts';
import { spend } from '../wgsl/effort.ts';
import type { Unit } from '../wgsl/flatten.ts';
import type { Program } from '../wgsl/program.ts';
import { UNIFORM_MEMBERS } from '../wgsl/resolve.ts';
import { depthChange, type Token } from '../wgsl/tokenize.ts';
import { assignedBy, type Flow, pointedAt } from './flow.ts';
import { BREAK, CONTINUE, jumpsOutOf, type Steering } from './jumps.ts';
import { childrenOf, type Statement, type Variable } from './parse.ts';

const VARYING_BUILTIN = /^(atomic|subgroup|quad|texture|lane|load4$|hasRaised$)/;

export interface Assignment {
  readonly statement: Statement;
  readonly target: Variable;
  /** All the code on which the assigned value, or whether the assignment happens, may depend. */
  readonly sources: readonly Tokens[];
}

/**
 * Gives the conditions that lead to each `break` and `continue` out of the statements, except those that the workgroup
 * votes on.
 */
function jumpGuards({ decisive }: Steering, statements: readonly Statement[]): Tokens[] {
  const guardsOf = (statement: Statement): Tokens[] => {
    spend(1);
    if (!(jumpsOutOf(statement) & (BREAK | CONTINUE))) return [];
    const own = 'condition' in statement && !decisive.has(statement) ? [statement.condition] : [];
    return [...own, ...childrenOf(statement).flatMap(guardsOf)];
  };
  return statements.flatMap(guardsOf);
}

function assignmentsIn(flow: Flow, steering: Steering, statement: Statement, outer: readonly Tokens[]): Assignment[] {
  spend(1 + outer.length);
  if (statement.kind === 'variable') return [{ statement, target: statement, sources: [statement.value, ...outer] }];
  if (statement.kind === 'other') {
    const target = assignedBy(flow, statement);
    return target ? [{ statement, target, sources: [statement.tokens, ...outer] }] : [];
  }
  if (!('body' in statement)) return [];
  let guards = 'condition' in statement && !steering.decisive.has(statement) ? [...outer, statement.condition] : outer;
  const assignments: Assignment[][] = [];
  if (statement.kind === 'loop') {
    // In a loop with a sync, every `break` is voted on, and threads that took a `continue` rejoin at the round's end.
    if (!flow.firstSync.has(statement)) guards = [...guards, ...jumpGuards(steering, statement.body)];
    assignments.push(assignmentsIn(flow, steering, statement.continuing, guards));
  }
  for (const child of statement.body) {
    assignments.push(assignmentsIn(flow, steering, child, guards));
    if (statement.kind === 'loop' || statement.kind === 'block') guards = [...guards, ...jumpGuards(steering, [child])];
  }
  return assignments.flat();
}

export interface Uniformity {
  readonly assignments: readonly Assignment[];
  /** The variables that have one value throughout a workgroup, if these are all the assignments that have run. */
  uniformAfter(earlier: readonly Assignment[]): Set<Variable>;
}

/**
 * Works out what is uniform in `main`. The conditions of decisive statements count as uniform, since they are voted on.
 * `thread` names the parameter of `main`.
 */
export function uniformityOf(program: Program, flow: Flow, steering: Steering, thread: string | undefined): Uniformity {
  const unseen = pointedAt(flow);
  /** Whether a function's result depends on nothing that varies, apart from its arguments. */
  const keepsUniformity: Memo<Declaration, boolean> = new Memo(({ tokens, unit, name }) =>
    isUniform(tokens.slice(tokens.indexOf(name as Token) + 1), unit, undefined),
  );

  /** `locals` is absent outside `main`. */
  function isUniform(tokens: Tokens, unit: Unit, locals: ReadonlySet<Variable> | undefined): boolean {
    spend(1 + tokens.length);
    let skipped = 0;
    return tokens.every((token, index) => {
      const [previous, opener] = [tokens[index - 1]?.text, tokens[index - 2]?.text];
      if (skipped > 0 || previous === 'workgroupUniformLoad') skipped += depthChange(token);
      // An interpolated array is read-only, so WGSL takes its items as uniform.
      if (skipped > 0 || token.kind !== 'word' || previous === '.') return true;
      if (previous === '(' && (opener === 'countOf' || opener === 'capacityOf')) return true;
      const variable = flow.meanings.get(token);
      if (variable) return locals?.has(variable);
      if (locals && token.text === thread)
        return tokens[index + 1]?.text === '.' && UNIFORM_MEMBERS.includes(tokens[index + 2]?.text ?? '');
      const slot = unit === program.kernel && program.slots.find(({ name }) => name === token.text);
      if (slot) return slot.access === 'value' || slot.access === 'input';
      const declaration = program.lookUp(unit, token.text);
      if (declaration?.keyword === 'fn') return keepsUniformity.of(declaration);
      return declaration ? declaration.keyword !== 'var' : !VARYING_BUILTIN.test(token.text);
    });
  }

  function uniformAfter(earlier: readonly Assignment[]): Set<Variable> {
    const uniform = new Set(earlier.map(({ target }) => target).filter((variable) => !unseen.has(variable)));
    for (let size = -1; size !== uniform.size; ) {
      size = uniform.size;
      spend(earlier.length);
      for (const { target, sources } of earlier) {
        if (uniform.has(target) && !sources.every((source) => isUniform(source, program.kernel, uniform)))
          uniform.delete(target);
      }
    }
    return uniform;
  }

  return { assignments: assignmentsIn(flow, steering, flow.body, []), uniformAfter };
}
