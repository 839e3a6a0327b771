export { arrayFromThree, contextFromThree, type ThreeArrayOptions, type ThreeContextOptions } from './three/adapter.ts';
export type { ThreeAttribute, ThreeRenderer, ThreeStorageNode } from './three/internals.ts';
