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
    ${highWordCode()}
    ${wgsl`
      const KEY_STEP = vec2u(0x9e3779b9, 0xbb67ae85);
      fn scramble(x: vec4u, key: vec2u) -> vec4u {
        return vec4(
          highWord(x.z, 0xcd9e8d57) ^ x.y ^ key.x, x.z * 0xcd9e8d57,
          highWord(x.x, 0xd2511f53) ^ x.w ^ key.y, x.x * 0xd2511f53);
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
