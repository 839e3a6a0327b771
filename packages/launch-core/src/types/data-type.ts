import { describe } from '../errors/describe.ts';
import { invalid, type Site } from '../errors/error.ts';
import { BRAND, brandOf } from '../util/brand.ts';
import { roundUp } from '../util/math.ts';

/** The scalars that WGSL holds directly. Everything else is made of these. */
export type LeafName = 'u32' | 'i32' | 'f32' | 'f16' | 'u8' | 'i8' | 'u16' | 'i16';

/** One scalar inside a value. */
export interface Leaf {
  /** The WGSL that selects it from the value, such as `.position[1]`. Empty for a scalar itself. */
  readonly path: string;
  readonly name: LeafName;
  readonly byteOffset: number;
}

/** A field, a component, a column or an element of a value, or a word of a 64-bit number. */
export interface Member {
  readonly key: string | number;
  /** What a field is called in WGSL. */
  readonly name?: string;
  readonly type: DataType;
  readonly byteOffset: number;
}

/** Converts one value between JavaScript and bytes. */
export interface Codec {
  /** Says what is wrong with `value`, as the end of a sentence whose subject it is, or nothing if it fits. */
  problem(value: unknown): string | undefined;
  write(view: DataView, byteOffset: number, value: never): void;
  read(view: DataView, byteOffset: number): unknown;
  /** Converts whole arrays. It is absent if a typed array holds the items just as the device does. */
  readonly items?: ItemsCodec;
}

/** Items in the device's layout, `type.stride` apart. */
export interface EncodedItems {
  readonly length: number;
  readonly bytes: Uint8Array;
}

/** Items as a flat list of their numbers, which has no padding. */
export interface FlatItems {
  readonly scalar: DataType;
  readonly perItem: number;
  /** Fills `into` from the items' bytes. It is absent if those are its own bytes. */
  readonly unpack?: ((bytes: ArrayBuffer, into: Record<number, unknown>) => void) | undefined;
}

/** Converts many items. The types that need this carry it, so a program that has none of them is bundled without it. */
export interface ItemsCodec {
  encode(site: Site, type: DataType, list: ArrayLike<unknown>): EncodedItems;
  decode(type: DataType, bytes: ArrayBuffer): unknown;
  flatten(site: Site, type: DataType): FlatItems;
}

/** One object that gives a TypeScript type, a WGSL type and a byte layout, which is WGSL's. */
export interface DataType {
  readonly [BRAND]: 'type';
  readonly kind: 'scalar' | 'vec' | 'mat' | 'array' | 'struct';
  /** Spells out the structure. Two types are the same if their names are. */
  readonly name: string;
  /** Bytes in one value, without trailing padding. */
  readonly size: number;
  readonly align: number;
  /** Bytes from one item of an array to the next. */
  readonly stride: number;
  readonly leaves: readonly Leaf[];
  /** @internal */
  readonly members: readonly Member[];
  /** @internal */
  readonly codec: Codec;
  /** @internal The type's name in WGSL. A struct or an array gets one only inside a module. */
  readonly wgsl: string;
}

/** A value that knows its type, made by calling the type: `i32(15)`. */
export interface TypedValue<T extends DataType = DataType> {
  readonly [BRAND]: 'value';
  readonly type: T;
  readonly value: ValueOf<T>;
}

/** Two, three or four items. */
export type Tuple<Item, Length> = Length extends 2
  ? [Item, Item]
  : Length extends 3
    ? [Item, Item, Item]
    : [Item, Item, Item, Item];

/** What one item of type `T` reads back as. A matrix is a list of columns. */
export type ValueOf<T> = T extends { readonly kind: 'scalar'; readonly name: infer Name }
  ? Name extends 'u64' | 'i64'
    ? bigint
    : number
  : T extends { readonly components: infer Length }
    ? Tuple<number, Length>
    : T extends { readonly columns: infer Columns; readonly rows: infer Rows }
      ? Tuple<Tuple<number, Rows>, Columns>
      : T extends { readonly fields: infer Fields }
        ? { -readonly [Name in keyof Fields]: ValueOf<Fields[Name]> }
        : T extends { readonly kind: 'array'; readonly element: infer Element }
          ? ValueOf<Element>[]
          : unknown;

/** What may be given for one item of type `T`. A matrix is a list of columns, or one flat list of their numbers. */
export type InputOf<T> = T extends { readonly kind: 'scalar'; readonly name: infer Name }
  ? Name extends 'u64' | 'i64'
    ? bigint | number
    : number
  : T extends { readonly components: number }
    ? ArrayLike<number>
    : T extends { readonly columns: number }
      ? ArrayLike<ArrayLike<number>> | ArrayLike<number>
      : T extends { readonly fields: infer Fields }
        ? { readonly [Name in keyof Fields]: InputOf<Fields[Name]> }
        : T extends { readonly kind: 'array'; readonly element: infer Element }
          ? ArrayLike<InputOf<Element>>
          : unknown;

export function isDataType(value: unknown): value is DataType {
  return brandOf(value) === 'type';
}

export function checkType(site: Site, what: string, value: unknown): asserts value is DataType {
  if (isDataType(value)) return;
  invalid(site, `${what} is ${describe(value)}, not a data type.`, 'Use a type such as u32, f32 or struct({ … }).');
}

export function checkValue(site: Site, what: string, type: DataType, value: unknown): void {
  const problem = type.codec.problem(value);
  if (problem) invalid(site, `${what}${problem}.`, `Pass a value of type ${type.name}.`);
}

/** Whether it is an 8- or 16-bit integer. Those are widened when a kernel loads them, and no kernel can store them. */
export function isPacked(type: DataType): boolean {
  return type.size < 4 && type.name !== 'f16';
}

export function usesF16(type: DataType): boolean {
  return type.leaves.some((leaf) => leaf.name === 'f16');
}

/** Whether `test` holds for the type, or for that of any part of it. */
export function hasPart(type: DataType, test: (part: DataType) => boolean): boolean {
  const distinct = type.kind === 'struct' ? type.members : type.members.slice(0, 1);
  return test(type) || distinct.some((member) => hasPart(member.type, test));
}

type Description = Omit<DataType, typeof BRAND | 'stride' | 'leaves'>;

/** The members of a list. */
export function elementsOf(type: DataType, length: number): Member[] {
  return Array.from({ length }, (_, key) => ({ key, type, byteOffset: key * type.stride }));
}

function leavesOf({ name, members }: Description): Leaf[] {
  if (members.length === 0) return [{ path: '', name: name as LeafName, byteOffset: 0 }];
  return members.flatMap(({ key, name, type, byteOffset }) =>
    type.leaves.map((leaf) => ({
      path: (name ? `.${name}` : `[${key}]`) + leaf.path,
      name: leaf.name,
      byteOffset: byteOffset + leaf.byteOffset,
    })),
  );
}

const SCALAR_BYTES = /* @__PURE__ */ new DataView(/* @__PURE__ */ new ArrayBuffer(8));

/** Makes the callable type object. `T` is the interface that `description` fills in. */
export function makeType<T extends DataType>(description: Description & Record<string, unknown>): T {
  const { name, ...rest } = description;
  const type = (value: unknown): TypedValue => {
    checkValue({ name }, 'the value', self, value);
    // Passing through bytes rounds the value as the device will, and detaches it from the caller's object.
    const view = self.kind === 'scalar' ? SCALAR_BYTES : new DataView(new ArrayBuffer(self.size));
    self.codec.write(view, 0, value as never);
    return { [BRAND]: 'value', type: self, value: self.codec.read(view, 0) };
  };
  Object.defineProperty(type, 'name', { value: name });
  const self = Object.assign(type, rest, {
    [BRAND]: 'type',
    stride: roundUp(rest.size, rest.align),
    leaves: leavesOf(description),
  }) as unknown as T;
  return self;
}
