/** Functions that any WGSL may call. Like the caller's own, they enter a module only if something does. */
export const PRELUDE = /* wgsl */ `
fn u64Equal(a: vec2u, b: vec2u) -> bool { return all(a == b); }
fn u64Less(a: vec2u, b: vec2u) -> bool { return (a.y < b.y) | ((a.y == b.y) & (a.x < b.x)); }
fn i64Equal(a: vec2u, b: vec2u) -> bool { return all(a == b); }
fn i64Less(a: vec2u, b: vec2u) -> bool { return (i32(a.y) < i32(b.y)) | ((a.y == b.y) & (a.x < b.x)); }
fn f64IsNan(a: vec2u) -> bool { return u64Less(vec2u(0, 0x7ff00000), vec2u(a.x, a.y & 0x7fffffff)); }
fn gl_f64Order(a: vec2u) -> vec2u {
  let negative = u64Less(vec2u(0, 0x80000000), a);
  return select(vec2u(a.x, a.y | 0x80000000), ~a, negative);
}
fn f64Equal(a: vec2u, b: vec2u) -> bool { return !f64IsNan(a) && all(gl_f64Order(a) == gl_f64Order(b)); }
fn f64Less(a: vec2u, b: vec2u) -> bool {
  return !f64IsNan(a) && !f64IsNan(b) && u64Less(gl_f64Order(a), gl_f64Order(b));
}`;
