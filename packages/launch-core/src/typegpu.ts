export { arrayFromTgpu } from './typegpu/buffers.ts';
export { deviceFnFromTgpu } from './typegpu/functions.ts';
export { type TypeOfSchema, typeFromTgpu } from './typegpu/schemas.ts';
