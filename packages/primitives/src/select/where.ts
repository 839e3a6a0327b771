// The option `where`, which leaves rows out of a call without moving the others.
import { bool, type DataType, u32, wgsl } from '@gridlaunch/launch-core';
import { type Call, describe, kindOf } from '@gridlaunch/launch-core/abi';
import { invalid } from '../common/checks.ts';
import { toDeviceFn } from '../common/device-function.ts';
import { INTEGERS, type Integer } from '../common/types.ts';
import { type Input, isInput, readInput } from '../readers/input.ts';
import { mapReader, type Reader } from '../readers/reader.ts';
import type { Predicate } from '../reduce/predicates.ts';
import type { ColumnReaders } from '../results/columns.ts';
import { applied } from '../views/applied.wgsl.ts';
import { testedRows } from './columns.ts';
import { firstPassed } from './tests.wgsl.ts';

/** Says which rows count: those whose flag is not zero, or those whose item `x`, of `T`, passes a test. */
export type Where<T extends DataType = DataType> = Input<Integer> | Predicate<T>;

/** A `u32` for each row, which is zero if the row is left out. A test sees the items of `subject`. */
export function readWhere(
  call: Call,
  what: string,
  where: unknown,
  subject: Reader | ColumnReaders,
): Reader | undefined {
  if (where === undefined) return undefined;
  if (isInput(where)) return mapReader(readInput(call, what, where, INTEGERS), u32, (flag) => wgsl`u32(${flag})`);
  if (typeof where !== 'string' && kindOf(where) !== 'fragment' && kindOf(where) !== 'function')
    invalid(call, `${what} is ${describe(where)}.`, "Pass an array of flags, or a test in WGSL such as 'x > 0'.");
  if ('readers' in subject) return testedRows(call, subject, { test: where });
  return applied(subject, u32, firstPassed(subject.type, [toDeviceFn(call, 'test', where, { x: subject.type }, bool)]));
}
