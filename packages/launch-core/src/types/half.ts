// The type f16, with IEEE binary16 conversion. Node 20 and many browsers lack DataView's own.
import { CONVERTED_ITEMS } from './converted-items.ts';
import { bareHalves, halvesCode } from './half.wgsl.ts';
import { type F16, floatProblem, scalar } from './scalars.ts';

function halfToNumber(bits: number): number {
  const exponent = (bits >> 10) & 31;
  const fraction = bits & 1023;
  const sign = bits & 0x8000 ? -1 : 1;
  if (exponent === 31) return fraction ? Number.NaN : sign * Number.POSITIVE_INFINITY;
  return sign * (exponent ? 1024 + fraction : 2 * fraction) * 2 ** (exponent - 25);
}

/** Rounds to the nearest half, ties to even. */
function numberToHalf(value: number): number {
  if (Number.isNaN(value)) return 0x7e00;
  const sign = value < 0 || Object.is(value, -0) ? 0x8000 : 0;
  const magnitude = Math.abs(value);
  if (magnitude >= 65520) return sign | 0x7c00;
  const exponent = Math.max(Math.floor(Math.log2(magnitude)), -14);
  const scaled = magnitude * 2 ** (10 - exponent);
  const rounded = scaled % 2 === 0.5 ? Math.floor(scaled) : Math.round(scaled);
  // The leading 1 of the significand carries into the exponent field.
  return sign | (((exponent + 14) << 10) + rounded);
}

function makeHalf(): F16 {
  bareHalves.code = halvesCode();
  return scalar('f16', Float32Array, {
    problem: floatProblem('f16', 65_520),
    write: (view, at, value) => view.setUint16(at, numberToHalf(value), true),
    read: (view, at) => halfToNumber(view.getUint16(at, true)),
    items: CONVERTED_ITEMS,
  });
}

/** A 16-bit float. Kernels that use it need the `shader-f16` feature. Arrays of it read back as `Float32Array`. */
export const f16: F16 = /* @__PURE__ */ makeHalf();
