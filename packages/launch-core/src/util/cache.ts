/** A bounded map that forgets the keys that have gone unused the longest. */
export class Cache<Key, Value> {
  // Two generations make a hit one lookup, where keeping an exact order would cost three.
  #young = new Map<Key, Value>();
  #old = new Map<Key, Value>();
  readonly #generationSize: number;

  constructor(capacity: number) {
    this.#generationSize = capacity / 2;
  }

  obtain(key: Key, make: () => Value): Value {
    let value = this.#young.get(key);
    if (value !== undefined) return value;
    value = this.#old.get(key) ?? make();
    if (this.#young.size >= this.#generationSize) {
      this.#old = this.#young;
      this.#young = new Map();
    }
    this.#young.set(key, value);
    return value;
  }

  deleteWhere(test: (value: Value) => boolean): void {
    for (const generation of [this.#young, this.#old]) {
      for (const [key, value] of generation) if (test(value)) generation.delete(key);
    }
  }

  clear(): void {
    this.#young.clear();
    this.#old.clear();
  }
}
