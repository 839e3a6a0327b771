// For tests and tuning sweeps: other tile shapes, and faults that make the fallbacks run.
export type { Faults, TileChoice, Tuning } from './tuning/overrides.ts';
export { withTuning } from './tuning/with-tuning.ts';
