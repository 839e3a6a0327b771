// IEEE 754 binary64 arithmetic on two words, low first. It is done with integers, so every device gives the same bits.
//
// An operation takes its operands apart, works out at least 55 bits of the result, sets the lowest if any further bit
// is set, and rounds once, to even. In between, a number is a 64-bit `significand` and a biased `exponent`, and its
// value is significand / 2^63 × 2^(exponent − 1023).

export const DOUBLES = /* wgsl */ `
const SIGN = vec2u(0, 0x80000000);
const INFINITY = vec2u(0, 0x7ff00000);
const NAN = vec2u(0, 0x7ff80000);

fn f64Abs(a: vec2u) -> vec2u { return a & ~SIGN; }
fn f64Neg(a: vec2u) -> vec2u { return a ^ SIGN; }
fn f64IsFinite(a: vec2u) -> bool { return f64Abs(a).y < INFINITY.y; }
fn f64IsZero(a: vec2u) -> bool { return isZero(f64Abs(a)); }
fn eitherIsNan(a: vec2u, b: vec2u) -> bool { return f64IsNan(a) | f64IsNan(b); }

// An unsigned number that ascends as the floats do, with −0 just below +0.
fn f64Order(a: vec2u) -> vec2u { return select(a | SIGN, ~a, isNegative(a)); }
fn f64Equal(a: vec2u, b: vec2u) -> bool { return (all(a == b) & !f64IsNan(a)) | f64IsZero(a | b); }
fn f64Less(a: vec2u, b: vec2u) -> bool { return u64Less(f64Order(a), f64Order(b)) & !(eitherIsNan(a, b) | f64IsZero(a | b)); }
fn f64Min(a: vec2u, b: vec2u) -> vec2u { return select(select(a, b, u64Less(f64Order(b), f64Order(a))), NAN, eitherIsNan(a, b)); }
fn f64Max(a: vec2u, b: vec2u) -> vec2u { return select(select(a, b, u64Less(f64Order(a), f64Order(b))), NAN, eitherIsNan(a, b)); }

struct Parts { significand: vec2u, exponent: i32 }

fn partsOf(a: vec2u) -> Parts {
  let exponent = i32(f64Abs(a).y >> 20);
  return Parts(f64Abs(u64Shl(a, 11)) | select(SIGN, vec2u(), exponent == 0), max(exponent, 1));
}
fn normalized(a: Parts) -> Parts {
  let count = leadingZeros(a.significand);
  return Parts(u64Shl(a.significand, count), a.exponent - i32(count));
}
// The significand's top bit is set, also for a subnormal number.
fn normalPartsOf(a: vec2u) -> Parts {
  if (f64Abs(a).y < 0x100000) { return normalized(partsOf(a)); }
  return partsOf(a);
}
fn marked(a: vec2u, isInexact: bool) -> vec2u { return a | vec2(u32(isInexact), 0); }
fn shiftedDown(a: vec2u, count: u32) -> vec2u {
  let kept = u64Shr(a, count);
  return marked(kept, any(u64Shl(kept, count) != a));
}

// The bits of the nearest float that has a fraction of this length, and is infinite from this exponent on. The
// significand's top bit is set. It and the rounding both carry into the exponent's field.
fn nearest(a: Parts, fraction: u32, infinite: i32) -> vec2u {
  var significand = a.significand;
  if (a.exponent < 1) { significand = shiftedDown(significand, u32(1 - a.exponent)); }
  let kept = u64Shr(significand, 63 - fraction);
  let roundsUp = u64Less(SIGN, marked(u64Shl(significand, fraction + 1), (kept.x & 1) != 0));
  let finite = u64Add(kept + u64Shl(vec2(u32(max(a.exponent, 1) - 1), 0), fraction), vec2(u32(roundsUp), 0));
  return select(finite, u64Shl(vec2(u32(infinite), 0), fraction), a.exponent >= infinite);
}
// Rounds any significand to a double. The sign is the top bit of the first argument.
fn f64Of(sign: vec2u, significand: vec2u, exponent: i32) -> vec2u {
  return (sign & SIGN) | select(nearest(normalized(Parts(significand, exponent)), 52, 2047), vec2u(), isZero(significand));
}

fn f64Add(a: vec2u, b: vec2u) -> vec2u {
  let swaps = u64Less(f64Abs(a), f64Abs(b));
  let large = select(a, b, swaps);
  if (!f64IsFinite(large)) { return select(large, NAN, f64IsNan(large) | all(a == f64Neg(b))); }
  let x = partsOf(large);
  let y = partsOf(select(b, a, swaps));
  let aligned = shiftedDown(y.significand, u32(x.exponent - y.exponent) + 1);
  let sum = u64Add(u64Shr(x.significand, 1), select(aligned, u64Neg(aligned), isNegative(a ^ b)));
  return f64Of(select(large, a & b, isZero(sum)), sum, x.exponent + 1);
}
fn f64Sub(a: vec2u, b: vec2u) -> vec2u { return f64Add(a, f64Neg(b)); }

// The top 56 bits in digits of 14, lowest first. A whole column of their products fits in a word.
fn digitsOf(a: vec2u) -> vec4u { return vec4(a.x >> 8, u64Shr(a, 22).x, a.y >> 4, a.y >> 18) & vec4(0x3fff); }

fn f64Mul(a: vec2u, b: vec2u) -> vec2u {
  let sign = (a ^ b) & SIGN;
  let hasZero = f64IsZero(a) | f64IsZero(b);
  if (!(f64IsFinite(a) & f64IsFinite(b))) { return select(sign | INFINITY, NAN, eitherIsNan(a, b) | hasZero); }
  if (hasZero) { return sign; }
  let x = normalPartsOf(a);
  let y = normalPartsOf(b);
  let p = digitsOf(x.significand);
  let q = digitsOf(y.significand);
  let c0 = p.x * q.x;
  let c1 = dot(p.xy, q.yx) + (c0 >> 14);
  let c2 = dot(p.xyz, q.zyx) + (c1 >> 14);
  let c3 = dot(p, q.wzyx) + (c2 >> 14);
  let c4 = dot(p.yzw, q.wzy) + (c3 >> 14);
  let c5 = dot(p.zw, q.wz) + (c4 >> 14);
  let product = marked(vec2((c5 << 22) | ((c4 & 0x3fff) << 8), 16 * p.w * q.w + (c5 >> 10)), ((c0 | c1 | c2 | c3) & 0x3fff) != 0);
  let isLarge = isNegative(product);
  return sign | nearest(Parts(select(u64Shl(product, 1), product, isLarge), x.exponent + y.exponent - 1023 + i32(isLarge)), 52, 2047);
}

// Divides x × 2^count by y, both of 53 bits, and gives the quotient's low 64 bits and the remainder. Each step guesses
// up to 14 bits from the top words. A guess is never too large, and leaves less than twice the divisor.
fn longDivision(x: Parts, y: Parts, count: i32) -> vec4u {
  let divisor = u64Shr(y.significand, 11);
  var rest = u64Shr(x.significand, 11);
  var quotient = vec2u();
  for (var left = count; left > 0; left -= 14) {
    let bits = u32(min(left, 14));
    let digit = vec2((u64Shr(rest, 22).x / ((divisor.y >> 4) + 1)) >> (14 - bits), 0);
    rest = u64Sub(u64Shl(rest, bits), u64Mul(divisor, digit));
    quotient = u64Add(u64Shl(quotient, bits), digit);
  }
  return select(vec4(u64Add(quotient, vec2(1, 0)), u64Sub(rest, divisor)), vec4(quotient, rest), u64Less(rest, divisor));
}
fn f64Div(a: vec2u, b: vec2u) -> vec2u {
  let sign = (a ^ b) & SIGN;
  let isInfinite = !f64IsFinite(a) | f64IsZero(b);
  let vanishes = f64IsZero(a) | !f64IsFinite(b);
  if (eitherIsNan(a, b) | (isInfinite & vanishes)) { return NAN; }
  if (isInfinite | vanishes) { return select(sign, sign | INFINITY, isInfinite); }
  let x = normalPartsOf(a);
  let y = normalPartsOf(b);
  let result = longDivision(x, y, 56);
  return f64Of(sign, marked(result.xy, !isZero(result.zw)), x.exponent - y.exponent + 1030);
}
fn f64Rem(a: vec2u, b: vec2u) -> vec2u {
  if (!f64IsFinite(a) | f64IsNan(b) | f64IsZero(b)) { return NAN; }
  if (u64Less(f64Abs(a), f64Abs(b))) { return a; }
  let x = normalPartsOf(a);
  let y = normalPartsOf(b);
  return f64Of(a, longDivision(x, y, x.exponent - y.exponent).zw, y.exponent + 11);
}

// Two steps of Newton's method make 55 bits of a first guess, and the square then shows whether they are one too many.
// So the result does not depend on how the device rounds that guess.
fn f64Sqrt(a: vec2u) -> vec2u {
  if (f64IsZero(a) | all(a == INFINITY)) { return a; }
  if (a.y >= INFINITY.y) { return NAN; }
  let x = normalPartsOf(a);
  let square = u64Shr(x.significand, u32(x.exponent & 1));
  let guess = u64Shl(vec2(u32(sqrt(f32(square.y)) * 32768), 0), 1);
  let below = u64Sub(u64Shr(u64Add(guess, u64Div(square, guess, vec3u())), 1), vec2(1, 0));
  let root = u64Add(u64Shl(below, 23), u64Div(u64Shl(u64Sub(square, u64Mul(below, below)), 22), below, vec3u()));
  let rest = u64Sub(u64Shl(square, 46), u64Mul(root, root));
  return f64Of(a, marked(u64Sub(root, vec2(rest.y >> 31, 0)), !isZero(rest)), ((x.exponent - 1023) >> 1) + 1032);
}

fn f64Trunc(a: vec2u) -> vec2u {
  let exponent = partsOf(a).exponent;
  return a & select(u64Shl(~vec2u(), u32(max(1075 - exponent, 0))), SIGN, exponent < 1023);
}
fn f64Floor(a: vec2u) -> vec2u {
  let whole = f64Trunc(a);
  if (isNegative(a) & any(whole != a)) { return f64Add(whole, vec2(0, 0xbff00000)); }
  return whole;
}
fn f64Ceil(a: vec2u) -> vec2u { return f64Neg(f64Floor(f64Neg(a))); }

fn f64FromU64(a: vec2u) -> vec2u { return f64Of(vec2u(), a, 1086); }
fn f64FromI64(a: vec2u) -> vec2u { return f64Of(a, i64Abs(a), 1086); }
fn f64FromF32(a: f32) -> vec2u {
  let bits = vec2(0, bitcast<u32>(a));
  let exponent = i32(f64Abs(bits).y >> 23);
  let fraction = f64Abs(bits << vec2(8));
  if (exponent == 255) { return select(NAN, (bits & SIGN) | INFINITY, isZero(fraction)); }
  return f64Of(bits, fraction | select(SIGN, vec2u(), exponent == 0), max(exponent, 1) + 896);
}
fn f32FromF64(a: vec2u) -> f32 {
  let x = partsOf(a);
  let size = select(nearest(Parts(x.significand, x.exponent - 896), 23, 255).x, 0x7fc00000, f64IsNan(a));
  return bitcast<f32>((a.y & SIGN.y) | size);
}

// As in WGSL, a float is cut towards zero, and to the integer's range. NaN gives zero.
fn u64FromF64(a: vec2u) -> vec2u {
  let x = partsOf(a);
  let size = select(u64Shr(x.significand, u32(1086 - x.exponent)), ~vec2u(), x.exponent > 1086);
  return select(size, vec2u(), isNegative(a) | f64IsNan(a));
}
fn i64FromF64(a: vec2u) -> vec2u {
  let size = u64FromF64(f64Abs(a));
  return select(u64Min(size, ~SIGN), u64Neg(u64Min(size, SIGN)), isNegative(a));
}
fn u32FromF64(a: vec2u) -> u32 { return u64Min(u64FromF64(a), vec2(~0u, 0)).x; }
fn i32FromF64(a: vec2u) -> i32 { return i32(i64Clamp(i64FromF64(a), ~vec2u(0x7fffffff, 0), vec2u(0x7fffffff, 0)).x); }`;
