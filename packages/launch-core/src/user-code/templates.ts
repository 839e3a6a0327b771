// Where users' code enters. All that is made here carries the passes for it.
import { checkKeys } from '../errors/checks.ts';
import { describe } from '../errors/describe.ts';
import { invalid } from '../errors/error.ts';
import type { Fields } from '../types/composite.ts';
import { checkType, isDataType } from '../types/data-type.ts';
import { brandOf } from '../util/brand.ts';
import {
  type DeviceFn,
  type DeviceFnDefinition,
  type ErrorTypes,
  isDeviceFn,
  makeFn,
  type Returned,
} from '../wgsl/device-fn.ts';
import { type Fragment, type Interpolation, tagWith, type WgslTag } from '../wgsl/fragment.ts';
import { shortKey } from '../wgsl/keys.ts';
import { isCapture } from '../wgsl/slots.ts';
import { defineKernel } from './define-kernel.ts';
import { checkErrorTypes, checkName, checkNamed, toFragment } from './definitions.ts';

function checkInterpolation(value: unknown): void {
  if (brandOf(value) === 'fragment' || isDeviceFn(value) || isDataType(value) || isCapture(value)) return;
  const fix =
    typeof value === 'number'
      ? `Give it a type, as in f32(${value}), to pass it at run time.`
      : 'Interpolate typed values, device data, types, device functions or wgsl fragments. For trusted code in a string, use wgsl.raw.';
  invalid({ name: 'wgsl' }, `a template cannot hold ${describe(value)}.`, fix);
}

function checkedTag(): WgslTag {
  const unchecked = tagWith(defineKernel);
  const tag = (strings: TemplateStringsArray, ...values: readonly Interpolation[]): Fragment => {
    if (!Array.isArray(strings)) {
      invalid({ name: 'wgsl' }, 'it was called as a function.', 'Write wgsl`…`, or use wgsl.raw for a string.');
    }
    for (const value of values) checkInterpolation(value);
    return unchecked(strings, ...values);
  };
  tag.raw = (code: string): Fragment => {
    if (typeof code !== 'string') invalid({ name: 'wgsl.raw' }, `the code is ${describe(code)}.`, 'Pass a string.');
    return unchecked.raw(code);
  };
  return tag;
}

/**
 * WGSL with interpolations.
 *
 * - Typed values, scalars and arrays (read-only) are passed at run time.
 * - A type becomes its WGSL name, and a device function its name, ready to be called.
 * - A fragment is spliced in. One that declares functions or structs goes to module scope, once. One that is an
 *   expression keeps its grouping.
 */
export const wgsl: WgslTag = /* @__PURE__ */ checkedTag();

/**
 * Defines a device function. Call it from other WGSL as `${fn}(x)`. What its code declares is private to it, so it
 * cannot clash with the kernel that it ends up in.
 */
export function deviceFn<
  const P extends Fields,
  R extends Returned = undefined,
  const E extends ErrorTypes = Record<never, never>,
>(definition: DeviceFnDefinition<P, R, E>): DeviceFn<P, R, E> {
  checkKeys({ name: 'deviceFn' }, definition, 'field', ['name', 'params', 'returns', 'errors', 'code']);
  const { name = 'deviceFn', returns } = definition;
  checkName({ name: 'deviceFn' }, name);
  const site = { name };
  const params = checkNamed(site, 'parameter', definition.params, (what, type) => checkType(site, what, type));
  if (returns !== undefined && returns?.name !== 'bool') checkType(site, 'returns', returns);
  const errors = checkErrorTypes(site, definition.errors);
  const code = toFragment(site, definition.code);
  return makeFn({ name, params, returns, errors, code } as typeof definition & { code: Fragment }, defineKernel);
}

/**
 * A device function of any WGSL signature, such as one with arrays. `code` declares it as `fn main`, beside whatever
 * it needs, all of which is private to it. The host does not know the signature, so it serves as no operator. With
 * `threads`, a launch whose workgroups have another size is refused.
 */
export function moduleFn(name: string, code: Fragment, threads?: number): DeviceFn<Record<never, never>, undefined> {
  const fn = deviceFn({ name, params: {}, code });
  return { ...fn, key: shortKey(`module ${threads} ${fn.key}`), isModule: true, threads };
}
