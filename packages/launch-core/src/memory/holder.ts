import type { Context } from '../context/context.ts';
import { Owner } from './scope.ts';

/** A scope for work that is done in several pieces, on any contexts. */
export class Holder {
  readonly #owner: Owner;
  readonly #root: Owner;

  constructor(parent?: Holder) {
    this.#owner = new Owner(parent ? parent.#owner : undefined);
    this.#root = parent ? parent.#root : this.#owner;
  }

  /** Holds what `work` allocates. The outermost holder is a part of the scope, if any, that it is first run in. */
  run<R>(gpu: Context, work: () => R): R {
    const { runtime } = gpu;
    const outer = runtime.owner;
    let isOwn = false;
    for (let each = outer; each; each = each.parent) isOwn ||= each === this.#root;
    if (!isOwn) this.#root.parent ??= outer;
    runtime.owner = this.#owner;
    try {
      return work();
    } finally {
      runtime.owner = outer;
    }
  }

  /** Frees what it holds, except what is in `value`. */
  keepOnly(value: unknown): void {
    this.#owner.keepOnly(value);
  }

  /** The same, and passes the rest on to its parent. */
  close(value?: unknown): void {
    this.#owner.close(value);
  }
}
