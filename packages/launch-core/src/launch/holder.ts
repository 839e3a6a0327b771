import type { Context } from '../api/objects.ts';
import { runtimeOf } from './runtime.ts';
import { DataScope } from './scope.ts';

/** A scope for work that is done in several pieces, on any contexts. */
export class Holder {
  readonly #scope: DataScope;
  readonly #root: DataScope;

  constructor(parent?: Holder) {
    this.#scope = new DataScope(parent ? parent.#scope : undefined);
    this.#root = parent ? parent.#root : this.#scope;
  }

  /**
   * Runs `work`, and owns what it allocates. The outermost holder becomes a part of the scope, if any, that it is first
   * run in.
   */
  run<R>(gpu: Context, work: () => R): R {
    const runtime = runtimeOf(gpu);
    const outer = runtime.ambient.scope;
    let isOwn = false;
    for (let each = outer; each; each = each.parent) isOwn ||= each === this.#root;
    if (!isOwn) this.#root.parent ??= outer;
    return runtime.within({ scope: this.#scope }, work);
  }

  /** Frees what it owns, except what is in `value`. */
  keepOnly(value: unknown): void {
    this.#scope.keepOnly(value);
  }

  /** Frees what it owns, except what is in `value`, which it passes on to its parent. */
  close(value?: unknown): void {
    this.#scope.close(value);
  }
}
