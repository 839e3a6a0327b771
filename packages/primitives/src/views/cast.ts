import type { DataType, VecType } from '@gridlaunch/launch-core';
import { describe, kindOf } from '@gridlaunch/launch-core/abi';
import { invalid, unsupported } from '../common/checks.ts';
import type { Scalar } from '../common/types.ts';
import { build, checkInput, type Input, readerOf } from '../readers/input.ts';
import { castReader } from './cast.wgsl.ts';
import { makeView, type ViewFor, type ViewKind } from './view.ts';

/** The types that items of `T` can be cast to. */
export type CastOf<T> = T extends VecType<DataType, infer N> ? VecType<DataType, N> : Scalar;

const CAST: ViewKind<[Input, DataType]> = {
  name: 'cast',
  isInStep: () => true,
  reader: (input, type) => castReader(readerOf(input), type),
};

/** How many numbers a scalar or a vector has. */
function componentsOf(type: DataType): number | undefined {
  return type.kind === 'scalar' ? 1 : (type as Partial<VecType>).components;
}

/**
 * A view that converts each number or vector to `type`, as WGSL does. A float is truncated and clamped to an integer
 * type's range, and an integer keeps its low bits.
 *
 * @example
 * const total = sum(cast(quantity, f64));
 */
export function cast<I extends Input<Scalar | VecType>, T extends CastOf<I['type']>>(input: I, type: T): ViewFor<I, T> {
  return build(input, 'cast', (call) => {
    checkInput(call, 'the input', input);
    if (kindOf(type) !== 'type') invalid(call, `the type is ${describe(type)}.`, 'Use a type such as u32, f32 or f64.');
    if (!componentsOf(type) || componentsOf(type) !== componentsOf(input.type)) {
      const fix =
        'Cast numbers to numbers, and vectors to vectors of as many components. mapped converts anything else.';
      unsupported(call, `items of ${input.type.name} cannot be cast to ${type.name}.`, fix);
    }
    return makeView(call, CAST, [input, type]);
  });
}
