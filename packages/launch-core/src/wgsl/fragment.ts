import { type DataType, isDataType } from '../types/data-type.ts';
import { BRAND, brandOf } from '../util/brand.ts';
import { Cache } from '../util/cache.ts';
import { type Part, TextKeys } from './keys.ts';
import { type Capture, slotFor } from './slots.ts';

/** What may stand in a `wgsl` template's `${…}`. */
export type Interpolation = Closure | DataType | Capture;

/**
 * The passes for users' code, as the function that defines a kernel with them. Code carries them, so that a
 * program in which no such code can arise is bundled without them.
 */
export type Passes = (definition: never) => unknown;

/** Code together with the run-time values in it: a fragment or a device function. */
export interface Closure {
  readonly [BRAND]: 'fragment' | 'function';
  /** @internal Equal keys mean equal code, whatever the captures hold. */
  readonly key: string;
  /** @internal Each once, in order of first appearance. */
  readonly captures: readonly Capture[];
  /** Whether it declares an error, or holds a device function that does. */
  readonly canRaise: boolean;
  /** @internal Absent if all of it is bare. */
  readonly passes: Passes | undefined;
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

/** The type of `wgsl` and of `bareWgsl`. */
export interface WgslTag {
  (strings: TemplateStringsArray, ...values: readonly Interpolation[]): Fragment;
  /** Makes code of a string. Every different string compiles anew, and none may come from untrusted input. */
  raw(code: string): Fragment;
}

function makeFragment(
  text: TextKeys,
  strings: readonly string[],
  values: readonly Interpolation[],
  own: Passes | undefined,
): Fragment {
  let passes = own;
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
      passes ??= closure.passes;
      parts.push(closure.key);
      for (const capture of closure.captures) addSlot(capture);
    } else if (isDataType(value)) {
      parts.push(value.name);
    } else {
      const { access, type, resource } = slotFor(value as Capture);
      parts.push(access, resource?.wgsl ?? type.name);
      addSlot(value as Capture);
    }
  }
  return { [BRAND]: 'fragment', key: text.keyWith(parts), captures, canRaise, passes, strings, values };
}

/** A tag whose fragments carry `passes`. It checks nothing. */
export function tagWith(passes?: Passes): WgslTag {
  const texts = new WeakMap<object, TextKeys>();
  const raws = new Cache<string, Fragment>(4096, (_, code) => (1 + code.length) / 2048);
  const keysOf = (text: unknown): TextKeys => new TextKeys(JSON.stringify([!passes, text]));
  const tag = (strings: TemplateStringsArray, ...values: readonly Interpolation[]): Fragment => {
    let text = texts.get(strings);
    if (!text) {
      text = keysOf(strings);
      texts.set(strings, text);
    }
    return makeFragment(text, strings, values, passes);
  };
  tag.raw = (code: string): Fragment => raws.obtain(code, () => makeFragment(keysOf(code), [code], [], passes));
  return tag;
}

/**
 * `wgsl`, for code that an algorithm's author has tested, and that needs none of the passes for users' code. In it, a
 * 64-bit number is only a `vec2u`.
 */
export const bareWgsl: WgslTag = /* @__PURE__ */ tagWith();

/**
 * Marks the whole code of a kernel or a device function as one whose author keeps its indices in range, so that they
 * are not clamped. If it stores single items of an array that it also moves by fours, one thread must store all four
 * of a group. The device functions that it calls stay confined, so a caller's code belongs in one.
 */
export function unconfined(code: Fragment): Fragment {
  return { ...code, key: `${code.key}!`, isUnconfined: true };
}
