import type * as api from '../api/objects.ts';
import type { Chunk, WriteOptions } from '../api/options.ts';
import { checkIndex } from '../errors/checks.ts';
import { fail, invalid } from '../errors/error.ts';
import type { Handle } from '../errors/outcome.ts';
import { runPublic } from '../launch/call.ts';
import { writeItems } from '../launch/writes.ts';
import { lengthOf, type Region, sliceRegions } from '../memory/region.ts';
import type { DataType } from '../types/data-type.ts';
import { encodeItems } from '../types/host-array.ts';
import { BRAND } from '../util/brand.ts';
import { DeviceItems } from './device-items.ts';
import { DeviceScalar } from './device-scalar.ts';

export class DeviceArray<T extends DataType = DataType> extends DeviceItems<T> implements api.DeviceArray<T> {
  readonly [BRAND] = 'array';
  readonly length: number = lengthOf(this.regions);

  get chunks(): readonly Chunk[] {
    const bufferOf = (region: Region): GPUBuffer => this.expose(region);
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

  get buffer(): GPUBuffer {
    return this.#onlyChunk('buffer').buffer;
  }

  get byteOffset(): number {
    return this.#onlyChunk('byteOffset').byteOffset;
  }

  get stride(): number {
    return (this.regions[0] as Region).stride;
  }

  write(data: unknown, options?: WriteOptions): Handle {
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

  subarray(begin = 0, end: number = this.length): api.DeviceArray<T> {
    return new DeviceArray(this.runtime, this.type, this.between(begin, end), this);
  }

  scalarAt(index: number): api.DeviceScalar<T> {
    const site = this.check('scalarAt');
    if (this.length === 0) invalid(site, 'the array is empty.', 'Check its length first.');
    checkIndex(site, 'index', index, this.length - 1);
    return new DeviceScalar(this.runtime, this.type, sliceRegions(this.regions, index, index + 1), this);
  }

  reinterpret<U extends DataType>(type: U): api.DeviceArray<U> {
    this.checkReinterpret(type);
    return new DeviceArray(this.runtime, type, this.regions, this);
  }

  #onlyChunk(name: string): Chunk {
    const { chunks } = this;
    if (chunks.length > 1)
      fail({ name }, 'unsupported', `the array lies in ${chunks.length} buffers.`, 'Use its chunks.');
    return chunks[0] as Chunk;
  }
}
