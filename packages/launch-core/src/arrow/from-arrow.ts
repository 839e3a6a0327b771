import { type Data, type Field, type FixedSizeList, type LargeList, type List, Vector } from 'apache-arrow';
import { type Call, compound, describe, runCall } from '../abi.ts';
import { checkContext } from '../errors/check-context.ts';
import { type AllocOptions, type Context, type DeviceArray, f16, GridlaunchError, type U32 } from '../index.ts';
import { checkNoNulls, flattenLists, joinValues, validityOf } from './chunks.ts';
import { ARROW_TYPES, type ItemName, isList, itemNameOf, type Numeric, type TypeOfColumn } from './types.ts';

/** `usage` applies to the values. */
export interface ArrowOptions<Validity extends boolean = boolean> extends AllocOptions {
  /** Accepts nulls, and adds flags to the result: 1 where there is a value, and 0 for a null. The default is false. */
  readonly validity?: Validity | undefined;
}

type Compound<Parts> = Readonly<Parts> & Disposable & { dispose(): void };
type Flagged<A> = { values: DeviceArray<TypeOfColumn<A>>; validity: DeviceArray<U32> };
type Lists<A> = { values: DeviceArray<TypeOfColumn<A>>; offsets: DeviceArray<U32> };
type FlaggedLists<A> = Lists<A> & Flagged<A> & { listValidity: DeviceArray<U32> };
type NumericList = List<Numeric> | LargeList<Numeric> | FixedSizeList<Numeric>;

function runUpload<R>(
  name: string,
  gpu: Context,
  column: Vector,
  options: ArrowOptions | undefined,
  body: (call: Call<ArrowOptions>) => R,
): R {
  checkContext(name, gpu);
  return runCall(gpu, name, options, ['usage', 'validity'], (call) => {
    if (!Vector.isVector(column)) {
      const fix = "Pass a Vector, such as table.getChild('name') for a name that the table has.";
      throw new GridlaunchError(call, 'invalid-argument', `the column is ${describe(column)}.`, fix);
    }
    const { validity = false } = call.options;
    if (typeof validity !== 'boolean') {
      throw new GridlaunchError(call, 'invalid-argument', `validity is ${describe(validity)}.`, 'Pass true or false.');
    }
    return body(call);
  });
}

function uploadValues(gpu: Context, name: ItemName, chunks: readonly Data[], { usage }: ArrowOptions): DeviceArray {
  const { ArrayType } = new ARROW_TYPES[name]();
  const values = gpu.upload(joinValues(chunks, ArrayType as Uint32ArrayConstructor), { usage });
  // Arrow holds halves as their bits.
  return name === 'f16' ? values.reinterpret(f16) : values;
}

/**
 * Copies a column of integers or floats, which may be sliced or chunked, into one array with the same bits. A null
 * throws, unless `validity` is set: then its flag is 0, and its value means nothing.
 */
export function arrayFromArrow<A extends Numeric, Validity extends boolean = false>(
  gpu: Context,
  column: Vector<A>,
  options?: ArrowOptions<Validity>,
): Validity extends true ? Compound<Flagged<A>> : DeviceArray<TypeOfColumn<A>>;
export function arrayFromArrow(gpu: Context, column: Vector, options?: ArrowOptions): unknown {
  return runUpload('arrayFromArrow', gpu, column, options, (call) => {
    const name = itemNameOf(call, 'the column', column.type);
    if (!call.options.validity) checkNoNulls(call, 'row', column.data);
    const values = uploadValues(gpu, name, column.data, call.options);
    return call.options.validity ? compound({ values, validity: gpu.upload(validityOf(column.data)) }) : values;
  });
}

/**
 * Copies a column of lists of numbers, which may be sliced or chunked, as its `values` end to end and n + 1 `offsets`
 * from 0, which serve as segments. A null throws, unless `validity` is set: then the result's `validity` flags the
 * values and its `listValidity` the lists, and a null list is an empty segment.
 */
export function listsFromArrow<L extends NumericList, Validity extends boolean = false>(
  gpu: Context,
  column: Vector<L>,
  options?: ArrowOptions<Validity>,
): Compound<Validity extends true ? FlaggedLists<L['valueType']> : Lists<L['valueType']>>;
export function listsFromArrow(gpu: Context, column: Vector, options?: ArrowOptions): unknown {
  return runUpload('listsFromArrow', gpu, column, options, (call) => {
    if (!isList(column.type)) {
      const fix = 'Pass a List, a LargeList or a FixedSizeList. For plain numbers, use arrayFromArrow.';
      throw new GridlaunchError(call, 'unsupported', `the column has the type ${column.type}, not a list's.`, fix);
    }
    const name = itemNameOf(call, 'a value in the lists', (column.type.children[0] as Field).type);
    const { offsets, values } = flattenLists(column.data);
    if (!call.options.validity) {
      checkNoNulls(call, 'list', column.data);
      checkNoNulls(call, 'value', values);
    }
    const lists = { values: uploadValues(gpu, name, values, call.options), offsets: gpu.upload(offsets) };
    if (!call.options.validity) return compound(lists);
    const [validity, listValidity] = [gpu.upload(validityOf(values)), gpu.upload(validityOf(column.data))];
    return compound({ ...lists, validity, listValidity });
  });
}
