import type { CallOptions } from '../api/streams.ts';
import { checkAlive, type Stored } from '../device/stored.ts';
import { checkIndex } from '../errors/checks.ts';
import { describe } from '../errors/describe.ts';
import { invalid } from '../errors/error.ts';
import { runPublic } from '../launch/call.ts';
import { lengthOf, type Region, sliceRegions } from '../memory/region.ts';
import type { DataType } from '../types/data-type.ts';
import { brandOf } from '../util/brand.ts';
import { DeviceData } from './device-data.ts';
import { readArray } from './read.ts';

/** What arrays of fixed and of counted length have in common. */
export abstract class DeviceItems<T extends DataType> extends DeviceData<T> {
  read(options?: CallOptions & { readonly into?: unknown }): Promise<never> {
    return runPublic(this, 'read', options, ['into'], (call) => readArray(call, this, call.options.into));
  }

  abstract subarray(begin: number, end: number): unknown;

  take(count: unknown): never {
    const site = this.check('take');
    if (typeof count === 'number') {
      checkIndex(site, 'count', count, lengthOf(this.regions));
      return this.subarray(0, count) as never;
    }
    const scalar = count as Stored;
    if (brandOf(scalar) !== 'scalar' || scalar.type.name !== 'u32')
      invalid(site, `count is ${describe(count)}.`, 'Pass a number or a DeviceScalar of u32.');
    checkAlive(site, this.home, 'count', scalar);
    const sources = [...(this.live?.sources ?? []), { region: scalar.regions[0] as Region, skip: 0 }];
    return this.runtime.makeData('array', this.type, this.regions, { sources, isDerived: !!this.live }, this) as never;
  }

  /** The regions of a `subarray`. */
  protected between(begin: number, end: number): Region[] {
    const site = this.check('subarray');
    checkIndex(site, 'end', end, lengthOf(this.regions));
    checkIndex(site, 'begin', begin, end);
    return sliceRegions(this.regions, begin, end);
  }
}
