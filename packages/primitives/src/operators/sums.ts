import {
  type DataType,
  type F16,
  type F32,
  type Fragment,
  f32,
  type I32,
  type I64,
  type U32,
  type U64,
  type VecType,
  wgsl,
} from '@gridlaunch/launch-core';
import { describe, kindOf, type Site } from '@gridlaunch/launch-core/abi';
import { invalid, unsupported } from '../common/checks.ts';
import type { Number32 } from '../common/types.ts';
import { type Fold, monoid } from './monoid.ts';

export type Summable = Number32 | U64 | I64 | F16 | VecType<Number32>;

/** The types that a sum of `T` can be taken in. */
export type SumType<T> = T extends U32 ? U32 | U64 | I64 : T extends I32 ? I32 | I64 : T extends F16 ? F16 | F32 : T;

const WIDER: Partial<Record<string, readonly string[]>> = { u32: ['u64', 'i64'], i32: ['i64'], f16: ['f32'] };

const VECTORS = /* @__PURE__ */ ['u32', 'i32', 'f32'].flatMap((name) => [2, 3, 4].map((n) => `vec${n}<${name}>`));

export const SUMMABLE = /* @__PURE__ */ ['u32', 'i32', 'f32', 'u64', 'i64', 'f16'].concat(VECTORS);

/** The type of a sum of `type`, given the option `as`. */
export function sumType(site: Site, type: DataType, as: DataType = type): DataType {
  const allowed = [type.name, ...(WIDER[type.name] ?? [])];
  const fix = `Use ${allowed.join(' or ')}.`;
  if (kindOf(as) !== 'type') invalid(site, `as is ${describe(as)}.`, fix);
  if (!allowed.includes(as.name)) unsupported(site, `a sum of ${type.name} cannot be taken as ${as.name}.`, fix);
  return as;
}

/** Adds items of `item` in the type `total`. */
export function sumFold(item: DataType, total: DataType): Fold {
  // Sums in f16 itself would stop growing at 2,048.
  if (item.name === 'f16') return { ...sumFold(f32, f32), lift: wgsl`f32(x)`, finish: wgsl`${total}(value)` };
  if (!total.name.endsWith('64')) return { monoid: monoid(total, wgsl`Value()`, wgsl`a + b`) };
  const wide = monoid(total, wgsl`Value()`, wgsl`a + b`);
  if (item.size === 8) return { monoid: wide };
  return { monoid: wide, lift: item.name === 'i32' ? wgsl`Value(u32(x), u32(x >> 31))` : wgsl`Value(x, 0)` };
}

/** Declares `wideProduct(factors)`, the 64 bits of the product of two u32. */
export function wideProductCode(): Fragment {
  return wgsl`
    fn wideProduct(factors: vec2u) -> vec2u {
      let low = factors & vec2u(0xffff);
      let high = factors >> vec2u(16);
      let first = high.x * low.y + ((low.x * low.y) >> 16);
      let second = low.x * high.y + (first & 0xffff);
      return vec2u(factors.x * factors.y, high.x * high.y + (first >> 16) + (second >> 16));
    }`;
}

/** Adds the products of pairs `{ a, b }` of `item` in the type `total`. A wider type also holds each product in full. */
export function productSumFold(item: DataType, total: DataType): Fold {
  const { monoid: sums } = sumFold(total, total);
  if (total.size === 4) return { monoid: sums, lift: wgsl`x.a * x.b` };
  const multiply = wgsl`
    ${wideProductCode()}
    // Read as unsigned, a negative factor is 2^32 too large.
    fn signedWideProduct(factors: vec2i) -> vec2u {
      let excess = select(vec2u(), vec2u(factors.yx), factors < vec2i());
      return wideProduct(vec2u(factors)) - vec2u(0, excess.x + excess.y);
    }`;
  return {
    monoid: sums,
    lift:
      item.name === 'i32'
        ? wgsl`${multiply} signedWideProduct(vec2(x.a, x.b))`
        : wgsl`${multiply} wideProduct(vec2(x.a, x.b))`,
  };
}
