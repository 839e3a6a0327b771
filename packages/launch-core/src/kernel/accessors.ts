// The generated functions through which a kernel reaches its parameters.

import type { DataType } from '../types/data-type.ts';
import type { Around, ParamAccess } from '../wgsl/emit.ts';
import type { Slot } from '../wgsl/slots.ts';
import type { TypeNames } from '../wgsl/type-names.ts';
import type { ArrayView, BindingPlan } from './bindings.ts';
import type { KernelCode } from './kernel-code.ts';
import { isShifted } from './param-layout.ts';
import { decode, encode, wordsOf } from './words.ts';

const PARAMS = /* @__PURE__ */ wordsOf('gl_params', 'vec4u');
export const LANES = [0, 1, 2, 3];

/** An expression for the capacity of the array whose words in the uniform block start at `word`. */
export function capacityOf(word: number): string {
  return `gl_params[${word / 4}].z`;
}

/** Writes each function when the code first needs it. */
export class Accessors implements ParamAccess {
  readonly #functions = new Map<string, string>();
  readonly #typeNumbers = new Map<string, number>();

  constructor(
    readonly code: KernelCode,
    readonly plan: BindingPlan,
    readonly types: TypeNames,
  ) {}

  functions(): string {
    return Array.from(this.#functions, ([name, text]) => `fn ${name}${text}`).join('\n');
  }

  protected define(name: string, signatureAndBody: () => string): string {
    if (!this.#functions.has(name)) this.#functions.set(name, signatureAndBody());
    return name;
  }

  /**
   * Gathers what is known of a parameter. `words` is WGSL for the vector of an array's offset, count, capacity and
   * stride.
   */
  protected about(param: number): Slot & { word: number; words: string; view: ArrayView } {
    const word = this.code.offsets[param] as number;
    const view = this.plan.views[param] as ArrayView;
    return { ...(this.code.program.slots[param] as Slot), word, words: `gl_params[${word / 4}]`, view };
  }

  capacity(param: number): string {
    return capacityOf(this.about(param).word);
  }

  count(param: number): string {
    const { words } = this.about(param);
    return `${this.define(`gl_count${param}`, () => `() -> u32 { return min(${words}.y, ${words}.z); }`)}()`;
  }

  value(param: number): string {
    const { type } = this.about(param);
    const keyword = isShifted(type) ? 'let' : 'const';
    return `${this.define(`gl_value${param}`, () => this.valueLoader(param, type, '', `${keyword} at = `))}()`;
  }

  /** A function that loads a part of a value. `start` begins the statement that finds the part from the value's first byte. */
  protected valueLoader(param: number, part: DataType, parameters: string, start: string): string {
    const { type, word } = this.about(param);
    const name = this.types.of(part);
    const first = isShifted(type) ? `${4 * word + 4} + ${PARAMS.load(`${word}`)}` : `${4 * word}u`;
    return `(${parameters}) -> ${name} { ${start}${first}; ${decode(part, name, PARAMS)} }`;
  }

  reference(param: number): Around | undefined {
    const { view, words } = this.about(param);
    if (!view?.direct) return undefined;
    return [`gl_buffer${view.binding}[${words}.x + ${view.dense ? '' : `${words}.w * `}`, ']'];
  }

  position(param: number): Around {
    const { view, words, type } = this.about(param);
    return [`${words}.x + ${view.dense ? type.stride : `${words}.w`} * `, ''];
  }

  mover(param: number, kind: 'load' | 'store', type: DataType): string {
    if (!this.#typeNumbers.has(type.name)) this.#typeNumbers.set(type.name, this.#typeNumbers.size);
    return this.define(`gl_${kind}${param}_${this.#typeNumbers.get(type.name)}`, () =>
      this.moverCode(param, kind, type),
    );
  }

  protected moverCode(param: number, kind: 'load' | 'store', type: DataType): string {
    const { binding } = this.about(param).view;
    const name = this.types.of(type);
    const words = wordsOf(`gl_buffer${binding}`, this.plan.bindings[binding]?.element as string);
    if (kind === 'load') return `(at: u32) -> ${name} { ${decode(type, name, words)} }`;
    return `(at: u32, value: ${name}) { ${encode(type, words)} }`;
  }

  /** An expression for a whole item, at an index that is in range. */
  protected load(param: number, index: string): string {
    const reference = this.reference(param);
    const at = (reference ?? this.position(param)).join(`(${index})`);
    return reference ? at : `${this.mover(param, 'load', this.about(param).type)}(${at})`;
  }

  /** A statement that stores a whole item, at an index that is in range. */
  store(param: number, index: string, item: string): string {
    const reference = this.reference(param);
    const at = (reference ?? this.position(param)).join(`(${index})`);
    return reference ? `${at} = ${item};` : `${this.mover(param, 'store', this.about(param).type)}(${at}, ${item});`;
  }

  /** Defines `load4` or `store4` for an array. It checks no bounds, since bare code keeps its own indices in range. */
  quadMover(param: number, kind: 'load4' | 'store4', _isConfined: boolean): string {
    return this.define(`gl_${kind}At${param}`, () => {
      const { view, words, type } = this.about(param);
      const quad = `vec4<${type.wgsl}>`;
      const whole = view.quads && `gl_buffer${view.binding}[${words}.x / 16 + q]`;
      if (kind === 'load4') {
        const items = whole
          ? `bitcast<${quad}>(${whole})`
          : `${quad}(${LANES.map((lane) => this.load(param, `4 * q + ${lane}`))})`;
        return `(q: u32) -> ${quad} { return ${items}; }`;
      }
      const stores = whole
        ? [`${whole} = bitcast<vec4u>(value);`]
        : LANES.map((lane) => this.store(param, `4 * q + ${lane}`, `value[${lane}]`));
      return `(q: u32, value: ${quad}) { ${stores.join(' ')} }`;
    });
  }
}
