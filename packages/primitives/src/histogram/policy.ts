import type { DataType } from '@gridlaunch/launch-core';
import type { Call } from '@gridlaunch/launch-core/abi';
import { traitsOf } from '../tuning/device.ts';
import { tuningOf } from '../tuning/overrides.ts';
import type { HistogramPolicy } from '../tuning/policies.ts';

const POLICY: HistogramPolicy = { threads: 1024, quads: 2, maxWorkgroups: 256 };

export function histogramPolicy(call: Call, item: DataType): HistogramPolicy {
  const { threads, quads, maxWorkgroups } = { ...POLICY, ...tuningOf(call.context).histogram };
  const fitting = Math.min(threads, traitsOf(call.context).maxThreads);
  return {
    threads: fitting,
    quads: Math.max(1, Math.floor((quads * 4) / Math.max(4, item.stride))),
    // Smaller workgroups come in greater number, so that the grid keeps as many threads.
    maxWorkgroups: maxWorkgroups * (threads / fitting),
  };
}

/** How many words of bins each workgroup keeps for itself: none if they do not fit. Rounding up lets sizes share a pipeline. */
export function privateWords(call: Call, words: number): number {
  const most = traitsOf(call.context).workgroupBytes / 4 - 64;
  return words > most ? 0 : Math.min(most, Math.max(256, 2 ** Math.ceil(Math.log2(words))));
}
