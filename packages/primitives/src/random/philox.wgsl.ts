// Philox 4×32-10, from Salmon, Moraes, Dror and Shaw, "Parallel random numbers: as easy as 1, 2, 3" (SC 2011). It is a
// keyed bijection of a 128-bit counter, so any thread can compute any number of a sequence, and there is no state.
import {
  type DeviceFn,
  deviceFn,
  type Fragment,
  type U32,
  u32,
  type VecType,
  vec,
  wgsl,
} from '@gridlaunch/launch-core';

/** Declares `highWord(a, b)`, the upper half of a 64-bit product, for which WGSL has no instruction. */
export function highWordCode(): Fragment {
  return wgsl`
    fn highWord(a: u32, b: u32) -> u32 {
      let lower = (a >> 16) * (b & 0xffff) + (((a & 0xffff) * (b & 0xffff)) >> 16);
      let upper = (a & 0xffff) * (b >> 16) + (lower & 0xffff);
      return (a >> 16) * (b >> 16) + (lower >> 16) + (upper >> 16);
    }`;
}

/** The type of `philox`. */
export type Philox = DeviceFn<{ counter: VecType<U32, 4>; key: VecType<U32, 2> }, VecType<U32, 4>>;

function definePhilox(): Philox {
  // The rounds are written out, so that compilers merge the calls that ask for the words of one block.
  const code = wgsl`
    ${wgsl`
      const KEY_STEP = vec2u(0x9e3779b9, 0xbb67ae85);

      // The high word of a * b, for a b whose halves add up to less than 2^16, so that the two middle products fit in one
      // word. The product of the low halves is left out. The caller knows the low word, and makes up for it with the bias.
      fn highProduct(a: u32, b: u32, bias: u32) -> u32 {
        let middle = a * (b >> 16) + (a >> 16) * ((b & 0xffff) - (b & 0xffff0000)) + bias;
        return (a >> 16) * (b >> 16) + (middle >> 16);
      }

      // Each bias takes the low word away, and rounds up. The halves of the second multiplier are too large, so its
      // product comes from that of its negation.
      fn scramble(x: vec4u, key: vec2u) -> vec4u {
        let low = vec2(x.x * 0xd2511f53, x.z * 0xcd9e8d57);
        let high = vec2(
          highProduct(x.x, 0xd2511f53, ~low.x >> 16),
          x.z - highProduct(x.z, 0x326172a9, (low.y >> 16) + 0xffff));
        return vec4(high.y ^ x.y ^ key.x, low.y, high.x ^ x.w ^ key.y, low.x);
      }`}
    var block = counter;
    var roundKey = key;
    ${wgsl.raw('block = scramble(block, roundKey); roundKey += KEY_STEP; '.repeat(10))}
    return block;`;
  return deviceFn({ name: 'philox', params: { counter: vec(u32, 4), key: vec(u32, 2) }, returns: vec(u32, 4), code });
}

/**
 * A device function `(counter: vec4u, key: vec2u) -> vec4u`: four random words for each counter and key. It is not fit
 * for secrets.
 *
 * @example
 * wgsl`let words = ${philox}(vec4(t.index, frame, 0, 0), vec2(seed, 0));`;
 */
export const philox: Philox = /* @__PURE__ */ definePhilox();
