// WGSL lets only uniform values guard a barrier, and nothing that was loaded from writable storage is uniform. So in a
// kernel with barriers, the splitter must give back the uniformity that saving and restoring takes away. It does that
// only for what a barrier depends on, and so leaves the threads free to differ everywhere else.

import type { Tokens } from '../user-code/variables.ts';
import { spend } from '../wgsl/effort.ts';
import type { Program } from '../wgsl/program.ts';
import { isCollectiveBuiltin, type Usage } from '../wgsl/usage.ts';
import type { Flow, Sync } from './flow.ts';
import { jumpsOutOf, type Steering, SYNC } from './jumps.ts';
import { childrenOf, type Statement, type Variable, within } from './parse.ts';
import type { Assignment, Uniformity } from './uniformity.ts';

export interface Convergence {
  /** Whether the statement holds a barrier, or an assignment that must be uniform for the sake of one. */
  runsTogether(statement: Statement): boolean;
  /**
   * Gives the variables that this sync saves once for each workgroup. WGSL sees those as uniform again when they are
   * restored.
   */
  uniformAt(sync: Sync): ReadonlySet<Variable>;
}

export const WITHOUT_BARRIERS: Convergence = { runsTogether: () => false, uniformAt: () => new Set() };

/** Gives a statement's tokens, without those of the statements nested in it. */
function ownTokens(statement: Statement): Tokens {
  return 'condition' in statement ? statement.condition : 'body' in statement ? [] : statement.tokens;
}

/** Makes a function that tells whether a statement, or one within it, passes the test. */
function holding(test: (statement: Statement) => boolean): (statement: Statement) => boolean {
  const known = new Map<Statement, boolean>();
  const holds = (statement: Statement): boolean => {
    spend(1);
    if (!known.has(statement)) known.set(statement, test(statement) || childrenOf(statement).some(holds));
    return known.get(statement) as boolean;
  };
  return holds;
}

/** Numbers the statements, so that one which may run before another never has the higher number. */
function stagesOf({ body }: Flow): Map<Statement, number> {
  const stages = new Map<Statement, number>();
  for (const statement of within(body)) {
    if (stages.has(statement)) continue;
    const stage = stages.size;
    for (const each of statement.kind === 'loop' ? within(statement) : [statement]) stages.set(each, stage);
  }
  return stages;
}

/** The variables that `roots` name, and all that those are computed from. */
function sourcesOf(flow: Flow, roots: readonly Tokens[], assignments: readonly Assignment[]): Set<Variable> {
  const byTarget = new Map<Variable, Assignment[]>();
  for (const each of assignments) if (!byTarget.get(each.target)?.push(each)) byTarget.set(each.target, [each]);
  const variables = new Set(flow.variablesIn(roots.flat()));
  // A Set's iterator also visits what is added during the loop, so this follows the sources all the way.
  for (const variable of variables) {
    for (const { sources } of byTarget.get(variable) ?? []) {
      for (const source of flow.variablesIn(sources.flat())) variables.add(source);
    }
  }
  return variables;
}

export function convergenceOf(
  program: Program,
  { collective }: Usage,
  flow: Flow,
  steering: Steering,
  { assignments, uniformAfter }: Uniformity,
): Convergence {
  function callsBarrier(statement: Statement): boolean {
    const tokens = ownTokens(statement);
    spend(tokens.length);
    return tokens.some(({ kind, text }, at) => {
      if (kind !== 'word' || tokens[at + 1]?.text !== '(') return false;
      const declaration = program.lookUp(program.kernel, text);
      return declaration ? collective.has(declaration) : isCollectiveBuiltin(text) || text === 'gl_syncLoadUniform';
    });
  }
  const holdsBarrier = holding(callsBarrier);

  const stages = stagesOf(flow);
  const stageOf = (statement: Statement): number => stages.get(statement) as number;
  const lastStage = [...stages].reduce((last, [each, stage]) => (callsBarrier(each) ? Math.max(last, stage) : last), 0);
  const upTo = (stage: number): Assignment[] => {
    spend(assignments.length);
    return assignments.filter(({ statement }) => stageOf(statement) <= stage);
  };

  /** The code whose uniformity WGSL checks: the calls of barriers, and the conditions around them that get no vote. */
  function checkedIn(statement: Statement): Tokens[] {
    if (stageOf(statement) > lastStage) return [];
    const isVotedOn = steering.syncOf.has(statement);
    // The jumps of a statement that is voted on are deferred. Any other jump affects the barriers after it.
    const jumps = jumpsOutOf(statement) & (isVotedOn ? SYNC : ~0);
    if (!jumps && !holdsBarrier(statement)) return [];
    const isChecked = callsBarrier(statement) || (!isVotedOn && 'body' in statement);
    return [...(isChecked ? [ownTokens(statement)] : []), ...childrenOf(statement).flatMap(checkedIn)];
  }
  const needed = sourcesOf(flow, checkedIn(flow.body), upTo(lastStage));

  const together = new Set<Statement>();
  const uniformByStage = new Map<number, ReadonlySet<Variable>>();
  const syncStageOf = ({ path }: Sync): number => stageOf(path.at(-1) as Statement);
  for (const stage of new Set([lastStage, ...flow.syncs.map(syncStageOf)])) {
    if (stage > lastStage) continue;
    const earlier = upTo(stage);
    const uniform = new Set([...uniformAfter(earlier)].filter((variable) => needed.has(variable)));
    for (const { statement, target } of earlier) if (uniform.has(target)) together.add(statement);
    uniformByStage.set(stage, uniform);
  }
  return {
    runsTogether: holding((statement) => together.has(statement) || callsBarrier(statement)),
    uniformAt: (sync) => uniformByStage.get(syncStageOf(sync)) ?? new Set(),
  };
}
