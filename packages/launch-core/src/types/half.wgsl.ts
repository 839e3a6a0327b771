// The functions that move a half to and from its 16 bits.

const HALVES_AS_BITS = /* wgsl */ `
fn f16FromBits(bits: u32) -> f16 { return bitcast<vec2h>(bits).x; }
fn f16ToBits(half: f16) -> u32 { return bitcast<u32>(vec2h(half, 0)); }`;

// pack2x16float need not keep NaN, infinities or subnormals. So without a bitcast, halves go by way of the bits of an
// f32, in which each is a normal number, a zero or not finite. Only the payload of a NaN may be lost.
const HALVES_BY_FLOATS = /* wgsl */ `
fn f16FromBits(bits: u32) -> f16 {
  let size = bits & 0x7fff;
  let normal = (size << 13) + select(0x38000000u, 0x70000000u, size >= 0x7c00);
  let subnormal = bitcast<u32>(f32(size) * 0x1p-24f);
  return f16(bitcast<f32>(select(normal, subnormal, size < 0x400) | ((bits & 0x8000) << 16)));
}
fn f16ToBits(half: f16) -> u32 {
  let bits = bitcast<u32>(f32(half));
  let size = bits & 0x7fffffff;
  let normal = (size - select(0x38000000u, 0x70000000u, size >= 0x7f800000)) >> 13;
  let subnormal = ((size & 0x7fffff) | 0x800000) >> min(126 - (size >> 23), 31);
  return select(normal, subnormal, size < 0x38800000) | ((bits >> 16) & 0x8000);
}`;

/** Firefox and Deno compile WGSL with naga, which has no bitcast between halves and words. */
export function halvesCode(): string {
  return /Firefox\/|Deno\//.test(globalThis.navigator?.userAgent) ? HALVES_BY_FLOATS : HALVES_AS_BITS;
}

/** What bare code gets of them. Making the type `f16` fills it in, so a bundle without that type lacks them. */
export const bareHalves = { code: '' };
