// The files that `sum` and `sort` reach import their `wgsl` from here, so that a program with no code of its own is
// bundled without the passes for users' code. docs/abi.md says what bare code may hold. Above all, no operator in it
// may act on a 64-bit number.
export { bareFn as deviceFn, bareKernel as defineKernel, bareWgsl as wgsl } from '@gridlaunch/launch-core/abi';
