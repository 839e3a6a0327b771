// Orders a few thousand entries by counting, for each, how many are lower. That is more work than a sort, but many
// workgroups share it, and none waits for another.
import { type DeviceFn, wgsl } from '@gridlaunch/launch-core';
import { bindArray, type Call } from '@gridlaunch/launch-core/abi';
import { constants } from '../common/constants.ts';
import { type Extent, groupsOf } from '../common/extent.ts';
import { gridOf, launch } from '../passes/launch.ts';
import { arrayReader, type Reader, within } from '../readers/reader.ts';
import { traitsOf } from '../tuning/device.ts';

/** How many entries a workgroup places, and how many others a thread loads at a time. */
const [OWN, LOADS] = [4, 8];

/** The `wanted` lowest entries, lowest first. No other entry may equal one of those. */
export function lowestOf(call: Call, entries: Reader, less: DeviceFn, wanted: Extent): Reader {
  const threads = Math.min(256, traitsOf(call.context).maxThreads);
  const lowest = call.scratch(entries.type, wanted.capacity);
  const code = wgsl`
    ${constants({ THREADS: threads, OWN, LOADS })}
    var<workgroup> places: array<atomic<u32>, OWN>;

    fn entryAt(index: u32) -> ${entries.type} { return ${entries.item(wgsl`min(index, ${entries.count} - 1)`)}; }

    fn main(t: Thread) {
      let first = t.workgroup * OWN;
      if (first >= ${entries.count}) { return; }
      var owned: array<${entries.type}, OWN>;
      var lower: array<u32, OWN>;
      for (var own = 0u; own < OWN; own++) { owned[own] = entryAt(first + own); }
      for (var index = t.local; index < ${entries.count}; index += LOADS * THREADS) {
        var others: array<${entries.type}, LOADS>;
        for (var load = 0u; load < LOADS; load++) { others[load] = entryAt(index + load * THREADS); }
        for (var load = 0u; load < LOADS; load++) {
          let isLive = index + load * THREADS < ${entries.count};
          for (var own = 0u; own < OWN; own++) { lower[own] += u32(isLive & ${less}(others[load], owned[own])); }
        }
      }
      for (var own = 0u; own < OWN; own++) { atomicAdd(&places[own], lower[own]); }
      workgroupBarrier();
      if (t.local >= OWN || first + t.local >= ${entries.count}) { return; }
      let place = atomicLoad(&places[t.local]);
      if (place < ${wanted.count}) { ${bindArray(lowest, 'output')}[place] = entryAt(first + t.local); }
    }`;
  launch(call, 'placeEntries', gridOf(call, groupsOf(entries, OWN), threads), code);
  return within(arrayReader(lowest), wanted);
}
