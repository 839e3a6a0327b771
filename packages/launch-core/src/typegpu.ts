export { arrayFromTgpu } from './typegpu/buffers.ts';
export { deviceFnFromTgpu, type ParamsOf, type ReturnOf } from './typegpu/functions.ts';
export { type ItemSchema, type TypeOfSchema, typeFromTgpu } from './typegpu/schemas.ts';
