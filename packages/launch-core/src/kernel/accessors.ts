// The generated functions through which a kernel reaches its parameters.

import type { ArrayView, Binding } from '../launch/bindings.ts';
import type { DataType } from '../types/data-type.ts';
import type { Slot } from '../wgsl/slots.ts';
import type { SlotUsage } from '../wgsl/usage.ts';
import { isShifted } from './kernel-code.ts';
import { decode, encode, wordsOf } from './words.ts';

const PARAMS = wordsOf('gl_params', 'vec4u');

/** One slot as a module sees it. */
export interface SlotCode {
  readonly index: number;
  /** The first of its words in the uniform block. */
  readonly word: number;
  readonly typeName: string;
}

export function valueAccessor(type: DataType, { index, word, typeName }: SlotCode): string {
  const at = isShifted(type) ? `let at = ${4 * word + 4} + ${PARAMS.load(`${word}`)};` : `const at = ${4 * word}u;`;
  return `fn gl_value${index}() -> ${typeName} { ${at} ${decode(type, typeName, PARAMS)} }`;
}

export function countAccessor({ index, word }: SlotCode): string {
  return `fn gl_count${index}() -> u32 { return min(gl_params[${word / 4}].y, gl_params[${word / 4}].z); }`;
}

/** An expression for an array's capacity. */
export function capacityOf(word: number): string {
  return `gl_params[${word / 4}].z`;
}

/** The text around an index that makes a reference to the item, if the binding's elements are the items. */
export function referenceTo(view: ArrayView, { word }: SlotCode): [string, string] | undefined {
  if (!view.direct) return undefined;
  const own = `gl_params[${word / 4}]`;
  return [`gl_buffer${view.binding}[${own}.x + ${view.dense ? '' : `${own}.w * `}`, ']'];
}

export function itemAccessors(
  { access, type }: Slot,
  usage: SlotUsage,
  view: ArrayView,
  binding: Binding,
  code: SlotCode,
): string[] {
  const { index, word, typeName } = code;
  const own = `gl_params[${word / 4}]`;
  const buffer = `gl_buffer${view.binding}`;
  const reference = referenceTo(view, code);
  const item = (at: string): string => (reference ? reference.join(`(${at})`) : `gl_load${index}(${at})`);
  const functions: string[] = [];

  if (!reference) {
    const words = wordsOf(buffer, binding.element as string);
    const at = `let at = ${own}.x + i * ${view.dense ? type.stride : `${own}.w`};`;
    functions.push(`fn gl_load${index}(i: u32) -> ${typeName} { ${at} ${decode(type, typeName, words)} }`);
    if (access !== 'input') {
      functions.push(
        `fn gl_store${index}(i: u32, value: ${typeName}) { ${at} ${encode(type, words)} }`,
        `fn gl_update${index}(i: u32, old: ${typeName}, value: ${typeName}) { ${at} ${encode(type, words, 'old')} }`,
      );
    }
  }
  if (!usage.quads) return functions;

  const quad = `vec4<${typeName}>`;
  const whole = view.quads ? `${buffer}[${own}.x / 16 + q]` : undefined;
  const indices = [0, 1, 2, 3].map((lane) => `4 * q + ${lane}`);
  const loaded = whole ? `bitcast<${quad}>(${whole})` : `${quad}(${indices.map(item).join(', ')})`;
  functions.push(`fn gl_loadQuad${index}(q: u32) -> ${quad} { return ${loaded}; }`);
  if (access === 'input') return functions;
  const stores = indices.map((at, lane) =>
    reference ? `${item(at)} = value[${lane}];` : `gl_store${index}(${at}, value[${lane}]);`,
  );
  const stored = whole ? `${whole} = bitcast<vec4u>(value);` : stores.join(' ');
  return [...functions, `fn gl_storeQuad${index}(q: u32, value: ${quad}) { ${stored} }`];
}
