// Turns Philox's words into floats. WGSL lets GPUs round `log`, `cos` and even a sum differently, so everything here is
// fixed-point arithmetic on integers, and the one conversion to a float is exact.
import { type DeviceFn, deviceFn, f32, u32, wgsl } from '@gridlaunch/launch-core';
import { highWordCode } from './philox.wgsl.ts';

/** After this many factors, what is left is so near to 1 that its logarithm is its distance from 1, to within 2^−31. */
const FACTORS = 15;

function factorStatements(): string {
  const statement = (shift: number): string =>
    `rest = scaleUp(rest, ${shift}, ${Math.round(Math.log1p(2 ** -shift) * 2 ** 32)});`;
  return Array.from({ length: FACTORS }, (_, index) => statement(index + 1)).join(' ');
}

/** Horner's rule for the Taylor series of cos(πx / 2), in units of 2^−31. Its terms alternate, and fall. */
function cosineStatements(): string {
  const terms = [2 ** 31];
  for (let power = 2; power <= 14; power += 2) {
    terms.unshift(((terms[0] as number) * Math.PI * Math.PI) / (4 * power * (power - 1)));
  }
  return terms.map((term) => `sum = ${Math.round(term)} - min(highWord(sum, square), ${Math.round(term)});`).join(' ');
}

/**
 * Box and Muller's transform: sqrt(−2 ln u) cos(2πv), for the words u and v as fractions of 2^32. The last bit of u is
 * set, so that it has a logarithm.
 */
export function normalFn(): DeviceFn {
  const helpers = wgsl`
    ${highWordCode()}

    // Multiplies the fraction x by 1 + 2^−shift if it then stays below 1, and adds that factor's logarithm to y.
    fn scaleUp(rest: vec2u, shift: u32, logarithm: u32) -> vec2u {
      let scaled = rest.x + (rest.x >> shift);
      return select(rest, vec2(scaled, rest.y + logarithm), scaled > rest.x);
    }

    // −ln(word / 2^32), in units of 2^−27.
    fn minusLog(word: u32) -> u32 {
      let zeros = countLeadingZeros(word);
      var rest = vec2(word << zeros, 0);
      ${wgsl.raw(factorStatements())}
      return highWord(zeros << 27, 0xb17217f8) + ((rest.y - rest.x) >> 5);
    }

    // The whole part of 256 sqrt(x). The float is only an estimate, which the exact remainder corrects.
    fn root(x: u32) -> u32 {
      var whole = i32(256 * sqrt(f32(x)));
      var remainder = bitcast<i32>((x << 16) - u32(whole) * u32(whole));
      while (remainder < 0) { whole--; remainder += 2 * whole + 1; }
      while (remainder > 2 * whole) { remainder -= 2 * whole + 1; whole++; }
      return u32(whole);
    }

    // cos(πx / 2) in units of 2^−31, for x in units of 2^−32.
    fn cosine(x: u32) -> u32 {
      let square = highWord(x, x);
      var sum = 0u;
      ${wgsl.raw(cosineStatements())}
      return sum;
    }`;
  const code = wgsl`
    ${helpers}
    let turn = min(v, 0 - v);
    let quarter = min(min(turn, 0x80000000 - turn), 0x3fffffff) << 2;
    // The radius is in units of 2^−21, and the product in units of 2^−28. Only its 24 leading bits fit in a float.
    let product = highWord(root(minusLog(u | 1)) << 8, cosine(quarter));
    let surplus = 8 - min(countLeadingZeros(product), 8);
    let magnitude = i32((product >> surplus) << surplus);
    return f32(select(magnitude, -magnitude, turn > 0x40000000)) * 0x1p-28f;`;
  return deviceFn({ name: 'normal', params: { u: u32, v: u32 }, returns: f32, code });
}
