// Turns an operator into one that starts afresh at marked items, as the by-key and segmented forms need.
import { type DataType, type DeviceFn, deviceFn, type Fragment, struct, u32, wgsl } from '@gridlaunch/launch-core';
import { type Fold, type Monoid, monoid } from './monoid.ts';

export interface Restarting {
  /** Of `{ marks, value }`: the sum of the marks, and the values from the last marked one on. */
  readonly monoid: Monoid;
  /** These are the inner fold's, and deal in the field `value`. */
  readonly identity: DeviceFn;
  readonly lift: DeviceFn;
  readonly finish: DeviceFn;
}

/** `item` and `result` are the types that `fold` takes and gives. */
export function restarting(fold: Fold, item: DataType, result: DataType): Restarting {
  const { type, code } = fold.monoid;
  // As device functions they keep their own meanings of Value and combine.
  const inner = (params: Record<string, DataType>, returns: DataType, expression: Fragment): DeviceFn =>
    deviceFn({ name: 'operator', params, returns, code: wgsl`${code} return ${expression};` });
  const identity = inner({}, type, wgsl`identity()`);
  const restart = wgsl`
    fn restart(a: Value, b: Value) -> Value {
      var both = Value(a.marks + b.marks, b.value);
      if (b.marks == 0) { both.value = ${inner({ a: type, b: type }, type, wgsl`combine(a, b)`)}(a.value, b.value); }
      return both;
    }`;
  return {
    monoid: monoid(
      struct({ marks: u32, value: type }),
      wgsl`Value(0, ${identity}())`,
      wgsl`${restart} restart(a, b)`,
      false,
    ),
    identity,
    lift: inner({ x: item }, type, fold.lift ?? wgsl`x`),
    finish: inner({ value: type }, result, fold.finish ?? wgsl`value`),
  };
}
