// Arrays of the types that no typed array holds as the device does: halves, and values that have members.
import { invalid } from '../errors/error.ts';
import { checkValue, type DataType, type ItemsCodec } from './data-type.ts';
import { encodeEach, encodeNumbers } from './host-array.ts';

/** The one scalar type that `type` is made of. A struct has none. */
function scalarOf(type: DataType): DataType | undefined {
  if (type.kind === 'struct') return undefined;
  return type.kind === 'scalar' ? type : scalarOf((type as DataType & { readonly element: DataType }).element);
}

/** Where an item's numbers start. */
function offsetsOf({ leaves }: DataType, scalar: DataType): number[] {
  return leaves.map(({ byteOffset }) => byteOffset).filter((offset) => offset % scalar.size === 0);
}

export const CONVERTED_ITEMS: ItemsCodec = {
  encode(site, type, list) {
    const scalar = scalarOf(type);
    if (scalar && (scalar === type || typeof list[0] !== 'object'))
      return encodeNumbers(site, type, list, scalar, offsetsOf(type, scalar));
    return encodeEach(site, list.length, type, (view, at, index) => {
      if (type.codec.problem(list[index])) checkValue(site, `data[${index}]`, type, list[index]);
      type.codec.write(view, at, list[index] as never);
    });
  },

  decode(type, bytes) {
    const view = new DataView(bytes);
    const source = { length: bytes.byteLength / type.stride };
    const read = (_: unknown, index: number): number => type.codec.read(view, index * type.stride) as number;
    return type.kind === 'scalar' ? Float32Array.from(source, read) : Array.from(source, read);
  },

  flatten(site, type) {
    const scalar = scalarOf(type);
    if (!scalar)
      return invalid(site, `no typed array holds items of ${type.name}.`, 'Leave into out, or use readBytes().');
    const offsets = offsetsOf(type, scalar);
    const unpack = (bytes: ArrayBuffer, into: Record<number, unknown>): void => {
      const view = new DataView(bytes);
      for (let at = 0, next = 0; at < bytes.byteLength; at += type.stride)
        for (const offset of offsets) into[next++] = scalar.codec.read(view, at + offset);
    };
    const isDirect = offsets.length * scalar.size === type.stride && scalar.name !== 'f16';
    return { scalar, perItem: offsets.length, unpack: isDirect ? undefined : unpack };
  },
};
