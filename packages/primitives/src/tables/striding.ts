// A table has room for as many groups as rows, and mostly holds far fewer. Its kernels therefore run on a small fixed
// grid, whose threads stride over what is live, so that unused room costs no time.
import { type DeviceArray, type Fragment, type LaunchConfig, u32, wgsl } from '@gridlaunch/launch-core';
import { bindArray, type Call, type LaunchDetails } from '@gridlaunch/launch-core/abi';
import { repeated } from '../common/constants.ts';
import { type Extent, groupsOf } from '../common/extent.ts';
import { histogramPolicy } from '../histogram/policy.ts';
import { launch } from '../passes/launch.ts';
import { piecesOf } from '../readers/pieces.ts';
import type { Reader } from '../readers/reader.ts';
import { traitsOf } from '../tuning/device.ts';

/** Two workgroups of this many words fit on a core that has 48 KiB for them all. */
const MOST_WORKGROUP_WORDS = 6080;

/** SwiftShader's time to start a thread, and to compile a kernel, grows with the workgroup's memory. */
const IN_SWIFTSHADER = { words: 1024, maxWorkgroups: 16, threads: 32 };

export interface Grid {
  readonly threads: number;
  /** How many words of memory a workgroup may use. */
  readonly words: number;
  readonly config: LaunchConfig;
  /** Runs the statements for each `step` below the number of items that a thread takes at a time. */
  eachStep(statements: Fragment): Fragment;
}

/** A grid for `capacity` items, of which a thread takes `each` at a time. */
export function stridingGrid(call: Call, capacity: number, each = 1): Grid {
  const { context } = call;
  const usual = {
    ...histogramPolicy(call, u32),
    words: Math.min(MOST_WORKGROUP_WORDS, traitsOf(context).workgroupBytes / 4 - 64),
  };
  const isSwiftShader = context.device.adapterInfo?.architecture === 'swiftshader';
  const { threads, maxWorkgroups, words } = isSwiftShader ? IN_SWIFTSHADER : usual;
  const workgroups = Math.max(1, Math.min(maxWorkgroups, Math.ceil(capacity / (threads * each))));
  // Written out, the steps keep their items in registers. In software, the time to compile them matters more.
  const eachStep = (statements: Fragment): Fragment =>
    traitsOf(context).isSoftware
      ? wgsl`for (var step = 0u; step < ${wgsl.raw(`${each}`)}; step++) { ${statements} }`
      : repeated('step', 0, each)`${statements}`;
  return { threads, words, eachStep, config: { items: workgroups * threads, workgroupSize: threads } };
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

/** Stores the reader's live items. */
export function writeLive(call: Call, name: string, reader: Reader, destination: DeviceArray): void {
  for (const piece of piecesOf(reader, destination)) {
    const [items, array] = [piece.of(reader), piece.in(destination)];
    const store = wgsl`${bindArray(array, 'output')}[index] = ${items.item(wgsl`index`)};`;
    launchStriding(call, name, items, store, { overwrites: [array] });
  }
}

/** Scratch that `clearWords` can clear, which it does four words at a time. */
export function wordsScratch(call: Call, capacity: number): DeviceArray {
  return call.scratch(u32, 4 * Math.ceil(capacity / 4));
}

/** Makes the live words zero. */
export function clearWords(call: Call, words: DeviceArray, live: Extent): void {
  launchStriding(call, 'clearWords', groupsOf(live, 4), wgsl`store4(${bindArray(words, 'output')}, index, vec4u());`);
}
