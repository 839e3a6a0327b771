// WGSL lets only uniform values guard a barrier, and nothing that was loaded from writable storage is uniform. So
// in a kernel with barriers, the splitter must give back the uniformity that saving and restoring takes away.

import { Memo } from '../util/memo.ts';
import type { Declaration } from '../wgsl/declarations.ts';
import { spend } from '../wgsl/effort.ts';
import type { Unit } from '../wgsl/flatten.ts';
import type { Program } from '../wgsl/program.ts';
import { UNIFORM_MEMBERS } from '../wgsl/resolve.ts';
import { depthChange, type Token } from '../wgsl/tokenize.ts';
import type { Tokens } from '../wgsl/variables.ts';
import type { Flow, Sync } from './flow.ts';
import { childrenOf, type Statement, type Variable, within } from './parse.ts';

/** Whether control may leave the statement other than at its end. `caught` are the jumps that something within it takes. */
function escapes(statement: Statement, caught: readonly string[] = []): boolean {
  spend(1);
  if (statement.kind === 'loop') return false;
  if (/^(break|continue|return)$/.test(statement.kind)) return !caught.includes(statement.kind);
  return childrenOf(statement).some((child) => escapes(child, statement.kind === 'switch' ? ['break'] : caught));
}

/**
 * The statements that decide which sync comes next, each with a sync that depends on it. Their conditions are the
 * same across the grid, or else the launch fails.
 */
export function findSteering(flow: Flow): Map<Statement, Sync> {
  const steering = new Map<Statement, Sync>();
  const visit = (statement: Statement, following: Sync | undefined): void => {
    const own = flow.firstSync.get(statement);
    const sync = own ?? (escapes(statement) ? following : undefined);
    if (!sync) return;
    steering.set(statement, sync);
    const isSequence = statement.kind === 'block' || statement.kind === 'loop';
    let next = statement.kind === 'loop' ? own : following;
    for (const child of ('body' in statement ? statement.body : []).toReversed()) {
      visit(child, next);
      if (isSequence) next = flow.firstSync.get(child) ?? next;
    }
  };
  visit(flow.body, undefined);
  return steering;
}

const VARYING_BUILTIN = /^(atomic|subgroup|quad|texture|lane|load4$|hasRaised$)/;

interface Assignment {
  readonly statement: Statement;
  readonly target: Variable;
  /** All that its value, or whether it happens, may depend on. */
  readonly sources: readonly Tokens[];
}

/** The conditions on the way to each `break` and `continue` within a statement. */
function jumpGuards(statement: Statement, guards: readonly Tokens[] = []): readonly Tokens[] {
  spend(1 + guards.length);
  if (statement.kind === 'break' || statement.kind === 'continue') return guards;
  const own = 'condition' in statement ? [...guards, statement.condition] : guards;
  return childrenOf(statement).flatMap((child) => jumpGuards(child, own));
}

function assignmentsIn(
  flow: Flow,
  steering: ReadonlyMap<Statement, Sync>,
  statement: Statement,
  guards: readonly Tokens[],
): Assignment[] {
  spend(1 + guards.length);
  if (statement.kind === 'variable') return [{ statement, target: statement, sources: [statement.value, ...guards] }];
  if (statement.kind === 'other') {
    const target = flow.meanings.get(statement.tokens.find(({ text }) => !'(*'.includes(text)) as Token);
    return target ? [{ statement, target, sources: [statement.tokens, ...guards] }] : [];
  }
  const decides = 'condition' in statement && !steering.has(statement);
  const own = decides ? [statement.condition, ...(statement.kind === 'if' ? [] : jumpGuards(statement))] : [];
  return childrenOf(statement).flatMap((child) => assignmentsIn(flow, steering, child, [...guards, ...own]));
}

/** The variables whose address is taken, and which may therefore change unseen. */
function pointedAt({ body: { tokens }, meanings }: Flow): Set<Variable | undefined> {
  const targets = tokens.map((token, index) => {
    const before = tokens[index - 1];
    const afterOperand = before?.kind !== 'symbol' || /^[)\]&]$/.test(before.text);
    if (token.text !== '&' || afterOperand) return undefined;
    let at = index + 1;
    while (tokens[at]?.text === '(') at++;
    return meanings.get(tokens[at] as Token);
  });
  return new Set(targets);
}

/**
 * Gives, for a sync, the variables that surely have one value throughout a workgroup there. `thread` names the
 * parameter of `main`.
 */
export function uniformityOf(
  program: Program,
  flow: Flow,
  steering: ReadonlyMap<Statement, Sync>,
  thread: string | undefined,
): (sync: Sync) => Set<Variable> {
  const statements = [...within(flow.body)];
  const assignments = assignmentsIn(flow, steering, flow.body, []);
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
      // An interpolated array is read-only.
      if (skipped > 0 || token.kind !== 'word' || previous === '.') return true;
      if (previous === '(' && opener === 'countOf') return true;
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

  return ({ path }) => {
    const outermost = path.find(({ kind }) => kind === 'loop') ?? (path.at(-1) as Statement);
    const mayPrecede = new Set([...statements.slice(0, statements.indexOf(outermost)), ...within(outermost)]);
    spend(statements.length);
    const earlier = assignments.filter(({ statement }) => mayPrecede.has(statement));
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
  };
}
