// The types of what the adapter takes and gives.
import type {
  Bool,
  Date_,
  Decimal,
  Dictionary,
  Duration,
  FixedSizeList,
  LargeList,
  LargeUtf8,
  List,
  Time,
  Timestamp,
  Utf8,
  Utf8View,
} from 'apache-arrow';
import type { CountedArray, DeviceArray } from '../api/objects.ts';
import type { Compound } from '../launch/compound.ts';
import type { DataType } from '../types/data-type.ts';
import type { I32, I64, ScalarType, U32 } from '../types/scalars.ts';
import type { ArrowTypes } from './types.ts';

/** The types whose values become the items of an array. */
export type ArrowPlain = ArrowTypes[keyof ArrowTypes] | Bool | Date_ | Time | Timestamp | Duration | Decimal;

/** The types whose values become codes. */
export type ArrowCoded = Utf8 | LargeUtf8 | Utf8View | Dictionary;

/** The types of lists that `listsFromArrow` takes. */
export type ArrowList =
  List<ArrowPlain | ArrowCoded> | LargeList<ArrowPlain | ArrowCoded> | FixedSizeList<ArrowPlain | ArrowCoded>;

/** The item type of Arrow's type `A`. A table without declared types has columns of `any`, and so gives arrays of it. */
export type ItemOfArrow<A> = 0 extends 1 & A
  ? A & DataType
  : A extends Bool
    ? U32
    : A extends Date_ | Time | Timestamp | Duration | Decimal
      ? (Int32Array extends A['TArray'] ? I32 : never) | (A['TArray'] extends Int32Array ? never : I64)
      : { [Name in keyof ArrowTypes]: A extends ArrowTypes[Name] ? ScalarType<Name> : never }[keyof ArrowTypes];

/** An entry of a dictionary: a string, or a number as an array of its type would hold it. */
export type DictionaryEntry = string | number | bigint;

/** The parts of a column that was made of strings or of a dictionary. */
export interface CodedParts<A = Utf8> {
  /** For each row, its place in `dictionary`. So codes compare and sort as their values do. */
  readonly codes: DeviceArray<U32>;
  /** The distinct values, in ascending order. */
  readonly dictionary: 0 extends 1 & A
    ? A[]
    : (A extends Dictionary<ArrowPlain> ? (A['TValue'] extends string ? string : number | bigint) : string)[];
}

/** The parts of a column of type `A`, apart from flags. */
export type ColumnParts<A> = A extends ArrowCoded ? CodedParts<A> : { readonly values: DeviceArray<ItemOfArrow<A>> };

/** 1 where there is a value, and 0 for a null. */
export type ValidityFlags<Key extends string, Validity> = Validity extends true
  ? { readonly [Name in Key]: DeviceArray<U32> }
  : unknown;

/** What `arrayFromArrow` gives. Where `A` is `any`, it serves as either shape. */
export type ColumnFromArrow<A, Validity = false> = 0 extends 1 & A
  ? CodedParts<A> &
      (Validity extends true
        ? Compound<{ readonly values: DeviceArray<ItemOfArrow<A>>; readonly validity: DeviceArray<U32> }>
        : DeviceArray<ItemOfArrow<A>>)
  : [A, Validity] extends [ArrowPlain, false]
    ? DeviceArray<ItemOfArrow<A>>
    : Compound<ColumnParts<A> & ValidityFlags<'validity', Validity>>;

/** What `listsFromArrow` gives for lists of `A`. */
export type ListsFromArrow<A, Validity = false> = Compound<
  (0 extends 1 & A ? CodedParts<A> & { readonly values: DeviceArray<ItemOfArrow<A>> } : ColumnParts<A>) & {
    readonly offsets: DeviceArray<U32>;
  } & ValidityFlags<'validity' | 'listValidity', Validity>
>;

/** What `columnsFromArrow` gives for the columns `Name` of a table, of which `Nullable` have flags. */
export type ColumnsFromArrow<Types, Name extends keyof Types, Nullable = never> = Compound<{
  readonly [Each in Name]: 0 extends 1 & Types[Each]
    ? Types[Each]
    : Types[Each] extends ArrowList
      ? ListsFromArrow<Types[Each]['valueType'], Each extends Nullable ? true : false>
      : ColumnFromArrow<Types[Each], Each extends Nullable ? true : false>;
}>;

/** An array that `toArrow` can read. */
export type ArrowSource<T extends DataType> = DeviceArray<T> | CountedArray<T>;

/** What goes with the values or the codes that `toArrow` takes. */
export interface ValidityPart {
  /** A flag for each value. Zero makes it null. */
  readonly validity?: ArrowSource<U32> | ArrowSource<I32> | undefined;
}

/** Values for `toArrow`. */
export interface ValueSources<T extends DataType> extends ValidityPart {
  readonly values: ArrowSource<T>;
}

/** Codes for `toArrow`, with what they stand for. */
export interface CodedSources extends ValidityPart {
  readonly codes: ArrowSource<U32> | ArrowSource<I32>;
  readonly dictionary: readonly DictionaryEntry[];
}

/** What makes lists of the values or the codes that `toArrow` takes. */
export interface ListSources {
  /** n + 1 ascending indices of the values. */
  readonly offsets: ArrowSource<U32> | ArrowSource<I32>;
  /** A flag for each list. Zero makes it null. */
  readonly listValidity?: ArrowSource<U32> | ArrowSource<I32> | undefined;
}
