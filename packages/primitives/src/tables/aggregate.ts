// What `groupBy` can compute. An aggregate is plain data, which `groupBy` checks.
import type { DataType, F16, F32, F64, I32, I64, U32, U64 } from '@gridlaunch/launch-core';
import type { Scalar, Widened } from '../common/types.ts';
import type { Operator } from '../operators/ops.ts';
import type { ArithmeticOptions, Initial, SumType } from '../operators/sums.ts';
import type { Input } from '../readers/input.ts';
import type { Where } from '../select/where.ts';

/** The names of the members of `aggregate`. */
export type AggregateName = 'count' | 'sum' | 'mean' | 'variance' | 'min' | 'max' | 'argMin' | 'argMax' | 'reduce';

/** One column of the result of `groupBy`, with items of `Result`. The members of `aggregate` make it. */
export interface Aggregate<Result extends DataType = DataType> {
  readonly aggregate: AggregateName;
  readonly input?: Input;
  readonly operator?: unknown;
  readonly options: unknown;
  /** This only carries the result's type for TypeScript. It has no value at run time. */
  readonly result?: Result;
}

/** The options of every aggregate of items of `T`. */
export interface AggregateOptions<T extends DataType = DataType> {
  /** The rows that this aggregate takes. A test sees its item as `x`, or for `count` the key. */
  readonly where?: Where<T> | undefined;
}

/** The options of `aggregate.sum`. */
export interface AggregateSumOptions<T extends DataType, Total extends DataType>
  extends AggregateOptions<T>,
    ArithmeticOptions<Total> {}

/** The options of `aggregate.reduce`, which mean what they do for `reduce`. */
export interface AggregateReduceOptions<T extends DataType, Total extends DataType>
  extends AggregateSumOptions<T, Total> {
  readonly initial?: NoInfer<Initial<Total>> | undefined;
}

/** The option of a variance. */
export interface DdofOption {
  /** The squared deviations are divided by their number less this. The default is 1, as in SQL; 0 is for a population. */
  readonly ddof?: number | undefined;
}

/** The type in which `aggregate.sum` adds items of `T`. */
export type GroupSum<T extends DataType> =
  Widened<T> extends U32 ? U64 : Widened<T> extends I32 ? I64 : T extends F16 ? F32 : T;

/** The functions in `aggregate`. */
export interface Aggregates {
  /** The number of rows. */
  count(options?: AggregateOptions): Aggregate<U32>;
  /** Integers are added in 64 bits. Floats give the same bits in any order and on every GPU. */
  sum<T extends Scalar, Total extends Exclude<SumType<T>, F16> | GroupSum<T> = GroupSum<T>>(
    input: Input<T>,
    options?: AggregateSumOptions<NoInfer<T>, Total>,
  ): Aggregate<NoInfer<Total>>;
  /** The mean of the items. It is NaN for no rows. */
  mean<T extends Scalar>(input: Input<T>, options?: AggregateOptions<NoInfer<T>>): Aggregate<F64>;
  /** The variance of the items. It is NaN unless there are more rows than `ddof`. */
  variance<T extends Scalar>(input: Input<T>, options?: AggregateOptions<NoInfer<T>> & DdofOption): Aggregate<F64>;
  /** The least item. NaN is skipped, unless there is nothing else. */
  min<T extends Scalar>(input: Input<T>, options?: AggregateOptions<NoInfer<T>>): Aggregate<Widened<T>>;
  /** The greatest item. NaN is skipped, unless there is nothing else. */
  max<T extends Scalar>(input: Input<T>, options?: AggregateOptions<NoInfer<T>>): Aggregate<Widened<T>>;
  /** The first row with the least item. For no rows, it is the number of rows in the table. */
  argMin<T extends Scalar>(input: Input<T>, options?: AggregateOptions<NoInfer<T>>): Aggregate<U32>;
  /** The first row with the greatest item. For no rows, it is the number of rows in the table. */
  argMax<T extends Scalar>(input: Input<T>, options?: AggregateOptions<NoInfer<T>>): Aggregate<U32>;
  /** The items combined in the order of their rows. It sorts the rows, so it is slower than the others. */
  reduce<T extends DataType, Total extends SumType<T> = Widened<T>>(
    input: Input<T>,
    operator: Operator<NoInfer<T>>,
    options?: AggregateReduceOptions<NoInfer<T>, Total>,
  ): Aggregate<NoInfer<Total>>;
}

/**
 * Makes the columns that `groupBy` computes.
 *
 * @example
 * groupBy(origin, { flights: aggregate.count(), usual: aggregate.mean(delay, { where: isKnown }) });
 */
export const aggregate: Aggregates = {
  count: (options) => ({ aggregate: 'count', options }),
  sum: (input, options) => ({ aggregate: 'sum', input, options }),
  mean: (input, options) => ({ aggregate: 'mean', input, options }),
  variance: (input, options) => ({ aggregate: 'variance', input, options }),
  min: (input, options) => ({ aggregate: 'min', input, options }),
  max: (input, options) => ({ aggregate: 'max', input, options }),
  argMin: (input, options) => ({ aggregate: 'argMin', input, options }),
  argMax: (input, options) => ({ aggregate: 'argMax', input, options }),
  reduce: (input, operator, options) => ({ aggregate: 'reduce', input, operator, options }),
};
