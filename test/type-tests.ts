import { beforeAll, expect, test } from 'vitest';
import { compileStatements } from './compile.ts';

/** Makes a test of each statement. `refused` pairs a statement with what the compiler must say about it. */
export function registerTypeTests(preamble, accepted, refused, options = {}) {
  let messages = new Map();
  beforeAll(() => {
    messages = compileStatements(preamble, [...accepted, ...refused.map(([statement]) => statement)], options);
  });
  test.each(accepted)('compiles: %s', (statement) => expect(messages.get(statement)).toBe(''));
  test.each(refused)('does not compile: %s', (statement, pattern) => expect(messages.get(statement)).toMatch(pattern));
}
