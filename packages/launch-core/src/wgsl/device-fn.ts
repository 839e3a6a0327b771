import { checkIdentifier, checkKeys, isRecord } from '../errors/checks.ts';
import { describe } from '../errors/describe.ts';
import { invalid, type Site } from '../errors/error.ts';
import type { Fields } from '../types/composite.ts';
import { checkType, type DataType } from '../types/data-type.ts';
import type { Bool } from '../types/scalars.ts';
import { BRAND, brandOf } from '../util/brand.ts';
import { type Closure, type Fragment, toFragment } from './fragment.ts';
import { shortKey } from './keys.ts';

/** The errors that code may `raise`, each with the type of its payload, or `null` for none. */
export type ErrorTypes = Readonly<Record<string, DataType | null>>;

/** What a device function may return. */
export type Returned = DataType | Bool | undefined;

/** What `deviceFn` takes: a function's parameters, its return type and its WGSL code. */
export interface DeviceFnDefinition<P extends Fields, R extends Returned, E extends ErrorTypes> {
  /** Shown in the positions of errors. */
  readonly name?: string;
  readonly params: P;
  readonly returns?: R;
  readonly errors?: E;
  /** The function's statements, or one expression to return. */
  readonly code: string | Fragment;
}

/** A WGSL function with a signature that the host knows: an operator, a predicate or a continuation. */
export interface DeviceFn<P extends Fields = Fields, R extends Returned = Returned, E extends ErrorTypes = ErrorTypes>
  extends Closure {
  readonly [BRAND]: 'function';
  readonly name: string;
  readonly params: P;
  readonly returns: R;
  readonly errors: E;
  /** @internal */
  readonly code: Fragment;
  /** @internal The code is declarations, of which `main` is the function. */
  readonly isModule?: boolean;
  /** @internal */
  readonly explanation?: Explanation;
  /** @internal The only workgroup size in which it works. */
  readonly threads?: number | undefined;
}

/** What the error of a `raise` says, in place of the thread and the payload. */
export interface Explanation {
  readonly problem: string;
  readonly fix: string;
}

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

export function signatureKey(types: ErrorTypes): string {
  return Object.entries(types)
    .map(([name, type]) => `${name}:${type?.name}`)
    .join();
}

export function checkName(site: Site, name: unknown): asserts name is string {
  if (typeof name !== 'string' || !name) invalid(site, `name is ${describe(name)}.`, 'Give a name for errors to show.');
}

export function isDeviceFn(value: unknown): value is DeviceFn {
  return brandOf(value) === 'function';
}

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
  const key = shortKey(JSON.stringify([name, signatureKey(params), returns?.name, signatureKey(errors), code.key]));
  const closure = { key, captures: code.captures, canRaise: code.canRaise || Object.keys(errors).length > 0 };
  return { [BRAND]: 'function', name, params, returns: returns as R, errors, code, ...closure };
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

/**
 * A device function that raises `name` with its argument, if `payload` gives it one. The error states `problem` and
 * `fix`. In `problem`, `{field}` stands for that field of the payload, and `{payload}` for one that is a number.
 */
export function raiseFn(name: string, payload: DataType | null, problem: string, fix: string): DeviceFn {
  const code = `raise(${name}${payload ? ', payload' : ''});`;
  const fn = deviceFn({ name, params: (payload ? { payload } : {}) as Fields, errors: { [name]: payload }, code });
  return { ...fn, key: shortKey(JSON.stringify([fn.key, problem, fix])), explanation: { problem, fix } };
}
