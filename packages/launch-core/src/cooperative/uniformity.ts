// WGSL lets only uniform values guard a barrier, and nothing that was loaded from writable storage is uniform. So
// in a kernel with barriers, the splitter must give back the uniformity that saving and restoring takes away.
import type { Program } from '../wgsl/program.ts';
import { UNIFORM_MEMBERS } from '../wgsl/resolve.ts';
import { depthChange } from '../wgsl/tokenize.ts';
import type { Tokens } from '../wgsl/variables.ts';
import type { Flow, Sync } from './flow.ts';
import { childrenOf, type Statement, type Variable, within } from './parse.ts';

/** Whether control may leave the statement other than at its end. `caught` are the jumps that something within it takes. */
function escapes(statement: Statement, caught: readonly string[] = []): boolean {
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

const VARYING_BUILTIN = /^(atomic|subgroup|quad|texture|lane|load4$)/;

/** The variables that surely have one value throughout a workgroup. `thread` names the parameter of `main`. */
export function findUniform(
  program: Program,
  flow: Flow,
  steering: ReadonlyMap<Statement, Sync>,
  thread: string | undefined,
): Set<Variable> {
  const statements = [...within(flow.body)];
  const uniform = new Set(statements.filter((statement) => statement.kind === 'variable'));
  const { tokens: all } = flow.body;
  all.forEach((token, index) => {
    const [before, earlier] = [all[index - 1], all[index - 2]];
    const afterOperand = earlier?.kind !== 'symbol' || /^[)\]&]$/.test(earlier.text);
    if (before?.text !== '&' || afterOperand) return;
    const target = all.slice(index).find(({ text }) => text !== '(') ?? token;
    uniform.delete(flow.meanings.get(target) as Variable);
  });

  function isUniform(tokens: Tokens): boolean {
    let skipped = 0;
    return tokens.every((token, index) => {
      const [previous, opener] = [tokens[index - 1]?.text, tokens[index - 2]?.text];
      if (skipped > 0 || previous === 'workgroupUniformLoad') skipped += depthChange(token);
      if (skipped > 0 || previous === '.' || (previous === '(' && opener === 'countOf')) return true;
      const variable = flow.meanings.get(token);
      if (variable) return uniform.has(variable);
      if (token.text === thread)
        return tokens[index + 1]?.text === '.' && UNIFORM_MEMBERS.includes(tokens[index + 2]?.text ?? '');
      const slot = program.slots[token.param ?? -1] ?? program.slots.find(({ name }) => name === token.text);
      if (slot && !token.type) return slot.access === 'value' || slot.access === 'input';
      const keyword = program.declaredIn(program.kernel, token.text)?.keyword;
      return keyword !== 'var' && keyword !== 'fn' && !/^gl_fn/.test(token.text) && !VARYING_BUILTIN.test(token.text);
    });
  }

  /** Each assignment, with all that its value, or whether it happens, may depend on. */
  const assignments: [target: Variable, sources: Tokens[]][] = [];
  const gather = (statement: Statement, guards: Tokens[] | undefined): void => {
    if (statement.kind === 'variable') assignments.push([statement, [statement.value, ...(guards ?? [])]]);
    const first = statement.kind === 'other' ? statement.tokens.find(({ text }) => !'(*'.includes(text)) : undefined;
    const target = first && flow.meanings.get(first);
    if (target) assignments.push([target, [statement.tokens, ...(guards ?? [])]]);
    const isOrdinary = !guards && statement.kind !== 'block' && !steering.has(statement);
    const inner = isOrdinary
      ? [...within(statement)].flatMap((each) => ('condition' in each ? [each.condition] : []))
      : guards;
    for (const child of childrenOf(statement)) gather(child, inner);
  };
  gather(flow.body, undefined);

  for (let size = -1; size !== uniform.size; ) {
    size = uniform.size;
    for (const [target, sources] of assignments)
      if (uniform.has(target) && !sources.every(isUniform)) uniform.delete(target);
  }
  return uniform;
}
