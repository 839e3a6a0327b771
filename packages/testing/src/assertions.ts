// Assertions that need no test framework, since cases also run in the harness.
import { hostAssertionsEnabled } from '@gridlaunch/debug-levels';
import { type ErrorCode, GridlaunchError } from '@gridlaunch/launch-core';

function show(value: unknown): string {
  if (typeof value !== 'object' || value === null) return Object.is(value, -0) ? '-0' : String(value);
  return value instanceof Error ? String(value) : `${value.constructor?.name} ${Object.keys(value).slice(0, 8)}`;
}

function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || ArrayBuffer.isView(value);
}

function difference(actual: unknown, expected: unknown): string | undefined {
  if (Object.is(actual, expected)) return undefined;
  if (isList(actual) && isList(expected)) {
    if (!Array.isArray(expected) && actual.constructor !== expected.constructor) {
      return ` is a ${actual.constructor.name}, not a ${expected.constructor.name}`;
    }
    if (actual.length !== expected.length) return ` has ${actual.length} items, not ${expected.length}`;
    for (let index = 0; index < actual.length; index++) {
      // Lists have millions of items, and nearly all are equal numbers other than zero, whose sign would matter.
      if (actual[index] === expected[index] && actual[index] !== 0) continue;
      const found = difference(actual[index], expected[index]);
      if (found) return `[${index}]${found}`;
    }
    return undefined;
  }
  if (actual?.constructor !== Object || expected?.constructor !== Object)
    return ` is ${show(actual)}, not ${show(expected)}`;
  for (const key of new Set([...Object.keys(actual), ...Object.keys(expected)])) {
    const found = difference((actual as Record<string, unknown>)[key], (expected as Record<string, unknown>)[key]);
    if (found) return `.${key}${found}`;
  }
  return undefined;
}

/** Compares lists and plain objects deeply, and all else by `Object.is`. A plain list matches any typed array. */
export function equal(actual: unknown, expected: unknown, what = 'the result'): void {
  const found = difference(actual, expected);
  if (found) throw new Error(`${what}${found}`);
}

export function ensure(condition: unknown, what: string): asserts condition {
  if (!condition) throw new Error(`expected that ${what}`);
}

export function near(actual: number, expected: number, tolerance: number, what = 'the result'): void {
  if (!(Math.abs(actual - expected) <= tolerance))
    throw new Error(`${what} is ${actual}, not within ${tolerance} of ${expected}`);
}

function checkError(error: unknown, code: ErrorCode, pattern: RegExp | undefined): GridlaunchError {
  if (!(error instanceof GridlaunchError) || error.code !== code) {
    throw new Error(`expected ${code}, but got ${(error as GridlaunchError)?.code}: ${error}`, { cause: error });
  }
  if (pattern && !pattern.test(error.message))
    throw new Error(`expected a message like ${pattern}, but got: ${error.message}`);
  return error;
}

/** Requires `call` to throw at once. */
export function throws(call: () => unknown, code: ErrorCode, pattern?: RegExp): GridlaunchError {
  try {
    call();
  } catch (error) {
    return checkError(error, code, pattern);
  }
  throw new Error(`expected ${code} from ${call}, but nothing was thrown`);
}

export async function rejects(
  result: PromiseLike<unknown>,
  code: ErrorCode,
  pattern?: RegExp,
): Promise<GridlaunchError> {
  try {
    await result;
  } catch (error) {
    return checkError(error, code, pattern);
  }
  throw new Error(`expected a rejection with ${code}, but it succeeded`);
}

/** For input that breaks a precondition: it gives `expected`, unless the debug level checks it, and must then fail. */
export async function equalUnlessChecked(
  result: PromiseLike<unknown>,
  expected: unknown,
  what?: string,
): Promise<void> {
  if (hostAssertionsEnabled) await rejects(result, 'assertion-failed');
  else equal(await result, expected, what);
}
