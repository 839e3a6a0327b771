import { type Fragment, wgsl } from '@gridlaunch/launch-core';
import { bindArray, type DeviceData } from '@gridlaunch/launch-core/abi';
import type { Reader } from '../readers/reader.ts';
import type { Target } from '../results/results.ts';

export type Storage = Pick<Target, 'items' | 'given' | 'held'>;

/** Statements that store `value` at `index` if `isCovered`. A gap keeps what `out` held, or without `out` the input's item. */
export function storeOrKeep(
  { items, given, held }: Storage,
  input: Reader,
  isCovered: Fragment,
  value: Fragment,
): Fragment {
  const kept = given !== items && (held ?? input);
  const results = bindArray(items, kept ? 'output' : 'inout');
  const otherwise = kept ? wgsl`else { ${results}[index] = ${kept.item(wgsl`index`)}; }` : wgsl``;
  return wgsl`if (${isCovered}) { ${results}[index] = ${value}; } ${otherwise}`;
}

/** What `storeOrKeep` writes in full. */
export function overwritten({ items, given }: Storage): DeviceData[] {
  return items === given ? [] : [items];
}
