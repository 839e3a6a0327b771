// For tests and tuning sweeps: other tile shapes, and faults that make the fallbacks run.
export type { Faults, TileChoice, Tuning } from './tuning/overrides.ts';
export type {
  ExchangeShape,
  HistogramPolicy,
  LookBackPolicy,
  ReducePolicy,
  RunsPolicy,
  ScanPolicy,
  SortPolicy,
  TileShape,
} from './tuning/policies.ts';
export { withTuning } from './tuning/with-tuning.ts';
