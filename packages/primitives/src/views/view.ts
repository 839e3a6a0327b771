import { type Context, type DataType, type Fragment, wgsl } from '@gridlaunch/launch-core';
import type { Call } from '@gridlaunch/launch-core/abi';
import { checkContext } from '../common/checks.ts';
import {
  build,
  type Counted,
  type CountedView,
  type View as FixedView,
  type Input,
  type Source,
  sourcesOf,
  stateOf,
  VIEW,
  type ViewState,
} from '../readers/input.ts';
import { arrayReader, type Reader } from '../readers/reader.ts';

/** A view of `T` that is counted if the input `I` is. */
export type ViewFor<I, T extends DataType> = I extends Counted ? CountedView<T> : FixedView<T>;

class View {
  // Only declared: a field with a computed name would keep the class in every bundle.
  declare readonly [VIEW]: ViewState;
  readonly type: DataType;
  /** A scope that returns the view finds here what it must keep. */
  readonly uses: readonly [readonly Source[], Fragment];

  constructor(
    readonly context: Context,
    sources: readonly Source[],
    readerOver: ViewState['readerOver'],
  ) {
    const reader = readerOver(sources.map(({ array }) => arrayReader(array)));
    this[VIEW] = { reader, sources, readerOver, disposed: false };
    this.type = reader.type;
    this.uses = [sources, reader.item(wgsl`0`)];
    Object.assign(this, { [reader.counted ? 'capacity' : 'length']: reader.capacity });
  }

  dispose(): void {
    this[VIEW].disposed = true;
    for (const { array } of this[VIEW].sources) array.dispose();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}

/** An input of a view, which has been checked, and whether the view's items are in step with its own. */
export type Part = readonly [input: Input, inStep: boolean];

/** The view takes its own hold on every array, so that it outlives its inputs. */
export function makeView(call: Call, parts: readonly Part[], combine: (...readers: Reader[]) => Reader): never {
  const sources = parts.flatMap(([input, inStep]) =>
    sourcesOf(input).map((source) => ({
      array: source.array.reinterpret(source.array.type),
      inStep: inStep && source.inStep,
    })),
  );
  const shapes = parts.map(([input]) => [sourcesOf(input).length, stateOf(input)?.readerOver] as const);
  const readerOver = (arrays: readonly Reader[]): Reader => {
    const left = [...arrays];
    return combine(...shapes.map(([taken, over]) => (over ? over(left.splice(0, taken)) : (left.shift() as Reader))));
  };
  return new View(call.context, sources, readerOver) as never;
}

/** For a view that reads no array. */
export function generatedView(gpu: Context, name: string, readerFor: (call: Call) => Reader): never {
  checkContext({ name }, gpu);
  return build(gpu, name, (call) => {
    const reader = readerFor(call);
    return makeView(call, [], () => reader);
  });
}
