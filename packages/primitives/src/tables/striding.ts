// A table has room for as many groups as rows, and mostly holds far fewer. Its kernels therefore run on a small fixed
// grid, whose threads stride over what is live, so that unused room costs no time.
import { type DeviceArray, type Fragment, type LaunchConfig, u32, wgsl } from '@gridlaunch/launch-core';
import { bindArray, type Call, type LaunchDetails } from '@gridlaunch/launch-core/abi';
import { joined, repeated } from '../common/constants.ts';
import type { Extent } from '../common/extent.ts';
import { histogramPolicy } from '../histogram/policy.ts';
import { launch } from '../passes/launch.ts';
import { piecesOf } from '../readers/pieces.ts';
import type { Reader } from '../readers/reader.ts';
import { traitsOf } from '../tuning/device.ts';

/** Two workgroups of this many words fit on a core that has 48 KiB for them all. */
const MOST_WORKGROUP_WORDS = 6080;

/** SwiftShader's time to start a thread, and to compile a kernel, grows with the workgroup's memory. */
const IN_SWIFTSHADER = { words: 1024, maxWorkgroups: 16, threads: 32, windows: 1 };

export interface Grid {
  readonly threads: number;
  readonly workgroups: number;
  /** How many words of memory a workgroup may use. */
  readonly words: number;
  /** The most times that it pays to read the rows, if each time keeps another window of the totals in that memory. */
  readonly windows: number;
  /** Whether a kernel should drop the paths that it cannot take. In software, it pays more that calls share a kernel. */
  readonly specialises: boolean;
  readonly config: LaunchConfig;
  /** Runs the statements for each `step` below the number of items that a thread takes at a time. */
  eachStep(statements: Fragment): Fragment;
}

/** A grid for `capacity` items, of which a thread takes `each` at a time. */
export function stridingGrid(call: Call, capacity: number, each = 1, shape = histogramPolicy(call, u32)): Grid {
  const { context } = call;
  const usual = {
    ...shape,
    windows: 6,
    words: Math.min(MOST_WORKGROUP_WORDS, traitsOf(context).workgroupBytes / 4 - 64),
  };
  const isSwiftShader = context.device.adapterInfo?.architecture === 'swiftshader';
  const { threads, maxWorkgroups, words, windows } = isSwiftShader ? IN_SWIFTSHADER : usual;
  const workgroups = Math.max(1, Math.min(maxWorkgroups, Math.ceil(capacity / (threads * each))));
  // Written out, the steps keep their items in registers. In software, the time to compile them matters more.
  const eachStep = (statements: Fragment): Fragment =>
    traitsOf(context).isSoftware
      ? wgsl`for (var step = 0u; step < ${wgsl.raw(`${each}`)}; step++) { ${statements} }`
      : repeated('step', 0, each)`${statements}`;
  return {
    threads,
    workgroups,
    words,
    windows,
    eachStep,
    specialises: !traitsOf(context).isSoftware,
    config: { items: workgroups * threads, workgroupSize: threads },
  };
}

/** Twice the threads, in smaller workgroups. Those keep the cores evenly busy where the time for an item varies. */
export function narrowGrid(call: Call, capacity: number, each = 1): Grid {
  const wide = histogramPolicy(call, u32);
  const threads = Math.min(wide.threads, 256);
  return stridingGrid(call, capacity, each, {
    ...wide,
    threads,
    maxWorkgroups: (2 * wide.maxWorkgroups * wide.threads) / threads,
  });
}

/** Runs `statements` once for each live `index`. */
export function launchStriding(
  call: Call,
  name: string,
  extent: Extent,
  statements: Fragment,
  details?: LaunchDetails,
): void {
  const { threads, config } = stridingGrid(call, extent.capacity);
  const code = wgsl`
    fn main(t: Thread) {
      let live = ${extent.count};
      for (var index = t.index; index < live; index += t.workgroupCount.x * ${u32(threads)}) { ${statements} }
    }`;
  launch(call, name, config, code, details);
}

/** What is to be stored, and where. */
export type Write = readonly [reader: Reader, destination: DeviceArray];

/** Stores the live items of readers that have one extent. */
export function writeLive(call: Call, ...writes: readonly [Write, ...Write[]]): void {
  const [[first]] = writes;
  for (const piece of piecesOf(first, ...writes.flat())) {
    const stores = writes.map(
      ([reader, array]) =>
        wgsl`${bindArray(piece.in(array), 'output')}[index] = ${piece.of(reader).item(wgsl`index`)};`,
    );
    const overwrites = writes.map(([, array]) => piece.in(array));
    launchStriding(call, 'finishGroups', piece.of(first), joined(stores), { overwrites });
  }
}

/** Scratch that kernels can load and store four words at a time. */
export function wordsScratch(call: Call, capacity: number): DeviceArray {
  return call.scratch(u32, 4 * Math.ceil(capacity / 4));
}

/** Scratch that starts with `each` zeros for every live item. */
export function zeroedWords(call: Call, each: number, items: Extent): DeviceArray {
  const words = wordsScratch(call, items.capacity * each);
  const quads = { capacity: words.length / 4, count: wgsl`((${items.count}) * ${u32(each)} + 3) / 4`, counted: true };
  launchStriding(call, 'clearWords', quads, wgsl`store4(${bindArray(words, 'output')}, index, vec4u());`);
  return words;
}
