import { type CallOptions, type CallState, runPublic } from '../launch/call.ts';
import { checksPreconditions, offerPreconditions } from '../plugins/preconditions.ts';
import type { DataType } from '../types/data-type.ts';
import { decodeItems, type HostArray } from '../types/host-array.ts';
import { type U32, u32 } from '../types/scalars.ts';
import { BRAND } from '../util/brand.ts';
import { type DeviceArray, subarrayOf } from './device-array.ts';
import { checkReinterpret, DeviceData } from './device-data.ts';
import { DeviceScalar } from './device-scalar.ts';
import { readRegions } from './read.ts';
import { lengthOf, type Region } from './region.ts';

/** An array whose length is on the device: its live items are the first `min(count, capacity)`. */
export class CountedArray<T extends DataType = DataType> extends DeviceData<T> {
  readonly [BRAND] = 'counted';
  readonly capacity: number;
  /** Disposed with the array. */
  readonly count: DeviceScalar<U32>;

  /** @internal `count` is a scalar, or a counted array whose count this one shares. */
  constructor(type: T, items: DeviceData, count: DeviceData) {
    const countRegion = count.countRegion ?? (count.regions[0] as Region);
    super(items.runtime, type, items.regions, items, countRegion);
    this.capacity = lengthOf(items.regions);
    this.count = new DeviceScalar(items.runtime, u32, [countRegion], items);
  }

  /** All its room, live or not, as an array. */
  get storage(): DeviceArray<T> {
    return subarrayOf(this, this.capacity, 0, this.capacity);
  }

  /** The live items. To need only one wait, it transfers the whole capacity. */
  read(options?: CallOptions): Promise<HostArray<T>> {
    return runPublic(this, 'read', options, [], (call) => {
      const reads = [
        readRegions(call, u32, [this.countRegion as Region]),
        readRegions(call, this.type, this.regions),
      ] as const;
      return Promise.all([...reads, checksPreconditions(call) && this.#checkCount(call)]).then(([count, bytes]) => {
        const liveBytes = new DataView(count).getUint32(0, true) * this.type.stride;
        return decodeItems(this.type, liveBytes < bytes.byteLength ? bytes.slice(0, liveBytes) : bytes);
      });
    });
  }

  /** A part of the storage, live or not, as an array. */
  subarray(begin = 0, end: number = this.capacity): DeviceArray<T> {
    return subarrayOf(this, this.capacity, begin, end);
  }

  /** The same bits as items of another type of the same size. */
  reinterpret<U extends DataType>(type: U): CountedArray<U> {
    checkReinterpret(this, type);
    return new CountedArray(type, this, this);
  }

  /** Plugins' checks succeed or fail with the call itself. */
  #checkCount(call: CallState): Promise<void> {
    offerPreconditions(call, [], [this]);
    call.runtime.enqueue({ outcome: call.outcome });
    return call.outcome.then();
  }

  override dispose(): void {
    this.count.dispose();
    super.dispose();
  }
}
