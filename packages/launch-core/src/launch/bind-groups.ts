interface Branch {
  groups?: readonly GPUBindGroup[];
  next?: WeakMap<object, Branch>;
}

/** The bind groups of one pipeline and one set of buffers, for each arena, texture and sampler that still lives. */
export class BindGroups {
  #root: Branch = {};

  /** The place for the groups that use `first` and `others`. */
  at(first: object, others: readonly object[]): Branch {
    let branch = descend(this.#root, first);
    for (const key of others) branch = descend(branch, key);
    return branch;
  }

  clear(): void {
    this.#root = {};
  }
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
