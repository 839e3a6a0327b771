import type * as api from '../api/objects.ts';
import type { LiveCount } from '../device/stored.ts';
import { runPublic } from '../launch/call.ts';
import type { Runtime } from '../launch/runtime.ts';
import type { Owned } from '../launch/scope.ts';
import { countLive } from '../launch/storage.ts';
import { lengthOf, type Region } from '../memory/region.ts';
import type { DataType } from '../types/data-type.ts';
import { type U32, u32 } from '../types/scalars.ts';
import { BRAND } from '../util/brand.ts';
import { DeviceItems } from './device-items.ts';
import { DeviceScalar } from './device-scalar.ts';

export class CountedArray<T extends DataType = DataType> extends DeviceItems<T> implements api.CountedArray<T> {
  readonly [BRAND] = 'counted';
  declare readonly live: LiveCount;
  readonly capacity: number;
  /** The scalar that holds the array's count, and is disposed with it. It is absent if the count is derived. */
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

  subarray(begin = 0, end: number = this.capacity): api.CountedArray<T> {
    const regions = this.between(begin, end);
    const sources = this.live.sources.map(({ region, skip }) => ({ region, skip: skip + begin }));
    const isDerived = this.live.isDerived || end - begin < this.capacity;
    return new CountedArray(this.runtime, this.type, regions, this, { sources, isDerived });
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
