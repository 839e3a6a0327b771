// The parameter of a list that a kernel adds to. It takes two slots: the items, and after them their count, as an
// atomic. The parameter brings its own checks and WGSL, so a program that appends nothing carries none of this.
import { type CountSource, type LiveCount, type Stored, storedIn } from '../device/stored.ts';
import { describe } from '../errors/describe.ts';
import { invalid, type Site } from '../errors/error.ts';
import type { DataType } from '../types/data-type.ts';
import { brandOf } from '../util/brand.ts';
import { listCode } from './append.wgsl.ts';
import { listRecovery, overflowOf } from './list-recovery.ts';
import { type AppendParam, arrayParam, type NotPacked } from './params.ts';

function countOf(site: Site, what: string, list: Stored): Stored {
  if (brandOf(list) !== 'counted')
    invalid(site, `${what} is ${describe(list)}.`, 'Pass a CountedArray, such as array.take(gpu.scalar(u32)).');
  const { sources, isDerived } = list.live as LiveCount;
  if (isDerived) {
    const fix = 'Pass the whole counted array, or give the part a count of its own with part.storage.take(count).';
    invalid(site, `${what} is a part of a counted array, so it has no count to add to.`, fix);
  }
  return storedIn(list.home, 'scalar', (sources[0] as CountSource).region);
}

/**
 * A `CountedArray` that the kernel adds to with `push(list, item)`, in any order. A launch that overfills it fails
 * with `device-raised`: `capacityExceeded`, whose payload is the number of items wanted.
 *
 * @example
 * const code = 'fn main(t: Thread) { if (x[t.index] > 0) { push(found, t.index); } }';
 * const find = defineKernel({ name: 'find', params: { x: input(f32), found: append(u32) }, code });
 * gpu.launch(find, { items: x.length }, { x, found: gpu.alloc(u32, 100).take(gpu.scalar(u32)) });
 */
export function append<T extends DataType>(type: T & NotPacked<T>): AppendParam<T> {
  return { ...arrayParam('append', type), list: { overflowOf, countOf, code: listCode, recovery: listRecovery } };
}
