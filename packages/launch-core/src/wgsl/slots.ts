// What code passes at run time. The rewriter knows each such thing only as a numbered slot, with a type and an access.
import type { DataType, TypedValue } from '../types/data-type.ts';
import { BRAND, brandOf } from '../util/brand.ts';

/** An array that code may `push` to. */
export interface List {
  overflowOf(name: string): { readonly problem: string; readonly fix: string };
}

/** A declared parameter, or a value that a template captured. */
export interface Slot {
  readonly name: string;
  readonly type: DataType;
  readonly access: 'input' | 'output' | 'inout' | 'atomic' | 'value';
  /** A texture or a sampler, which the code names as it does a value. Its `type` means nothing. */
  readonly resource?: { readonly wgsl: string };
  readonly isLaunchSlot?: boolean;
  /** The slot after a list's is that of its count, which has no argument of its own. */
  readonly list?: List;
}

/** A `DeviceArray`, a `CountedArray` or a `DeviceScalar`, as far as a template needs to know it. */
export interface CapturedData {
  readonly [BRAND]: 'array' | 'counted' | 'scalar';
  readonly type: DataType;
}

/** What `bindArray` and `bindTexture` give, to be put in a `wgsl` template. Each object is one parameter. */
export interface BoundParam {
  readonly [BRAND]: 'bound';
  /** @internal */
  readonly slot: Omit<Slot, 'name'>;
  /** @internal */
  readonly argument: unknown;
}

/** What a template passes at run time. Changing it compiles nothing. */
export type Capture = TypedValue | CapturedData | BoundParam;

export function isCapture(value: unknown): value is Capture {
  const brand = brandOf(value);
  return brand === 'value' || brand === 'scalar' || brand === 'array' || brand === 'counted' || brand === 'bound';
}

/** The parameter that a capture stands for. */
export function slotFor(capture: Capture): Omit<Slot, 'name'> {
  if (capture[BRAND] === 'bound') return capture.slot;
  return { access: capture[BRAND] === 'value' || capture[BRAND] === 'scalar' ? 'value' : 'input', type: capture.type };
}
