// WGSL that moves typed values in and out of raw words, for data that no WGSL array type can describe.
// Halves go by way of f32, because Firefox and Deno have no bitcast between them and words.
import type { DataType, Leaf } from '../types/data-type.ts';

/** WGSL for one store of words. Indices and values are expressions. */
export interface Words {
  load(index: string): string;
  store(index: string, value: string): string;
  /** Changes only the bits of `mask`, even while other threads change the rest. */
  storeBits(index: string, mask: string, value: string): string;
}

/** `element` is the binding's: `u32`, `vec4u`, or an atomic. */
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
    if (leaf.name === 'f16') value = `f16(unpack2x16float(${words.load(word)} >> ${shift}).x)`;
    else if (bits !== '32') value = `extractBits(${value}, ${shift}, ${bits})`;
    return `value${leaf.path} = ${value};`;
  });
  return `var value: ${typeName}; ${assignments.join(' ')} return value;`;
}

function maskOf(name: string): string {
  return name.endsWith('8') ? '0xffu' : '0xffffu';
}

function bitsOf({ name, path }: Leaf, value: string): string {
  if (name === 'f16') return `pack2x16float(vec2f(f32(${value}${path}), 0))`;
  return `(bitcast<u32>(${value}${path})${name.endsWith('32') ? '' : ` & ${maskOf(name)}`})`;
}

/** Statements that store `value` at the byte `at`. Given the `old` value, they leave unchanged scalars alone. */
export function encode(type: DataType, words: Words, old?: string): string {
  const statements = type.leaves.map((leaf) => {
    const { word, shift } = position(leaf);
    const bits = bitsOf(leaf, 'value');
    const store = leaf.name.endsWith('32')
      ? words.store(word, bits)
      : words.storeBits(word, `${maskOf(leaf.name)} << ${shift}`, `${bits} << ${shift}`);
    return old ? `if (${bits} != ${bitsOf(leaf, old)}) { ${store} }` : store;
  });
  return statements.join(' ');
}
