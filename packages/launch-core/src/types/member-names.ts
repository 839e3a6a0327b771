// Any JavaScript name may be a struct's field. These are the names that such fields have in WGSL.
import { isIdentifier } from '../errors/checks.ts';

/** WGSL's keywords and reserved words. */
const RESERVED = /* @__PURE__ */ new Set(
  /* @__PURE__ */ `NULL Self abstract active alias alignas alignof as asm asm_fragment async attribute auto await become
binding_array break case cast catch class co_await co_return co_yield coherent column_major common compile
compile_fragment concept const const_assert const_cast consteval constexpr constinit continue continuing crate debugger
decltype default delete demote demote_to_helper diagnostic discard do dynamic_cast else enable enum explicit export
extends extern external fallthrough false filter final finally fn for friend from fxgroup get goto groupshared highp if
impl implements import inline instanceof interface layout let loop lowp macro macro_rules match mediump meta mod module
move mut mutable namespace new nil noexcept noinline nointerpolation non_coherent noncoherent noperspective null nullptr
of operator override package packoffset partition pass patch pixelfragment precise precision premerge priv protected pub
public readonly ref regardless register reinterpret_cast require requires resource restrict return self set shared
sizeof smooth snorm static static_assert static_cast std struct subroutine super switch target template this
thread_local throw trait true try type typedef typeid typename typeof union unless unorm unsafe unsized use using var
varying virtual volatile wgsl where while with writeonly yield`.split(/\s/),
);

/** What a struct's field is called in generated WGSL. Whatever `field` holds, the result is one identifier. */
export function memberName(field: string): string {
  if (isIdentifier(field) && !RESERVED.has(field)) return field;
  return `gl_${field.replace(/[^a-z\d]/gi, (unit) => `_${unit.charCodeAt(0)}_`)}`;
}

/** The member that code means by `.word`. */
export function memberAfterDot(word: string): string {
  return RESERVED.has(word) ? memberName(word) : word;
}

/** What follows a value to select its field, in JavaScript as in a kernel. */
export function fieldSelector(field: string): string {
  return isIdentifier(field) ? `.${field}` : `[${JSON.stringify(field)}]`;
}
