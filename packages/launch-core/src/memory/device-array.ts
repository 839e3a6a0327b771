import type { Runtime } from '../context/runtime.ts';
import { checkIndex } from '../errors/checks.ts';
import { describe } from '../errors/describe.ts';
import { fail, invalid } from '../errors/error.ts';
import { type CallOptions, runPublic } from '../launch/call.ts';
import type { Handle } from '../stream/outcome.ts';
import type { DataType } from '../types/data-type.ts';
import { decodeItems, encodeItems, type HostArray, type HostInput } from '../types/host-array.ts';
import type { U32 } from '../types/scalars.ts';
import { BRAND, brandOf } from '../util/brand.ts';
import { CountedArray } from './counted-array.ts';
import { checkAlive, checkReinterpret, DeviceData } from './device-data.ts';
import { DeviceScalar } from './device-scalar.ts';
import { readRegions } from './read.ts';
import { lengthOf, type Region, sliceRegions } from './region.ts';
import { writeItems } from './write.ts';

export interface WriteOptions extends CallOptions {
  /** The index of the first item to write. The default is 0. */
  readonly offset?: number | undefined;
}

/** The part of an array that lies in one buffer. */
export interface Chunk {
  /** The index of its first item in the array. */
  readonly begin: number;
  readonly length: number;
  /** Taking it removes the storage from the pool for good. */
  readonly buffer: GPUBuffer;
  readonly byteOffset: number;
}

/** Items of one type in GPU memory. Writes, launches and reads take effect in call order. */
export class DeviceArray<T extends DataType = DataType> extends DeviceData<T> {
  readonly [BRAND] = 'array';
  readonly length: number;

  /** @internal */
  constructor(runtime: Runtime, type: T, regions: readonly Region[], source?: DeviceData) {
    super(runtime, type, regions, source);
    this.length = lengthOf(regions);
  }

  /** One chunk, unless the array is larger than the device's largest buffer. */
  get chunks(): readonly Chunk[] {
    const bufferOf = (region: Region): GPUBuffer => {
      this.#check('buffer');
      return this.runtime.pool.expose(region.allocation);
    };
    let end = 0;
    return this.regions.map((region) => {
      end += region.length;
      return {
        begin: end - region.length,
        length: region.length,
        byteOffset: region.start,
        get buffer() {
          return bufferOf(region);
        },
      };
    });
  }

  /**
   * The buffer that holds the items, from `byteOffset` on. It may be larger than they are. Taking it removes the
   * storage from the pool for good. Await `gpu.flush()` before you submit work of your own on it.
   */
  get buffer(): GPUBuffer {
    return this.#onlyChunk('buffer').buffer;
  }

  get byteOffset(): number {
    return this.#onlyChunk('byteOffset').byteOffset;
  }

  /** Bytes from one item to the next. */
  get stride(): number {
    return (this.regions[0] as Region).stride;
  }

  /** The items as they are at this point in call order. Rejects if a launch that should have written them failed. */
  read(options?: CallOptions): Promise<HostArray<T>> {
    return runPublic(this, 'read', options, [], (call) =>
      readRegions(call, this.type, this.regions).then((bytes) => decodeItems(this.type, bytes)),
    );
  }

  /** Overwrites as many items as `data` has, and clears their errors. `data` may be changed as soon as this returns. */
  write(data: HostInput<T>, options?: WriteOptions): Handle {
    return runPublic(this, 'write', options, ['offset'], (call) => {
      const offset = call.options.offset ?? 0;
      checkIndex(call, 'offset', offset, this.length);
      const { length, bytes } = encodeItems(call, this.type, data);
      if (offset + length > this.length) {
        const problem = `${length} items do not fit from offset ${offset} in an array of ${this.length}.`;
        invalid(call, problem, 'Write fewer, or allocate a longer array.');
      }
      return writeItems(call, this.type, sliceRegions(this.regions, offset, offset + length), bytes);
    });
  }

  /** The items from `begin` up to `end`, in the same storage. Unlike a typed array's, it does not clamp them. */
  subarray(begin = 0, end: number = this.length): DeviceArray<T> {
    return subarrayOf(this, this.length, begin, end);
  }

  /** One item, in the same storage. */
  scalarAt(index: number): DeviceScalar<T> {
    const site = this.#check('scalarAt');
    if (this.length === 0) invalid(site, 'the array is empty.', 'Check its length first.');
    checkIndex(site, 'index', index, this.length - 1);
    return new DeviceScalar(this.runtime, this.type, sliceRegions(this.regions, index, index + 1), this);
  }

  /** The first `count` items, in the same storage. A count on the device is capped at this array's length. */
  take(count: DeviceScalar<U32>): CountedArray<T>;
  take(count: number): DeviceArray<T>;
  take(count: DeviceScalar<U32> | number): CountedArray<T> | DeviceArray<T> {
    const site = this.#check('take');
    if (typeof count === 'number') {
      checkIndex(site, 'count', count, this.length);
      return this.subarray(0, count);
    }
    if (brandOf(count) !== 'scalar' || count.type.name !== 'u32') {
      invalid(site, `count is ${describe(count)}.`, 'Pass a number or a DeviceScalar of u32.');
    }
    checkAlive(site, this.runtime, 'count', count);
    return new CountedArray(this.type, this, count);
  }

  /** The same bits as items of another type of the same size. */
  reinterpret<U extends DataType>(type: U): DeviceArray<U> {
    checkReinterpret(this, type);
    return new DeviceArray(this.runtime, type, this.regions, this);
  }

  #check(name: string): { name: string } {
    checkAlive({ name }, this.runtime, 'the array', this);
    return { name };
  }

  #onlyChunk(name: string): Chunk {
    const { chunks } = this;
    if (chunks.length > 1)
      fail({ name }, 'unsupported', `the array lies in ${chunks.length} buffers.`, 'Use its chunks.');
    return chunks[0] as Chunk;
  }
}

export function subarrayOf<T extends DataType>(
  data: DeviceData<T>,
  length: number,
  begin: number,
  end: number,
): DeviceArray<T> {
  const site = { name: 'subarray' };
  checkAlive(site, data.runtime, 'the array', data);
  checkIndex(site, 'end', end, length);
  checkIndex(site, 'begin', begin, end);
  return new DeviceArray(data.runtime, data.type, sliceRegions(data.regions, begin, end), data);
}
