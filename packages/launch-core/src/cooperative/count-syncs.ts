// How many syncs a launch can pass, where the host can tell: loops count if their bounds are plain values.

import type { DeviceArray } from '../api/objects.ts';
import type { WorkgroupMemory } from '../kernel/workgroup-memory.ts';
import type { TypedValue } from '../types/data-type.ts';
import { evaluate, initialValue, type Values } from '../user-code/evaluate.ts';
import type { Tokens } from '../user-code/variables.ts';
import { brandOf } from '../util/brand.ts';
import { Memo } from '../util/memo.ts';
import { metered, spend } from '../wgsl/effort.ts';
import type { Capture } from '../wgsl/slots.ts';
import { HOLE, type Token } from '../wgsl/tokenize.ts';
import { codeAt } from './code.ts';
import { assignedBy, type Flow, pointedAt } from './flow.ts';
import { type Loop, type Statement, type Variable, within } from './parse.ts';
import type { Split } from './split.ts';

/** Gives the counter's next value, as an expression. It is empty if `update` assigns to something else. */
function nextValue(flow: Flow, counter: Variable, [target, ...rest]: Tokens): Tokens {
  if (!target || flow.meanings.get(target) !== counter) return [];
  const code = codeAt(target);
  const equals = rest.findIndex(({ text }) => text === '=');
  if (equals < 0) return code`${[target, ...rest.slice(0, 1)]} 1`;
  return equals === 0 ? rest.slice(1) : code`${[target, ...rest.slice(0, equals)]} (${rest.slice(equals + 1)})`;
}

/**
 * Gives a counter's type if it is `u32` or `i32`. Other loops are not counted: the host would round a float
 * differently, and an alias may name one.
 */
function integerTypeOf({ type: [first, ...rest] }: Variable): string | undefined {
  return /^[iu]32$/.exec(rest.length === 0 ? (first?.type?.name ?? first?.text ?? 'i32') : '')?.[0];
}

function bodyAssigns(flow: Flow, loop: Loop, counter: Variable): boolean {
  return loop.body.some((child) => [...within(child)].some((statement) => assignedBy(flow, statement) === counter));
}

/** Gives the most syncs that the launch can pass, or `Infinity` if that depends on data or is more than `cap`. */
export function countSyncs(
  { original, flow }: Split,
  memory: WorkgroupMemory,
  args: Readonly<Record<string, unknown>>,
  captures: readonly Capture[],
  cap: number,
): number {
  const { program } = original;
  const meanings = program.meanings(memory)(program.kernel);
  const counters = new Map<Variable, number | undefined>();
  const firstCapture = program.slots.findIndex(({ name }) => name === HOLE);
  const argumentOf = ({ param, text }: Token): unknown =>
    param === undefined ? args[text] : captures[param - firstCapture];
  const isInteger = ({ param, text }: Token): boolean =>
    /^[iu](8|16|32)$/.test(
      (program.slots[param ?? -1] ?? program.slots.find(({ name }) => name === text))?.type.name ?? '',
    );
  const constants = new Memo((variable: Variable) => initialValue(variable, values));
  const setCounter = (counter: Variable, value: number | undefined): void => {
    counters.set(counter, value);
    constants.clear();
  };
  const values: Values = {
    numberOf(token) {
      const local = flow.meanings.get(token);
      if (local) return local.keyword === 'var' ? counters.get(local) : constants.of(local);
      const argument = isInteger(token) ? argumentOf(token) : meanings.numberOf(token);
      const value = brandOf(argument) === 'value' ? (argument as TypedValue).value : argument;
      return typeof value === 'number' ? value : undefined;
    },
    countOf: (token) => (argumentOf(token) as DeviceArray | undefined)?.length ?? meanings.countOf(token),
  };

  const unseen = pointedAt(flow);
  let rounds = 0;
  function inLoop(loop: Loop): number {
    if (!loop.header) return Infinity;
    const { counter, test, update } = loop.header;
    const type = integerTypeOf(counter);
    if (!type || unseen.has(counter) || bodyAssigns(flow, loop, counter)) return Infinity;
    const next = nextValue(flow, counter, update);
    setCounter(counter, initialValue(counter, values));
    for (let total = 0; total <= cap && rounds++ <= 16 * cap; ) {
      const value = counters.get(counter) ?? NaN;
      // The host stops counting where the device's 32-bit counter would wrap around.
      if (value !== (type === 'u32' ? value >>> 0 : value | 0)) return Infinity;
      const goesOn = evaluate(test, values);
      if (!goesOn) return goesOn === 0 ? total : Infinity;
      total += inSequence(loop.body);
      setCounter(counter, evaluate(next, values));
    }
    return Infinity;
  }

  function inSequence(statements: readonly Statement[]): number {
    return statements.reduce((sum, statement) => sum + count(statement), 0);
  }

  function count(statement: Statement): number {
    spend(1);
    if (!flow.firstSync.has(statement)) return 0;
    if (statement.kind === 'loop') return inLoop(statement);
    if (statement.kind === 'block') return inSequence(statement.body);
    return 'body' in statement ? statement.body.reduce((most, child) => Math.max(most, count(child)), 0) : 1;
  }

  const total = metered(original, program.size + 32 * cap, () => count(flow.body));
  return total <= cap ? total : Infinity;
}
