import { describe } from '../errors/describe.ts';
import { invalid } from '../errors/error.ts';
import { type CallOptions, runPublic } from '../launch/call.ts';
import type { Handle } from '../stream/outcome.ts';
import type { StructType } from '../types/composite.ts';
import { checkValue, type DataType, type InputOf, type ValueOf } from '../types/data-type.ts';
import { encodeItems } from '../types/host-array.ts';
import { BRAND } from '../util/brand.ts';
import { checkAlive, checkReinterpret, DeviceData } from './device-data.ts';
import { readRegions } from './read.ts';
import { Region } from './region.ts';
import { writeItems } from './write.ts';

type FieldsOf<T> = T extends { readonly fields: infer Fields } ? Fields : Record<never, never>;

/** One value in GPU memory. It serves wherever a value or a count does, with no read-back. */
export class DeviceScalar<T extends DataType = DataType> extends DeviceData<T> {
  readonly [BRAND] = 'scalar';

  /** The value as it is at this point in call order. Rejects if a launch that should have written it failed. */
  read(options?: CallOptions): Promise<ValueOf<T>> {
    return runPublic(this, 'read', options, [], (call) =>
      readRegions(call, this.type, this.regions).then(
        (bytes) => this.type.codec.read(new DataView(bytes), 0) as ValueOf<T>,
      ),
    );
  }

  /** Overwrites the value, and clears its error. */
  write(value: InputOf<T>, options?: CallOptions): Handle {
    return runPublic(this, 'write', options, [], (call) => {
      checkValue(call, 'the value', this.type, value);
      return writeItems(call, this.type, this.regions, encodeItems(call, this.type, [value]).bytes);
    });
  }

  /** The same bits as a value of another type of the same size. */
  reinterpret<U extends DataType>(type: U): DeviceScalar<U> {
    checkReinterpret(this, type);
    return new DeviceScalar(this.runtime, type, this.regions, this);
  }

  /** One field of a struct, in the same storage. */
  field<Name extends keyof FieldsOf<T> & string>(name: Name): DeviceScalar<Extract<FieldsOf<T>[Name], DataType>> {
    const site = { name: 'field' };
    checkAlive(site, this.runtime, 'the scalar', this);
    const { fields = {}, offsets = {} } = this.type as DataType as Partial<StructType>;
    if (!Object.hasOwn(fields, name)) {
      const names = Object.keys(fields).join(', ');
      invalid(
        site,
        `${this.type.name} has no field ${describe(name)}.`,
        names ? `Use one of ${names}.` : 'Use the scalar itself.',
      );
    }
    const type = fields[name] as Extract<FieldsOf<T>[Name], DataType>;
    const { allocation, start } = this.regions[0] as Region;
    const region = new Region(allocation, start + (offsets[name] as number), 1, type.stride, type.size);
    return new DeviceScalar(this.runtime, type, [region], this);
  }
}
