import {
  d,
  isBuffer,
  isBufferBinding,
  type StorageFlag,
  type TgpuBuffer,
  type TgpuMutable,
  type TgpuReadonly,
} from 'typegpu';
import { describe, runCall } from '../abi.ts';
import { checkContext } from '../errors/check-context.ts';
import { type CallOptions, type Context, type DeviceArray, GridlaunchError } from '../index.ts';
import { STORAGE } from '../util/usage-flags.ts';
import { convertSchema, type TypeOfSchema } from './schemas.ts';

/**
 * Finds a buffer's device, which TypeGPU keeps under a symbol that it does not export. If a release moves it, the
 * device still refuses a foreign buffer.
 */
function deviceOf(buffer: object): GPUDevice | undefined {
  const hidden = buffer as Record<symbol, { device?: GPUDevice } | undefined>;
  return Object.getOwnPropertySymbols(buffer)
    .map((key) => hidden[key]?.device)
    .find(Boolean);
}

/**
 * An array over a TypeGPU buffer, with no copy: the elements of a `d.arrayOf`, or else one item. TypeGPU still owns the
 * buffer. Its own calls reach the device at once, so await `gpu.flush()` before those that must follow gridlaunch's.
 */
export function arrayFromTgpu<S extends d.BaseData>(
  gpu: Context,
  buffer: (TgpuBuffer<S> & StorageFlag) | TgpuMutable<S> | TgpuReadonly<S>,
  options?: CallOptions,
): DeviceArray<TypeOfSchema<S extends d.WgslArray<infer Element> ? Element : S>>;
export function arrayFromTgpu(gpu: Context, given: unknown, options?: CallOptions): DeviceArray {
  checkContext('arrayFromTgpu', gpu);
  return runCall(gpu, 'arrayFromTgpu', options, [], (call) => {
    const refusal = (problem: string, fix: string) => new GridlaunchError(call, 'invalid-argument', problem, fix);
    const buffer = isBufferBinding(given) ? given.buffer : given;
    if (!isBuffer(buffer)) {
      const fix = 'Pass what root.createBuffer or root.createMutable returns. For a GPUBuffer, use gpu.wrap.';
      throw refusal(`the buffer is ${describe(given)}.`, fix);
    }
    if (buffer.destroyed) throw refusal('the buffer has been destroyed.', 'Destroy it after its last use.');
    if ((deviceOf(buffer) ?? gpu.device) !== gpu.device) {
      const fix = 'Share one: createContext({ device: root.device }), or tgpu.initFromDevice({ device: gpu.device }).';
      throw refusal('the buffer belongs to another device.', fix);
    }
    const schema: d.BaseData = buffer.dataType;
    const [item, length] = d.isWgslArray(schema) ? [schema.elementType, schema.elementCount] : [schema, 1];
    const type = convertSchema(call, 'item', item);
    if (!(buffer.buffer.usage & STORAGE)) {
      throw refusal('the buffer lacks the usage storage.', "Call $usage('storage') on it before its first use.");
    }
    return gpu.wrap(buffer.buffer, type, { length });
  });
}
