// WGSL that moves typed values in and out of raw words, for data that no WGSL array type can describe.
import type { DataType, Leaf } from '../types/data-type.ts';

/** WGSL for one store of words. Indices and values are expressions. */
export interface Words {
  load(index: string): string;
  store(index: string, value: string): string;
  /** Changes only the bits of `mask`, even while other threads change the rest. */
  storeBits(index: string, mask: string, value: string): string;
  /** If the store is one of halves and not of words: a reference to the half at a byte. */
  half?(byte: string): string;
}

/** `element` is the binding's: `u32`, `vec4u`, `f16`, or an atomic. */
export function wordsOf(binding: string, element: string): Words {
  const place = (index: string): string =>
    element === 'vec4u' ? `${binding}[(${index}) / 4][(${index}) % 4]` : `${binding}[${index}]`;
  const atomic = /^atomic<(.*)>/.exec(element)?.[1];
  const call = (name: string, index: string, value: string): string =>
    `atomic${name}(&${place(index)}, bitcast<${atomic}>(${value}));`;
  return {
    load: (index) => (atomic ? `bitcast<u32>(atomicLoad(&${place(index)}))` : place(index)),
    store: (index, value) => (atomic ? call('Store', index, value) : `${place(index)} = ${value};`),
    storeBits: (index, mask, value) => call('And', index, `~(${mask})`) + call('Or', index, value),
    ...(element === 'f16' && { half: (byte) => place(`(${byte}) / 2`) }),
  };
}

function position({ byteOffset }: Leaf): { word: string; shift: string } {
  return { word: `(at + ${byteOffset}) / 4`, shift: `((at + ${byteOffset}) % 4 * 8)` };
}

/** Statements that return the value whose first byte is at `at`. */
export function decode(type: DataType, typeName: string, words: Words): string {
  const assignments = type.leaves.map((leaf) => {
    const { word, shift } = position(leaf);
    const bits = leaf.name.slice(1);
    let value = `bitcast<${leaf.name[0]}32>(${words.load(word)})`;
    if (leaf.name === 'f16')
      value = words.half?.(`at + ${leaf.byteOffset}`) ?? `gl_f16FromBits(${words.load(word)} >> ${shift})`;
    else if (bits !== '32') value = `extractBits(${value}, ${shift}, ${bits})`;
    return `value${leaf.path} = ${value};`;
  });
  return `var value: ${typeName}; ${assignments.join(' ')} return value;`;
}

function maskOf(name: string): string {
  return name.endsWith('8') ? '0xffu' : '0xffffu';
}

function bitsOf({ name, path }: Leaf): string {
  if (name === 'f16') return `gl_f16ToBits(value${path})`;
  return `(bitcast<u32>(value${path})${name.endsWith('32') ? '' : ` & ${maskOf(name)}`})`;
}

/** Statements that store `value` at the byte `at`. */
export function encode(type: DataType, words: Words): string {
  const statements = type.leaves.map((leaf) => {
    const { word, shift } = position(leaf);
    if (words.half) return `${words.half(`at + ${leaf.byteOffset}`)} = value${leaf.path};`;
    if (leaf.name.endsWith('32')) return words.store(word, bitsOf(leaf));
    return words.storeBits(word, `${maskOf(leaf.name)} << ${shift}`, `${bitsOf(leaf)} << ${shift}`);
  });
  return statements.join(' ');
}
