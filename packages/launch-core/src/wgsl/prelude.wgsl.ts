// The part of the prelude that bare code has too.

export const WIDE_TESTS = /* wgsl */ `
fn u64Less(a: vec2u, b: vec2u) -> bool { return (a.y < b.y) | ((a.y == b.y) & (a.x < b.x)); }
fn f64IsNan(a: vec2u) -> bool { return u64Less(vec2(0, 0x7ff00000), vec2(a.x, a.y & 0x7fffffff)); }`;
