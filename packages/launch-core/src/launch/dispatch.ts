import type { Region } from '../memory/region.ts';
import type { Commands } from '../stream/commands.ts';
import type { RaisedError } from '../wgsl/usage.ts';
import type { Bound } from './pipelines.ts';

/** What a kernel makes of checked arguments. It never changes, so any number of launches may share it. */
export interface Dispatch {
  readonly bound: Bound;
  readonly uses: readonly Region[];
  readonly reads: readonly Region[];
  readonly writes: readonly Region[];
  readonly uploadBytes: number;
  readonly raises: readonly RaisedError[];
  /** Makes the bind groups if they do not exist. `reports` are the buffers of the pipeline's reports. */
  groupsFor(arena: GPUBuffer, reports: readonly GPUBuffer[]): readonly GPUBindGroup[];
  /** Encodes all that precedes the dispatch itself, and returns the pass for it. */
  bind(batch: Commands, reports: readonly GPUBuffer[]): GPUComputePassEncoder;
}
