import { create, globals } from 'webgpu';

Object.assign(globalThis, globals);
// Timestamps would otherwise come in steps of 65 µs.
const gpu = create(['disable-dawn-features=timestamp_quantization']);
Object.defineProperty(globalThis, 'navigator', { value: { gpu, userAgent: '' } });
