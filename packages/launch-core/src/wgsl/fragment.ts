import { describe } from '../errors/describe.ts';
import { invalid, type Site } from '../errors/error.ts';
import { type DataType, isDataType } from '../types/data-type.ts';
import { BRAND, brandOf } from '../util/brand.ts';
import { Cache } from '../util/cache.ts';
import { type Part, TextKeys } from './keys.ts';
import { type Capture, isCapture, slotFor } from './slots.ts';

/** What may stand in a `wgsl` template's `${…}`. */
export type Interpolation = Closure | DataType | Capture;

/** Code together with the run-time values in it: a fragment or a device function. */
export interface Closure {
  readonly [BRAND]: 'fragment' | 'function';
  /** @internal Equal keys mean equal code, whatever the captures hold. */
  readonly key: string;
  /** @internal Each once, in order of first appearance. */
  readonly captures: readonly Capture[];
  /** Whether it declares an error, or holds a device function that does. */
  readonly canRaise: boolean;
}

/** WGSL made by the `wgsl` template: declarations, statements or an expression. */
export interface Fragment extends Closure {
  readonly [BRAND]: 'fragment';
  /** @internal */
  readonly strings: readonly string[];
  /** @internal */
  readonly values: readonly Interpolation[];
  /** @internal */
  readonly isUnconfined?: boolean;
}

const templates = new WeakMap<object, TextKeys>();
const raws = new Cache<string, Fragment>(4096, (_, code) => (1 + code.length) / 2048);

function refuse(value: unknown): never {
  const fix =
    typeof value === 'number'
      ? `Give it a type, as in f32(${value}), to pass it at run time.`
      : 'Interpolate typed values, device data, types, device functions or wgsl fragments. For trusted code in a string, use wgsl.raw.';
  return invalid({ name: 'wgsl' }, `a template cannot hold ${describe(value)}.`, fix);
}

function makeFragment(text: TextKeys, strings: readonly string[], values: readonly Interpolation[]): Fragment {
  const captures: Capture[] = [];
  const parts: Part[] = [];
  const addSlot = (capture: Capture): void => {
    const slot = captures.indexOf(capture);
    parts.push(slot < 0 ? captures.push(capture) - 1 : slot);
  };
  let canRaise = false;
  for (const value of values) {
    const brand = brandOf(value);
    if (brand === 'fragment' || brand === 'function') {
      const closure = value as Closure;
      canRaise ||= closure.canRaise;
      parts.push(closure.key);
      for (const capture of closure.captures) addSlot(capture);
    } else if (isDataType(value)) {
      parts.push(value.name);
    } else {
      if (!isCapture(value)) refuse(value);
      const { access, type, resource } = slotFor(value);
      parts.push(access, resource?.wgsl ?? type.name);
      addSlot(value);
    }
  }
  return { [BRAND]: 'fragment', key: text.keyWith(parts), captures, canRaise, strings, values };
}

/**
 * WGSL with interpolations.
 *
 * - Typed values, scalars and arrays (read-only) are passed at run time.
 * - A type becomes its WGSL name, and a device function its name, ready to be called.
 * - A fragment is spliced in. One that declares functions or structs goes to module scope, once. One that is an
 *   expression keeps its grouping.
 */
export function wgsl(strings: TemplateStringsArray, ...values: readonly Interpolation[]): Fragment {
  if (!Array.isArray(strings)) {
    invalid({ name: 'wgsl' }, 'it was called as a function.', 'Write wgsl`…`, or use wgsl.raw for a string.');
  }
  let text = templates.get(strings);
  if (!text) {
    text = new TextKeys(JSON.stringify(strings));
    templates.set(strings, text);
  }
  return makeFragment(text, strings, values);
}

/** Makes code of a string. Every different string compiles anew, and none may come from untrusted input. */
wgsl.raw = (code: string): Fragment => {
  if (typeof code !== 'string') invalid({ name: 'wgsl.raw' }, `the code is ${describe(code)}.`, 'Pass a string.');
  return raws.obtain(code, () => makeFragment(new TextKeys(`raw:${code}`), [code], []));
};

/**
 * Marks the whole code of a kernel or a device function as one whose author keeps its indices in range, so that they
 * are not clamped. If it stores single items of an array that it also moves by fours, one thread must store all four
 * of a group. The device functions that it calls stay confined, so a caller's code belongs in one.
 */
export function unconfined(code: Fragment): Fragment {
  return { ...code, key: `${code.key}!`, isUnconfined: true };
}

export function toFragment(site: Site, code: unknown): Fragment {
  if (typeof code === 'string') return wgsl.raw(code);
  if (brandOf(code) !== 'fragment') invalid(site, `code is ${describe(code)}.`, 'Pass a string or a wgsl`…` template.');
  return code as Fragment;
}
