import type { Fields } from '../types/composite.ts';
import type { DataType } from '../types/data-type.ts';
import type { Bool } from '../types/scalars.ts';
import { BRAND, brandOf } from '../util/brand.ts';
import { bareWgsl, type Closure, type Fragment, type Passes } from './fragment.ts';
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
  /** How a payload reaches the host, if there is one. Only the floors above know what that is. */
  readonly raising?: unknown;
}

export function signatureKey(types: ErrorTypes): string {
  return Object.entries(types)
    .map(([name, type]) => `${name}:${type?.name}`)
    .join();
}

export function isDeviceFn(value: unknown): value is DeviceFn {
  return brandOf(value) === 'function';
}

/** A device function of a definition that is known to be sound. */
export function makeFn<P extends Fields, R extends Returned, E extends ErrorTypes>(
  {
    name = 'deviceFn',
    params,
    returns,
    errors = {} as E,
    code,
  }: DeviceFnDefinition<P, R, E> & { readonly code: Fragment },
  passes: Passes | undefined,
): DeviceFn<P, R, E> {
  const key = shortKey(
    JSON.stringify([name, signatureKey(params), returns?.name, signatureKey(errors), code.key, !passes]),
  );
  const closure = { key, captures: code.captures, canRaise: code.canRaise || Object.keys(errors).length > 0, passes };
  return { [BRAND]: 'function', name, params, returns: returns as R, errors, code, ...closure };
}

/** `deviceFn` without its checks, and without errors of its own. The function is bare if its code is. */
export function bareFn<const P extends Fields, R extends Returned = undefined>(
  definition: Omit<DeviceFnDefinition<P, R, never>, 'errors'> & { readonly code: Fragment },
): DeviceFn<P, R, Record<never, never>> {
  return makeFn(definition, definition.code.passes);
}

export function raisingFn(name: string, payload: DataType | null, explanation: Explanation): DeviceFn {
  const code = bareWgsl.raw(`raise(${name}${payload ? ', payload' : ''});`);
  const fn = makeFn(
    { name, params: (payload ? { payload } : {}) as Fields, errors: { [name]: payload }, code },
    undefined,
  );
  return { ...fn, key: shortKey(JSON.stringify([fn.key, explanation.problem, explanation.fix])), explanation };
}

/** A device function without arguments that raises `name`. Unlike `raiseFn`, it brings no code for payloads into a bundle. */
export function failFn(name: string, problem: string, fix: string): DeviceFn {
  return raisingFn(name, null, { problem, fix });
}
