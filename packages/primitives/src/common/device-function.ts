import {
  type Bool,
  type DataType,
  type DeviceFn,
  deviceFn,
  type Fragment,
  type U32,
  u32,
} from '@gridlaunch/launch-core';
import { describe, kindOf, type Site, textOf } from '@gridlaunch/launch-core/abi';
import { invalid } from './checks.ts';

/** WGSL over the named parameters, as an expression or as statements; or a device function of that signature. */
export type Code<T extends DataType, R extends DataType | Bool> =
  string | Fragment | DeviceFn<Readonly<Record<string, T>>, R>;

/** WGSL over the item `x` and its `index`; or a device function of the item, or of both. */
export type ItemCode<T extends DataType, R extends DataType | undefined> =
  string | Fragment | DeviceFn<Readonly<Record<string, T>>, R> | DeviceFn<{ readonly x: T; readonly index: U32 }, R>;

function signature(params: Readonly<Record<string, DataType>>, returns: DataType | Bool | undefined): string {
  return `(${Object.values(params)
    .map(({ name }) => name)
    .join(', ')}) -> ${returns?.name ?? 'nothing'}`;
}

export function toDeviceFn(
  site: Site,
  name: string,
  code: unknown,
  params: Readonly<Record<string, DataType>>,
  returns: DataType | Bool | undefined,
): DeviceFn {
  if (typeof code === 'string' || kindOf(code) === 'fragment')
    return deviceFn({ name, params, returns, code: code as Fragment });
  if (kindOf(code) !== 'function') {
    const fix = `It runs on the device: pass a wgsl\`…\` expression of ${Object.keys(params).join(' and ')}, or a deviceFn.`;
    invalid(site, `the ${name} is ${describe(code)}.`, fix);
  }
  const fn = code as DeviceFn;
  const [given, wanted] = [signature(fn.params, fn.returns), signature(params, returns)];
  if (given !== wanted) invalid(site, `the ${name} has the signature ${given}.`, `Pass a deviceFn of ${wanted}.`);
  return fn;
}

/**
 * Makes a device function of the item `x`, which may also take its `index`. Code gets `index` only if it uses that name
 * and does not declare it itself.
 */
export function toItemFn(site: Site, code: unknown, x: DataType, returns: DataType | undefined): DeviceFn {
  const text = typeof code === 'string' ? code : kindOf(code) === 'fragment' ? textOf(code as Fragment) : '';
  const takesIndex =
    kindOf(code) === 'function'
      ? Object.keys((code as DeviceFn).params).length === 2
      : /(?<![.\w])index\b/.test(text) && !/\b(let|var|const)\s+index\b/.test(text);
  return toDeviceFn(site, 'function', code, takesIndex ? { x, index: u32 } : { x }, returns);
}
