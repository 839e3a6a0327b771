import { brandOf } from '../util/brand.ts';
import { isU32 } from '../util/math.ts';
import { describe } from './describe.ts';
import { type ErrorCode, fail, invalid, type Site } from './error.ts';

export function isRecord(value: unknown): value is Record<string, unknown> {
  return (
    typeof value === 'object' &&
    value !== null &&
    !Array.isArray(value) &&
    !ArrayBuffer.isView(value) &&
    !brandOf(value)
  );
}

/** Requires an object that has only `known` keys. `noun` names one key, as in "option". */
export function checkKeys(
  site: Site,
  value: unknown,
  noun: string,
  known: readonly string[],
  code: ErrorCode = 'invalid-argument',
): void {
  if (!isRecord(value)) {
    fail(site, code, `expected an object of ${noun}s, but got ${describe(value)}.`, `Pass { ${known.join(', ')} }.`);
  }
  for (const key in value) {
    if (known.includes(key)) continue;
    const fix = known.length > 0 ? `The ${noun}s are ${known.join(', ')}.` : 'Leave it out.';
    fail(site, code, `there is no ${noun} named ${describe(key)}.`, fix);
  }
}

/** Requires a length, an index or an offset from 0 to `max`. */
export function checkIndex(site: Site, what: string, value: unknown, max: number): asserts value is number {
  if (!isU32(value) || value > max) {
    invalid(site, `${what} is ${describe(value)}.`, `Use a whole number from 0 to ${max}.`);
  }
}

export function checkFunction(site: Site, what: string, value: unknown): void {
  if (typeof value !== 'function') invalid(site, `${what} is ${describe(value)}.`, 'Pass a function.');
}

/** Whether WGSL can spell `name`, and it is not among the names of generated code. */
export function isIdentifier(name: string): boolean {
  return /^(?!__|_$|gl_)[_\p{XID_Start}]\p{XID_Continue}*$/u.test(name);
}

/** Requires a name that is about to be written into WGSL, so that it can be nothing but a name there. */
export function checkIdentifier(site: Site, what: string, name: string): void {
  if (!isIdentifier(name)) {
    invalid(site, `${describe(name)} cannot name ${what}.`, 'Use a WGSL identifier that does not start with gl_.');
  }
}
