// The parameter of a list that a kernel adds to. It takes two slots: the items, and after them their count, as an
// atomic. The parameter brings its own checks and WGSL, so a program that appends nothing carries none of this.
import type { LiveCount, Stored } from '../device/stored.ts';
import { describe } from '../errors/describe.ts';
import { invalid, type Site } from '../errors/error.ts';
import type { DataType } from '../types/data-type.ts';
import { u32 } from '../types/scalars.ts';
import { BRAND, brandOf } from '../util/brand.ts';
import type { Explanation } from '../wgsl/device-fn.ts';
import { listCode } from './append.wgsl.ts';
import { type AppendParam, arrayParam, type NotPacked } from './params.ts';

function overflowOf(name: string): Explanation {
  return {
    problem: `${name} would have {payload} items, which is more than it has room for.`,
    fix: 'Give it a larger capacity, or push fewer. To use it again, write 0 to its count.',
  };
}

function countOf(site: Site, what: string, list: Stored): Stored {
  if (brandOf(list) !== 'counted')
    invalid(site, `${what} is ${describe(list)}.`, 'Pass a CountedArray, such as array.take(gpu.scalar(u32)).');
  const { sources, isDerived } = list.live as LiveCount;
  if (isDerived) {
    const fix = 'Pass the whole counted array, or give the part a count of its own with part.storage.take(count).';
    invalid(site, `${what} is a part of a counted array, so it has no count to add to.`, fix);
  }
  const regions = sources.map(({ region }) => region);
  return { [BRAND]: 'scalar', type: u32, home: list.home, regions, live: undefined, disposed: false };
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
  return { ...arrayParam('append', type), list: { overflowOf, countOf, code: listCode } };
}
