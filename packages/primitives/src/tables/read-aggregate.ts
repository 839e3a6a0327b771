// Checks an aggregate, and picks the passes that compute it.
import { type DataType, type DeviceArray, f32, f64, i64, u32, u64, wgsl } from '@gridlaunch/launch-core';
import { type Call, describe } from '@gridlaunch/launch-core/abi';
import { checkFields, checkWhole, invalid, isPlain, unsupported } from '../common/checks.ts';
import { SCALARS, widened } from '../common/types.ts';
import { foldOf } from '../operators/ops.ts';
import { arithmeticOf } from '../operators/sums.ts';
import { spareBindings } from '../passes/launch.ts';
import { stored } from '../passes/write-items.ts';
import { type Input, isInput, readInput } from '../readers/input.ts';
import { type Reader, within } from '../readers/reader.ts';
import { readWhere } from '../select/where.ts';
import { type Grouping, sizesOf } from './accumulate.ts';
import { type Aggregate, aggregate } from './aggregate.ts';
import { extremaInto } from './extrema.ts';
import { foldsInto } from './in-row-order.ts';
import type { KeyReaders } from './keys.ts';
import { writeLive } from './striding.ts';
import { meansInto, sumsInto, variancesInto } from './totals.ts';

type Options = Readonly<Record<string, unknown>>;

interface Computation {
  readonly type: DataType;
  fill(grouping: Grouping, results: DeviceArray): void;
}

/** An aggregate that has been checked. */
export interface Column extends Computation {
  readonly items: Reader | undefined;
  /** The flags of its own `where`. */
  readonly kept: Reader | undefined;
  /** Columns for which this is the same take the same rows. */
  readonly selection: unknown;
  /** Whether it needs the number of rows in each group. */
  readonly usesSizes: boolean;
}

const OWN_OPTIONS: Partial<Record<string, readonly string[]>> = {
  sum: ['as', 'wrap'],
  variance: ['ddof'],
  reduce: ['as', 'wrap', 'initial'],
};

/** A pass binds each row's place, the slots, the totals, those of two earlier passes, and the numbers of rows and of groups. */
const OWN_BINDINGS = 7;

/** The same items, from scratch if a view leaves too few bindings to the kernels that read them, which need `own`. */
export function withinBindings(call: Call, items: Reader, own = OWN_BINDINGS): Reader {
  return items.array || spareBindings(call, items.item(wgsl`0`)) >= own ? items : stored(call, items);
}

export function ddofOf(call: Call, ddof: unknown = 1): number {
  return checkWhole(call, 'ddof', ddof);
}

/** The same call, as the functions that read a sum's options see it. */
function withOptions(call: Call, options: Options): Call<Options> {
  const { name, label } = call;
  return { name, label, options, checkAlive: call.checkAlive.bind(call) } as Call<Options>;
}

function computationOf(
  call: Call,
  { aggregate: name, operator }: Aggregate,
  input: Reader,
  options: Options,
): Computation {
  const computed = (type: DataType, into: (grouping: Grouping, items: Reader, results: DeviceArray) => void) => ({
    type,
    fill: (grouping: Grouping, results: DeviceArray) =>
      into(grouping, withinBindings(call, within(input, grouping.groupOfRow)), results),
  });
  const item = widened(input.type);
  if (name === 'mean') return computed(f64, (...rest) => meansInto(call, ...rest));
  if (name === 'variance') {
    const ddof = ddofOf(call, options.ddof);
    return computed(f64, (grouping, items, results) => variancesInto(call, grouping, items, ddof, results));
  }
  if (name === 'sum') {
    const { as = { u32: u64, i32: i64, f16: f32 }[item.name] } = options;
    const sum = arithmeticOf(withOptions(call, { ...options, as }), 'sum', item);
    if (sum.total.name === 'f16') unsupported(call, "a group's sum cannot be taken as f16.", 'Use f32 or f64.');
    return computed(sum.total, (grouping, items, results) => sumsInto(call, grouping, items, sum, results));
  }
  if (name === 'reduce') {
    const fold = foldOf(withOptions(call, options), input.type, operator, 'totals');
    return computed(fold.type, (grouping, items, results) => foldsInto(call, grouping, items, fold, results));
  }
  const [which, gives] = [/min/i.test(name) ? 'min' : 'max', name.startsWith('arg') ? 'row' : 'item'] as const;
  return computed(gives === 'row' ? u32 : item, (grouping, items, results) =>
    extremaInto(call, grouping, items, which, gives, results),
  );
}

/** `what` is the aggregate's name in errors. */
export function readAggregate(call: Call, what: string, given: Aggregate, keys: KeyReaders): Column {
  if (!isPlain(given) || !Object.hasOwn(aggregate, given.aggregate))
    invalid(call, `${what} is ${describe(given)}.`, 'Pass an aggregate, such as aggregate.sum(input).');
  const { aggregate: name, options = {} } = given as Aggregate & { options?: Options };
  checkFields(call, `the options of ${what}`, options, ['where', ...(OWN_OPTIONS[name] ?? [])]);
  const types = name === 'reduce' ? undefined : SCALARS;
  const items = name === 'count' ? undefined : readInput(call, `the input of ${what}`, given.input as Input, types);
  const kept = readWhere(call, `the where of ${what}`, options.where, items ?? keys.subject);
  // A test sees its own aggregate's items, so only flags can be shared.
  const selection = isInput(options.where) ? options.where : kept;
  const read = { items, kept, selection, usesSizes: ['count', 'mean', 'variance', 'reduce'].includes(name) };
  if (items) return { ...read, ...computationOf(call, given, items, options) };
  const fill: Column['fill'] = (grouping, results) => {
    const sizes = sizesOf(call, grouping);
    if (sizes.array !== results) writeLive(call, [sizes, results]);
  };
  return { ...read, type: u32, fill };
}
