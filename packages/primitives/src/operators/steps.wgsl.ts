// Tests the steps of an integer sum, for kernels that take every step and so can keep narrow values.
import { bool, type Fragment } from '@gridlaunch/launch-core';
import { wgsl } from '../common/bare.ts';
import type { Declares } from '../common/declares.ts';
import { enclose } from './compose.ts';
import { type Fold, started, type TypedFold } from './monoid.ts';
import { isSigned } from './words.wgsl.ts';

/** An expression that is true if the result after the value `b` overflows, given the total `before` it. */
export function stepTest(fold: TypedFold, before: Fragment, b: Fragment): Fragment {
  const { type, monoid } = fold;
  const signsClash = wgsl`(a ^ sum) & (b ^ sum)`;
  const ofWords = isSigned(type) ? wgsl`any(${signsClash} < Value())` : wgsl`any(sum < a)`;
  const ofLongs = isSigned(type) ? wgsl`i32(${signsClash}.y) < 0` : wgsl`u64Less(sum, a)`;
  const statements = wgsl`
    let a = ${started(fold, wgsl`before`)};
    let sum = combine(a, b);
    return ${type.kind === 'scalar' && type.size === 8 ? ofLongs : ofWords};`;
  return wgsl`${enclose(fold, { before: monoid.type, b: monoid.type }, bool, statements)}(${before}, ${b})`;
}

/** A fold whose values wrap those of a sum brings its own test, as an expression of the values `before` and `b`. */
export interface SteppedFold extends Fold {
  readonly overflowsStep?: Fragment | undefined;
}

export type StepCheckCode = Declares<'overflowsStep' | 'raiseOverflow'>;

/** `overflowsStep(before, b)` is false, and `raiseOverflow()` does nothing, unless the fold is tested by its steps. */
export function stepCheckCode(fold: SteppedFold): StepCheckCode {
  const { monoid, overflow } = fold;
  const test = overflow?.byStep && (fold.overflowsStep ?? stepTest(fold as TypedFold, wgsl`before`, wgsl`b`));
  return wgsl`
    ${monoid.code}
    fn overflowsStep(before: Value, b: Value) -> bool { return ${test || wgsl`false`}; }
    fn raiseOverflow() { ${test ? wgsl`${overflow.raise}();` : wgsl``} }` as StepCheckCode;
}
