import type { Block } from '../memory/block.ts';
import { Cache } from '../util/cache.ts';
import type { BindGroups } from './bind-groups.ts';
import type { Pipeline } from './pipeline.ts';

/** A pipeline with particular arrays. A repeated launch finds it again, and creates nothing. */
export interface Bound {
  readonly pipeline: Pipeline;
  readonly blocks: readonly Block[];
  readonly groups: BindGroups;
}

/** A context's compiled kernels. */
export class Pipelines {
  readonly compiled = new Cache<string, Pipeline>(1024);
  readonly bound = new Cache<string, Bound>(8192);

  /** Drops the bind groups of a block, which would keep its buffer from being collected. */
  forget(block: Block): void {
    this.bound.deleteWhere(({ blocks }) => blocks.includes(block));
  }

  clear(): void {
    this.compiled.clear();
    this.bound.clear();
  }
}
