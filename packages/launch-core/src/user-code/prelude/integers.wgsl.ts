// Arithmetic on 64-bit integers, each of which is two words, low first. An operation on i64 that has no function here
// is the same as that on u64.

export const INTEGERS = /* wgsl */ `
fn u64Equal(a: vec2u, b: vec2u) -> bool { return all(a == b); }
fn i64Equal(a: vec2u, b: vec2u) -> bool { return all(a == b); }
fn i64Less(a: vec2u, b: vec2u) -> bool { return (i32(a.y) < i32(b.y)) | ((a.y == b.y) & (a.x < b.x)); }
fn isZero(a: vec2u) -> bool { return (a.x | a.y) == 0; }
fn isNegative(a: vec2u) -> bool { return i32(a.y) < 0; }

fn u64FromU32(a: u32) -> vec2u { return vec2(a, 0); }
fn i64FromI32(a: i32) -> vec2u { return vec2u(vec2(a, a >> 31)); }

fn u64Add(a: vec2u, b: vec2u) -> vec2u { return a + b + vec2(0, u32(a.x + b.x < a.x)); }
fn u64Sub(a: vec2u, b: vec2u) -> vec2u { return a - b - vec2(0, u32(a.x < b.x)); }
fn u64Neg(a: vec2u) -> vec2u { return u64Sub(vec2u(), a); }
fn u64Abs(a: vec2u) -> vec2u { return a; }
fn i64Abs(a: vec2u) -> vec2u { return select(a, u64Neg(a), isNegative(a)); }

// A count from 64 on shifts every bit out, as it does for a BigInt.
fn shiftCount(a: vec2u) -> u32 { return select(a.x, 64, a.y != 0); }
fn u64Shl(a: vec2u, count: u32) -> vec2u {
  let near = (a << vec2(count % 32)) | vec2(0, (a.x >> 1) >> (~count % 32));
  return select(select(near, vec2(0, near.x), count > 31), vec2u(), count > 63);
}
fn u64Shr(a: vec2u, count: u32) -> vec2u {
  let near = (a >> vec2(count % 32)) | vec2((a.y << 1) << (~count % 32), 0);
  return select(select(near, vec2(near.y, 0), count > 31), vec2u(), count > 63);
}
fn i64Shr(a: vec2u, count: u32) -> vec2u {
  let fill = vec2(u32(i32(a.y) >> 31));
  return u64Shr(a ^ fill, count) ^ fill;
}
fn leadingZeros(a: vec2u) -> u32 { return countLeadingZeros(select(a.y, a.x, a.y == 0)) + 32 * u32(a.y == 0); }

fn wordProduct(a: u32, b: u32) -> vec2u {
  let low = vec2(a, b) & vec2(0xffff);
  let high = vec2(a, b) >> vec2(16);
  let first = high.x * low.y + ((low.x * low.y) >> 16);
  let second = low.x * high.y + (first & 0xffff);
  return vec2(a * b, high.x * high.y + (first >> 16) + (second >> 16));
}
fn u64Mul(a: vec2u, b: vec2u) -> vec2u { return wordProduct(a.x, b.x) + vec2(0, dot(a, b.yx)); }
fn highProduct(a: vec2u, b: vec2u) -> vec2u {
  let first = u64Add(wordProduct(a.y, b.x), vec2(wordProduct(a.x, b.x).y, 0));
  let second = u64Add(wordProduct(a.x, b.y), vec2(first.x, 0));
  return u64Add(u64Add(wordProduct(a.y, b.y), vec2(first.y, 0)), vec2(second.y, 0));
}

// One step of long division in digits of 16 bits (Knuth's algorithm D). It gives the digit and the remainder. The
// divisor's top bit is set, so the guess from its high half is too large by at most 2.
fn divideDigit(rest: u32, next: u32, divisor: u32) -> vec2u {
  let guess = rest / (divisor >> 16);
  let owed = guess * (divisor & 0xffff);
  let left = ((rest - guess * (divisor >> 16)) << 16) | next;
  let excess = select(0, 1 + u32(owed - left > divisor), left < owed);
  return vec2(guess - excess, left - owed + excess * divisor);
}
// The quotient must fit in a word.
fn divideByWord(a: vec2u, divisor: u32) -> u32 {
  let count = countLeadingZeros(divisor);
  let scaled = u64Shl(a, count);
  let high = divideDigit(scaled.y, scaled.x >> 16, divisor << count);
  return (high.x << 16) | divideDigit(high.y, scaled.x & 0xffff, divisor << count).x;
}
// For a constant divisor, the rewriter passes its reciprocal and its length in bits (Granlund and Montgomery, "Division
// by invariant integers using multiplication"), and the compiler drops the rest. Otherwise they are zero.
fn u64Div(a: vec2u, b: vec2u, reciprocal: vec3u) -> vec2u {
  if (reciprocal.z > 0) {
    let part = highProduct(a, reciprocal.xy);
    return u64Shr(u64Add(part, u64Shr(u64Sub(a, part), 1)), reciprocal.z - 1);
  }
  if (isZero(b)) { return a; }
  if (b.y == 0) { return vec2(divideByWord(vec2(a.x, a.y % b.x), b.x), a.y / b.x); }
  // The divisor's top 32 bits give the quotient or one more.
  let count = countLeadingZeros(b.y);
  let guess = max(divideByWord(u64Shr(a, 1), u64Shl(b, count).y) >> (31 - count), 1) - 1;
  return vec2(guess + u32(!u64Less(u64Sub(a, u64Mul(b, vec2(guess, 0))), b)), 0);
}
fn i64Div(a: vec2u, b: vec2u, reciprocal: vec3u) -> vec2u {
  let size = u64Div(i64Abs(a), i64Abs(b), reciprocal);
  return select(size, u64Neg(size), isNegative(a ^ b));
}`;

/** What follows for an integer `type` from its `Less` and its `Div`. As in WGSL, a remainder by zero is zero. */
export function integerHelpersOf(type: string): string {
  return /* wgsl */ `
fn ${type}Min(a: vec2u, b: vec2u) -> vec2u { return select(a, b, ${type}Less(b, a)); }
fn ${type}Max(a: vec2u, b: vec2u) -> vec2u { return select(a, b, ${type}Less(a, b)); }
fn ${type}Rem(a: vec2u, b: vec2u, reciprocal: vec3u) -> vec2u {
  return select(u64Sub(a, u64Mul(${type}Div(a, b, reciprocal), b)), b, isZero(b));
}`;
}

/** What follows for any 64-bit `type` from its `Less`, `Equal`, `Min` and `Max`. */
export function comparisonsOf(type: string): string {
  return /* wgsl */ `
fn ${type}Differs(a: vec2u, b: vec2u) -> bool { return !${type}Equal(a, b); }
fn ${type}Greater(a: vec2u, b: vec2u) -> bool { return ${type}Less(b, a); }
fn ${type}AtMost(a: vec2u, b: vec2u) -> bool { return ${type}Less(a, b) | ${type}Equal(a, b); }
fn ${type}AtLeast(a: vec2u, b: vec2u) -> bool { return ${type}AtMost(b, a); }
fn ${type}Clamp(a: vec2u, low: vec2u, high: vec2u) -> vec2u { return ${type}Min(${type}Max(a, low), high); }`;
}
