// The caller's comparisons, and those that apply where the caller gives none.
import {
  type ArrayType,
  type Bool,
  bool,
  type DataType,
  type DeviceFn,
  deviceFn,
  type Fragment,
  type StructType,
  wgsl,
} from '@gridlaunch/launch-core';
import { memberName, type Site } from '@gridlaunch/launch-core/abi';
import { unsupported } from '../common/checks.ts';
import { type Code, toDeviceFn } from '../common/device-function.ts';
import { SCALARS, type Scalar } from '../common/types.ts';
import { asBits, orderCode } from './order.wgsl.ts';

/** A test of the items `a` and `b`. */
export type Comparison<T extends DataType> = Code<T, Bool>;

/** The option of calls that work on runs of equal keys of `T`. */
export interface EqualOption<T extends DataType> {
  /** Says whether the key `b` continues the run of the key before it, `a`. */
  readonly equal?: Comparison<T> | undefined;
}

/**
 * The last arguments of an algorithm whose operator may be left out. It is one list and not a union of two, because
 * the compiler explains a wrong option only by one member of a union.
 */
export type Optionally<Operator, Options> = [operatorOrOptions?: Operator | Options | undefined, options?: Options];

/** The last arguments of an algorithm that needs an order. Only scalars have one of their own. */
export type Ordered<T extends DataType, Options> = [T] extends [Scalar]
  ? Optionally<Comparison<T>, Options>
  : [less: Comparison<T>, options?: Options];

/** `less`, or else the order of `sort`. */
export function lessOf(site: Site, type: DataType, less: unknown): DeviceFn {
  const params = { a: type, b: type };
  if (less !== undefined) return toDeviceFn(site, 'comparison', less, params, bool);
  if (!SCALARS.includes(type.name))
    unsupported(site, `items of ${type.name} have no order of their own.`, 'Pass a comparison of a and b.');
  const [a, b] = [asBits(type, wgsl`a`), asBits(type, wgsl`b`)];
  const code = wgsl`${orderCode(type)} return !isNan(${a}) & (isNan(${b}) | isBelow(orderOf(${a}), orderOf(${b})));`;
  return deviceFn({ name: 'less', params, returns: bool, code });
}

function equalityTests(type: DataType, path: string): string[] {
  if (type.kind === 'struct') {
    return Object.entries((type as StructType).fields).flatMap(([name, field]) =>
      equalityTests(field, `${path}.${memberName(name)}`),
    );
  }
  if (type.kind === 'array') {
    const { element, length } = type as ArrayType;
    return Array.from({ length }, (_, index) => equalityTests(element, `${path}[${index}]`)).flat();
  }
  if (type.name === 'f64') return [`f64Equal(a${path}, b${path})`];
  return type.leaves.map((leaf) => {
    const [a, b] = [`a${path}${leaf.path}`, `b${path}${leaf.path}`];
    if (leaf.name === 'f16') return `sameFloat(f16ToBits(${a}) << 16, f16ToBits(${b}) << 16, 0x7c000000)`;
    return leaf.name === 'f32' ? `sameFloat(bitcast<u32>(${a}), bitcast<u32>(${b}), 0x7f800000)` : `(${a} == ${b})`;
  });
}

function sameFloatCode(): Fragment {
  return wgsl`
    fn sameFloat(a: u32, b: u32, infinity: u32) -> bool {
      return ((a == b) & ((a & 0x7fffffff) <= infinity)) | (((a | b) & 0x7fffffff) == 0);
    }`;
}

/** `equal`, or else equality of every part, with floats as IEEE has them: −0 is +0, and NaN equals nothing. */
export function equalOf(site: Site, type: DataType, equal?: unknown): DeviceFn {
  const params = { a: type, b: type };
  if (equal !== undefined) return toDeviceFn(site, 'comparison', equal, params, bool);
  const code = wgsl`${sameFloatCode()} return ${wgsl.raw(equalityTests(type, '').join(' & '))};`;
  return deviceFn({ name: 'equal', params, returns: bool, code });
}
