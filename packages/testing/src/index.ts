export * from './assertions.ts';
export * from './builds.ts';
export * from './case.ts';
export * from './case-runner.ts';
export * from './inputs.ts';
export { capturable, inEveryMode } from './modes.ts';
export { POISON } from './poison.ts';
export * from './profiles.ts';
export * from './references.ts';
