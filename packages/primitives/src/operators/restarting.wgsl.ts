// Turns a fold into one that starts afresh at marked items, as the by-key and segmented forms need.
import { type DataType, struct, u32, wgsl } from '@gridlaunch/launch-core';
import { type EnclosedFold, enclose, enclosed } from './compose.ts';
import { monoid, type TypedFold } from './monoid.ts';
import { type SteppedFold, stepTest } from './steps.wgsl.ts';

/**
 * Its items and its values are `{ marks, value }`. A value holds the sum of the marks, and the total of the items from
 * the last marked one on.
 */
export interface RestartingFold extends SteppedFold {
  /** These functions deal in the field `value`. */
  readonly inner: EnclosedFold;
}

/** `item` is the type of the caller's items, as a kernel loads them. */
export function restarting(fold: TypedFold, item: DataType): RestartingFold {
  const { type, residue } = fold.monoid;
  const inner = enclosed(fold, item);
  const pair = { a: type, b: type };
  const restart = wgsl`
    fn restart(a: Value, b: Value) -> Value {
      var both = Value(a.marks + b.marks, b.value);
      if (b.marks == 0) { both.value = ${inner.combine}(a.value, b.value); }
      return both;
    }`;
  // Gives the part of the earlier value `a` that carries on into `b`: none if `b` has a mark, and otherwise all.
  const continued = wgsl`
    fn continued(a: Value, b: Value) -> ${type} {
      if (b.marks > 0) { return ${inner.identity}(); }
      return a.value;
    }
    `;
  const earlier = wgsl`${continued} continued(a, b)`;
  const { overflow } = fold;
  const Marked = struct({ marks: u32, value: type });
  return {
    monoid: {
      ...monoid(Marked, wgsl`Value(0, ${inner.identity}())`, wgsl`${restart} restart(a, b)`, false),
      residue: residue && wgsl`Value(0, ${enclose(fold, pair, type, wgsl`return ${residue};`)}(${earlier}, b.value))`,
    },
    lift: wgsl`Value(x.marks, ${inner.lift}(x.value, index))`,
    finish: wgsl`${inner.finish}(value.value)`,
    overflow,
    overflowsStep: overflow?.byStep
      ? stepTest(fold, wgsl`${continued} continued(before, b)`, wgsl`b.value`)
      : undefined,
    verify: fold.verify,
    inner,
  };
}
