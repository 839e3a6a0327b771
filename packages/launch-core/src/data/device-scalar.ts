import type * as api from '../api/objects.ts';
import type { CallOptions } from '../api/streams.ts';
import { describe } from '../errors/describe.ts';
import { invalid } from '../errors/error.ts';
import type { Handle } from '../errors/outcome.ts';
import { runPublic } from '../launch/call.ts';
import { writeItems } from '../launch/writes.ts';
import { Region } from '../memory/region.ts';
import { checkValue, type DataType, type InputOf, type ValueOf } from '../types/data-type.ts';
import { encodeItems } from '../types/host-array.ts';
import { BRAND } from '../util/brand.ts';
import { DeviceData } from './device-data.ts';
import { readBytes } from './read.ts';

export class DeviceScalar<T extends DataType = DataType> extends DeviceData<T> implements api.DeviceScalar<T> {
  readonly [BRAND] = 'scalar';

  get buffer(): GPUBuffer {
    return this.expose(this.regions[0] as Region);
  }

  get byteOffset(): number {
    return (this.regions[0] as Region).start;
  }

  read(options?: CallOptions): Promise<ValueOf<T>> {
    return runPublic(this, 'read', options, [], (call) =>
      readBytes(call, this).then((bytes) => this.type.codec.read(new DataView(bytes), 0) as ValueOf<T>),
    );
  }

  write(value: InputOf<T>, options?: CallOptions): Handle {
    return runPublic(this, 'write', options, [], (call) => {
      checkValue(call, 'the value', this.type, value);
      const handle = writeItems(call, this.type, this.regions, encodeItems(call, this.type, [value]).bytes);
      const { allocation, start } = this.regions[0] as Region;
      const items = allocation.lists?.get(start)?.items as Region | undefined;
      // An empty list shows none of its items, so it does not matter that those have failed.
      if (items && value === 0) call.enqueue({ outcome: call.outcome, overwrites: [items] });
      return handle;
    });
  }

  reinterpret<U extends DataType>(type: U): api.DeviceScalar<U> {
    this.checkReinterpret(type);
    return new DeviceScalar(this.runtime, type, this.regions, this);
  }

  field(name: string): never {
    const site = this.check('field');
    const fields = this.type.members.filter((member) => member.name);
    const field = fields.find(({ key }) => key === String(name));
    if (!field) {
      const names = fields.map(({ key }) => key).join(', ');
      const fix = names ? `Use one of ${names}.` : 'Use the scalar itself.';
      invalid(site, `${this.type.name} has no field ${describe(name)}.`, fix);
    }
    const { type, byteOffset } = field;
    const { allocation, start } = this.regions[0] as Region;
    const region = new Region(allocation, start + byteOffset, 1, type.stride, type.size);
    return new DeviceScalar(this.runtime, type, [region], this) as never;
  }
}
