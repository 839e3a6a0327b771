import type * as api from '../api/objects.ts';
import type { CallOptions } from '../api/streams.ts';
import { type CountSource, checkAlive, type LiveCount, type Stored } from '../device/stored.ts';
import { checkIndex } from '../errors/checks.ts';
import { describe } from '../errors/describe.ts';
import { invalid, type Site } from '../errors/error.ts';
import { runPublic } from '../launch/call.ts';
import type { Runtime } from '../launch/runtime.ts';
import type { Owned } from '../launch/scope.ts';
import { countLive } from '../launch/storage.ts';
import { lengthOf, type Region, sliceRegions } from '../memory/region.ts';
import type { DataType } from '../types/data-type.ts';
import { type U32, u32 } from '../types/scalars.ts';
import { BRAND, brandOf } from '../util/brand.ts';
import { DeviceData } from './device-data.ts';
import { DeviceScalar } from './device-scalar.ts';
import { readArray } from './read.ts';

/** Checks the scalar that `take` was given. */
export function countSourceOf(site: Site, { home }: Stored, count: Stored): CountSource {
  if (brandOf(count) !== 'scalar' || count.type.name !== 'u32') {
    invalid(site, `count is ${describe(count)}.`, 'Pass a number or a DeviceScalar of u32.');
  }
  checkAlive(site, home, 'count', count);
  return { region: count.regions[0] as Region, skip: 0 };
}

export class CountedArray<T extends DataType = DataType> extends DeviceData<T> implements api.CountedArray<T> {
  readonly [BRAND] = 'counted';
  declare readonly live: LiveCount;
  readonly capacity: number;
  /** Its count, unless that is derived. */
  readonly part: DeviceScalar<U32> | undefined;

  constructor(runtime: Runtime, type: T, regions: readonly Region[], source: Owned | undefined, live: LiveCount) {
    super(runtime, type, regions, source, live);
    this.capacity = lengthOf(regions);
    const counts = live.sources.map(({ region }) => region);
    this.part = live.isDerived ? undefined : new DeviceScalar(runtime, u32, counts, source);
  }

  get count(): api.DeviceScalar<U32> {
    return (
      this.part ??
      runPublic(this, 'count', undefined, [], (call) => {
        const word = countLive(call, this);
        word.allocation.isDerived = true;
        return new DeviceScalar(this.runtime, u32, [word]);
      })
    );
  }

  get storage(): api.DeviceArray<T> {
    this.check('storage');
    const { runtime } = this;
    const scope = runtime.ambient.scope ?? this.scope;
    return runtime.within({ scope }, () => runtime.makeData('array', this.type, this.regions) as api.DeviceArray<T>);
  }

  read(options?: CallOptions & { readonly into?: unknown }): Promise<never> {
    return runPublic(this, 'read', options, ['into'], (call) => readArray(call, this, call.options.into));
  }

  subarray(begin = 0, end: number = this.capacity): api.CountedArray<T> {
    const site = this.check('subarray');
    checkIndex(site, 'end', end, this.capacity);
    checkIndex(site, 'begin', begin, end);
    const sources = this.live.sources.map(({ region, skip }) => ({ region, skip: skip + begin }));
    const isDerived = this.live.isDerived || end - begin < this.capacity;
    return new CountedArray(this.runtime, this.type, sliceRegions(this.regions, begin, end), this, {
      sources,
      isDerived,
    });
  }

  take(count: api.DeviceScalar<U32> | number): api.CountedArray<T> {
    const site = this.check('take');
    if (typeof count === 'number') {
      checkIndex(site, 'count', count, this.capacity);
      return this.subarray(0, count);
    }
    const sources = [...this.live.sources, countSourceOf(site, this, count)];
    return new CountedArray(this.runtime, this.type, this.regions, this, { sources, isDerived: true });
  }

  reinterpret<U extends DataType>(type: U): api.CountedArray<U> {
    this.checkReinterpret(type);
    return new CountedArray(this.runtime, type, this.regions, this, this.live);
  }

  override dispose(): void {
    this.part?.dispose();
    super.dispose();
  }
}
