export { kernelFromWgsl, type ShaderOptions } from './reflect/kernel-from-wgsl.ts';
