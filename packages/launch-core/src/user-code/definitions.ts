// Checks of what the definitions of kernels and of device functions have in common.
import { checkIdentifier, isRecord } from '../errors/checks.ts';
import { describe } from '../errors/describe.ts';
import { invalid, type Site } from '../errors/error.ts';
import { checkType } from '../types/data-type.ts';
import { brandOf } from '../util/brand.ts';
import type { ErrorTypes } from '../wgsl/device-fn.ts';
import { bareWgsl, type Fragment } from '../wgsl/fragment.ts';

/** Checks an object that maps WGSL names to things, and copies it. */
export function checkNamed<T extends object>(
  site: Site,
  noun: string,
  named: T,
  check: (what: string, value: unknown) => void,
): T {
  if (!isRecord(named))
    invalid(site, `the ${noun}s are ${describe(named)}.`, 'Pass an object that maps names to types.');
  for (const [name, value] of Object.entries(named)) {
    checkIdentifier(site, `the ${noun}`, name);
    check(`${noun} ${name}`, value);
  }
  return { ...named };
}

export function checkErrorTypes<E extends ErrorTypes>(site: Site, errors: E | undefined): E {
  return checkNamed(site, 'error', errors ?? ({} as E), (what, type) => type === null || checkType(site, what, type));
}

export function checkName(site: Site, name: unknown): asserts name is string {
  if (typeof name !== 'string' || !name) invalid(site, `name is ${describe(name)}.`, 'Give a name for errors to show.');
}

/**
 * Makes a fragment of a definition's `code`. It can be a bare one, since the definition itself brings the passes for
 * users' code.
 */
export function toFragment(site: Site, code: unknown): Fragment {
  if (typeof code === 'string') return bareWgsl.raw(code);
  if (brandOf(code) !== 'fragment') invalid(site, `code is ${describe(code)}.`, 'Pass a string or a wgsl`…` template.');
  return code as Fragment;
}
