import type { KernelCode } from '../kernel/kernel-code.ts';
import { wordSpan } from '../memory/copy.ts';
import type { Region } from '../memory/region.ts';
import type { Commands } from '../stream/commands.ts';
import type { RaisedError } from '../wgsl/usage.ts';
import type { Arguments } from './arguments.ts';
import { type BoundCode, bindCode } from './bind-code.ts';
import { type Grid, volume } from './config.ts';
import type { Dispatch } from './dispatch.ts';

const NONE: readonly object[] = [];
// The form of setBindGroup that takes a typed array converts no list.
const dynamicOffset = new Uint32Array(1);

/** A dispatch of a kernel from `defineKernel`. All that varies between its launches is in one uniform block. */
export class CodeDispatch implements Dispatch {
  readonly bound: BoundCode;
  readonly uses: readonly Region[];
  readonly reads: readonly Region[];
  readonly writes: readonly Region[];
  readonly uploadBytes: number;
  readonly raises: readonly RaisedError[];
  readonly #arguments: Arguments;
  readonly #words: readonly number[];
  readonly #resources: readonly object[];

  constructor(code: KernelCode, grid: Grid, checked: Arguments, words = checked.words) {
    this.bound = bindCode(code, grid, checked);
    for (let axis = 0; axis < 3; axis++) {
      words[axis] = grid.extent[axis] as number;
      words[4 + axis] = grid.workgroups[axis] as number;
    }
    words[7] = volume(grid.workgroups);
    this.bound.plan.views.forEach((view, slot) => {
      const word = code.offsets[slot] as number;
      words[word] = view?.offset ?? 0;
      words[word + 3] = view?.stride ?? 0;
    });
    this.uses = checked.uses;
    this.reads = checked.reads;
    this.writes = checked.writes;
    this.uploadBytes = 4 * words.length;
    this.raises = this.bound.raises;
    this.#arguments = checked;
    this.#words = words;
    this.#resources = checked.resources ? Array.from(checked.resources.values(), ({ argument }) => argument) : NONE;
  }

  groupsFor(arena: GPUBuffer, reports: readonly GPUBuffer[]): readonly GPUBindGroup[] {
    const { groups, pipeline, plan } = this.bound;
    const place = groups.at(arena, this.#resources);
    if (place.groups) return place.groups;
    const { resources, runtime } = this.#arguments;
    const entries = [
      { buffer: arena, size: this.uploadBytes },
      ...plan.bindings.map(({ block, offset, size }) => ({ buffer: block.buffer, offset, size })),
      ...Array.from(resources?.values() ?? [], (resource) => resource.binding()),
      ...reports.map((buffer) => ({ buffer })),
    ].map((resource, binding) => ({ binding, resource }));
    place.groups = pipeline.layouts.map((layout) => runtime.device.createBindGroup({ layout, entries }));
    return place.groups;
  }

  bind(batch: Commands, reports: readonly GPUBuffer[]): GPUComputePassEncoder {
    const at = batch.upload(this.#words);
    for (const { region, word } of this.#arguments.copies) {
      const { offset, bytes } = wordSpan(region);
      batch.commands().copyBufferToBuffer(region.allocation.block.buffer, offset, batch.arena, at + 4 * word, bytes);
    }
    const pass = batch.passFor(this.bound.pipeline.get());
    dynamicOffset[0] = at;
    pass.setBindGroup(0, this.groupsFor(batch.arena, reports)[0] as GPUBindGroup, dynamicOffset, 0, 1);
    return pass;
  }
}
