import type { Block } from '../memory/block.ts';
import type { Pipeline } from './pipeline.ts';

/** The bytes of a block that one binding shows. */
export interface Window {
  readonly offset: number;
  readonly size: number;
}

/** A texture or a sampler. */
export interface BoundResource {
  readonly argument: object;
  /** A plan keeps this function for other arguments, so it must keep none itself. */
  binding(argument: object): GPUBindingResource;
}

interface Branch {
  groups?: readonly GPUBindGroup[];
  next?: WeakMap<object, Branch>;
}

function descend(branch: Branch, key: object): Branch {
  branch.next ??= new WeakMap();
  let found = branch.next.get(key);
  if (!found) {
    found = {};
    branch.next.set(key, found);
  }
  return found;
}

/**
 * A pipeline with a window for each of its buffer bindings. It serves any blocks that have those windows, and keeps
 * the bind groups of each set of blocks, textures and samplers for as long as those live.
 */
export class Binder {
  #root: Branch = {};

  constructor(
    readonly device: GPUDevice,
    readonly pipeline: Pipeline,
    readonly windows: readonly Window[],
  ) {}

  /** Both lists are in the order of the pipeline's bindings. */
  groupsFor(blocks: readonly Block[], resources: readonly BoundResource[]): readonly GPUBindGroup[] {
    let branch = this.#root;
    for (const block of blocks) branch = descend(branch, block);
    for (const { argument } of resources) branch = descend(branch, argument);
    branch.groups ??= this.#create(blocks, resources);
    return branch.groups;
  }

  /** Forgets the bind groups, which may be invalid. */
  clear(): void {
    this.#root = {};
  }

  #create(blocks: readonly Block[], resources: readonly BoundResource[]): GPUBindGroup[] {
    const buffers = blocks.map(({ buffer, offset }, index) => {
      const window = this.windows[index] as Window;
      return { buffer, offset: offset + window.offset, size: window.size };
    });
    const others = resources.map((resource) => resource.binding(resource.argument));
    return this.pipeline.layouts.map((layout, group) => {
      const entries = (this.pipeline.groups[group] ?? []).map(({ binding, buffer }) => ({
        binding,
        resource: (buffer ? buffers : others).shift() as GPUBindingResource,
      }));
      return this.device.createBindGroup({ layout, entries });
    });
  }
}
