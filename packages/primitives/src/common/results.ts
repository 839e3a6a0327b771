// Where an algorithm's result goes: into the caller's `out`, or into new storage.
import {
  type CountedArray,
  type DataType,
  type DeviceArray,
  type DeviceScalar,
  defineKernel,
  type Fragment,
  output,
  u32,
  wgsl,
} from '@gridlaunch/launch-core';
import { type Call, describe, kindOf, overlapOf } from '@gridlaunch/launch-core/abi';
import { capacityOf, type Input, invalid, isCounted } from './checks.ts';

/** An array of `T` that is counted if the input `I` is. */
export type ResultFor<I, T extends DataType> = I extends CountedArray ? CountedArray<T> : DeviceArray<T>;

/** What may receive such a result. It may be longer than needed. A counted one also receives the count. */
export type OutFor<I, T extends DataType> = I extends CountedArray ? Input<T> : DeviceArray<T>;

export function scalarResult<T extends DataType>(call: Call, type: T, out: unknown): DeviceScalar<T> {
  if (out === undefined) return call.scratch(type, 1).scalarAt(0);
  const scalar = out as DeviceScalar<T>;
  if (kindOf(out) !== 'scalar' || scalar.type.name !== type.name) {
    invalid(call, `out is ${describe(out)}.`, `Pass a DeviceScalar of ${type.name}.`);
  }
  call.checkAlive('out', scalar);
  return scalar;
}

export interface ArrayResult {
  /** For kernels to fill. As long as the input can be. */
  readonly items: DeviceArray;
  /** The items are the input's own. */
  readonly inPlace: boolean;
  /** Call it after the last launch. `count` is WGSL for the number of live items. */
  finish(count: Fragment): Input;
}

/** The result that has one item of `type` for each item of `input`. */
export function arrayResult(
  call: Call,
  what: string,
  input: Input,
  type: DataType,
  out: Input | undefined,
): ArrayResult {
  const length = capacityOf(input);
  let items: DeviceArray;
  if (out === undefined) {
    items = call.scratch(type, length);
  } else {
    if (!(kindOf(out) === 'array' || (isCounted(out) && isCounted(input))) || out.type.name !== type.name) {
      invalid(
        call,
        `${what} is ${describe(out)}.`,
        `Pass a DeviceArray${isCounted(input) ? ' or a CountedArray' : ''} of ${type.name}.`,
      );
    }
    call.checkAlive(what, out);
    if (capacityOf(out) < length) {
      invalid(
        call,
        `${what} has room for ${capacityOf(out)} items, but the result may have ${length}.`,
        'Pass a longer array.',
      );
    }
    items = out.subarray(0, length);
    if (isCounted(out)) checkApart(call, `the count of ${what}`, out.count, { 'its items': items });
  }
  const overlap = overlapOf(items, input);
  if (overlap === 'shifted') {
    invalid(
      call,
      `${what} overlaps part of the input.`,
      'Pass the input itself to work in place, or separate storage.',
    );
  }
  if (isCounted(input)) checkApart(call, what, items, { 'the count of the input': input.count });

  const finish = (count: Fragment): Input => {
    if (!isCounted(input)) return out && capacityOf(out) === length ? out : items;
    // The result keeps its count when the input's changes.
    const target = out && isCounted(out) ? out : items.take(scalarResult(call, u32, undefined));
    const code = wgsl`fn main(t: Thread) { count[0] = ${count}; }`;
    const kernel = defineKernel({ name: 'copyCount', params: { count: output(u32) }, code });
    call.launch(kernel, { items: 1, workgroupSize: 1 }, { count: target.count }, { overwrites: [target.count] });
    return target;
  };
  return { items, inPlace: overlap === 'aligned', finish };
}

type Data = Input | DeviceScalar;

export function checkApart(call: Call, what: string, data: Data, others: Readonly<Record<string, Data>>): void {
  for (const [name, other] of Object.entries(others)) {
    if (overlapOf(data, other) !== 'none') invalid(call, `${what} overlaps ${name}.`, 'Give it separate storage.');
  }
}
