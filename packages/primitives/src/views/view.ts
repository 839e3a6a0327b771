// A view is a recipe: a kind, and the arguments that it was made from. An algorithm turns it into a reader, so its items
// are computed inside the kernels that use them, with no pass and no memory. Views that only rearrange arrays also know
// their layout, through which they are written.
import {
  type CallOptions,
  type Context,
  type DataType,
  type DeviceArray,
  type DeviceScalar,
  type GridlaunchError,
  u32,
  wgsl,
} from '@gridlaunch/launch-core';
import { type Call, type DeviceData, describe, isPreparing, kindOf } from '@gridlaunch/launch-core/abi';
import { checkContext, checkValue, checkWhole, invalid } from '../common/checks.ts';
import { extentOf, shorter } from '../common/extent.ts';
import type { Stored } from '../common/types.ts';
import { writePlaces } from '../passes/write-places.wgsl.ts';
import {
  build,
  type Counted,
  type CountedView,
  checkInput,
  type Destination,
  type View as FixedView,
  type Input,
  isInput,
  isStored,
  ownCountsOf,
  readerOf,
  readInput,
  run,
  sourcesOf,
  stateOf,
  storageOf,
  VIEW,
  type ViewState,
} from '../readers/input.ts';
import { moving, partOf, type Reader, within } from '../readers/reader.ts';
import type { Writer } from '../readers/writer.ts';
import { storeResult } from '../results/store-result.ts';
import { COMPUTED, type Layout, layoutBetween } from './places.ts';

/** A view of `T` that is counted if the input `I` is. */
export type ViewFor<I, T extends DataType, Writable extends boolean = boolean> = I extends Counted
  ? CountedView<T, Writable>
  : FixedView<T, Writable>;

/** `true` if every one of the inputs `I` can be written. */
export type IsWritable<I> = [I] extends [Destination] ? true : boolean;

/** How views of one kind follow from their arguments. It may depend on nothing else. */
export interface ViewKind<Args extends readonly unknown[] = readonly unknown[]> {
  readonly name: string;
  /** Whether each item depends only on the item of the same index in the input at that place among the arguments. */
  isInStep?(place: number, ...args: Args): boolean;
  reader(...args: Args): Reader;
  /** Says where the view's items are stored. It is absent if they are computed. */
  layout?(...args: Args): Layout;
}

interface State extends ViewState {
  disposed: boolean;
  readonly kind: ViewKind;
  layout(): Layout;
}

type Shape = Pick<Reader, 'type' | 'capacity' | 'counted'> & { readonly writable: boolean };

export function layoutOf(input: Input): Layout {
  if (!isStored(input)) return (stateOf(input) as State).layout();
  return { places: [{ array: storageOf(input), fields: [] }], computed: [], counts: ownCountsOf(input) };
}

function writerFor(call: Call, what: string, view: View): Writer {
  if (!view.writable) {
    const fix = 'Pass an array, or a zipped, strided or reversed view of arrays.';
    invalid(call, `${what} is a View whose items are computed, so it cannot be written.`, fix);
  }
  const [own, { places, counts }] = [view[VIEW].reader(), view[VIEW].layout()];
  // If a view's count cannot be replaced, its positions may depend on that count, so nothing is written past it.
  const write: Writer['write'] = (call, items, preconditions) =>
    writePlaces(call, counts ? items : within(items, shorter(items, own)), places, preconditions);
  return { ...extentOf(own), places, counts: counts ?? [], write };
}

/** A view takes its own hold on all of its data, so that it outlives its inputs. */
function hold(argument: unknown): unknown {
  if (isStored(argument) || kindOf(argument) === 'scalar') {
    return (argument as DeviceArray).reinterpret((argument as DeviceData).type);
  }
  const state = stateOf(argument) as State | undefined;
  if (!state) return argument;
  const { context, madeOf, type, writable, length, capacity } = argument as View;
  const shape = { type, writable, capacity: (length ?? capacity) as number, counted: length === undefined };
  return new View(context, state.kind, madeOf.slice(1), shape);
}

const SUBARRAY: ViewKind<[Input, number, number]> = {
  name: 'subarray',
  isInStep: (_, __, begin) => begin === 0,
  reader: (input, begin, end) => moving([readerOf(input)], (reader) => partOf(reader, begin, end)),
  layout: (input, begin, end) => layoutBetween(layoutOf(input), begin, end),
};

const TAKE: ViewKind<[Input, DeviceScalar]> = {
  name: 'take',
  isInStep: () => true,
  reader(input, count) {
    const reader = readerOf(input);
    return within(reader, { capacity: reader.capacity, count: wgsl`min(${count}, ${reader.count})`, counted: true });
  },
  layout(input, count) {
    const layout = layoutOf(input);
    return { ...layout, counts: layout.counts && [...layout.counts, count] };
  },
};

/**
 * A disposed view describes itself by this symbol. No plan has one in its key, so the call runs its checks, and fails.
 */
const DISPOSED = /* @__PURE__ */ Symbol();

class View {
  // The field is only declared, since one with a computed name would keep the class in every bundle.
  declare readonly [VIEW]: State;
  declare readonly length?: number;
  declare readonly capacity?: number;
  readonly type: DataType;
  readonly writable: boolean;
  /** What the view was made of. Plans use it as the view's description, and a scope finds in it what it must keep. */
  readonly madeOf: unknown[];

  constructor(
    readonly context: Context,
    kind: ViewKind,
    given: readonly unknown[],
    { type, writable, capacity, counted }: Shape,
  ) {
    const args = given.map(hold);
    this.type = type;
    this.writable = writable;
    this.madeOf = [kind.name, ...args];
    this[VIEW] = {
      kind,
      held: args.flatMap(
        (each) => stateOf(each)?.held ?? (isInput(each) || kindOf(each) === 'scalar' ? (each as Stored) : []),
      ),
      sources: args.flatMap((each, place) => sourcesOf(each, kind.isInStep?.(place, ...args) ?? false)),
      reader: () => kind.reader(...args),
      layout: () => kind.layout?.(...args) ?? COMPUTED,
      writer: (call, what) => writerFor(call, what, this),
      checkAlive: (call, what) => {
        for (const data of this[VIEW].held) call.checkAlive(what, data);
        if (this[VIEW].disposed) invalid(call, `${what} has been disposed.`, 'Dispose it after its last use.');
        if (context !== call.context) invalid(call, `${what} belongs to another context.`, 'Make it in this one.');
      },
      disposed: false,
    };
    Object.assign(this, { [counted ? 'capacity' : 'length']: capacity });
  }

  subarray(begin = 0, end = (this.length ?? this.capacity) as number): Input {
    const view = this as Input;
    return build(view, 'subarray', (call) => {
      checkInput(call, 'the view', view);
      checkWhole(call, 'begin', begin, 0, checkWhole(call, 'end', end, 0, this.length ?? this.capacity));
      return makeView(call, SUBARRAY, [view, begin, end]);
    });
  }

  take(count: DeviceScalar | number): Input {
    const view = this as Input;
    return build(view, 'take', (call) => {
      checkInput(call, 'the view', view);
      if (typeof count === 'number')
        return this.subarray(0, checkWhole(call, 'count', count, 0, this.length ?? this.capacity));
      if (kindOf(count) !== 'scalar')
        invalid(call, `count is ${describe(count)}.`, 'Pass a number or a DeviceScalar of u32.');
      return makeView(call, TAKE, [view, checkValue(call, 'count', count, u32) as DeviceScalar]);
    });
  }

  read(options?: CallOptions): Promise<unknown> {
    const view = this as Input;
    const items = run(
      [view],
      'copy',
      options,
      [],
      (call): Stored => storeResult(call, readInput(call, 'the view', view)),
    );
    try {
      // As for an array, the error is that of the call which failed, and not of the copy that depends on it.
      return items.read(options).catch((error: GridlaunchError) => {
        throw error.code === 'dependency-failed' ? error.cause : error;
      });
    } finally {
      items.dispose();
    }
  }

  dispose(): void {
    if (isPreparing(this.context)) return;
    this[VIEW].disposed = true;
    this.madeOf.push(DISPOSED);
    for (const data of this[VIEW].held) data.dispose();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}

/** Makes a view of arguments that have been checked. */
export function makeView<Args extends readonly unknown[]>(call: Call, kind: ViewKind<Args>, args: Args): never {
  const writable = kind.layout !== undefined && args.every((each) => !stateOf(each) || (each as View).writable);
  return new View(call.context, kind as ViewKind, args, { ...kind.reader(...args), writable }) as never;
}

/** Makes a view that reads no array. `check` gives its arguments. */
export function generatedView<Args extends readonly unknown[]>(
  gpu: Context,
  kind: ViewKind<Args>,
  check: (call: Call) => Args,
): never {
  checkContext(kind, gpu);
  return build(gpu, kind.name, (call) => makeView(call, kind, check(call)));
}
