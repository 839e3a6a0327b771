/** A bounded map that forgets the keys that have gone unused the longest. */
export class Cache<Key, Value> {
  // Entries are kept in two generations, so that a hit is one lookup. Keeping an exact order would cost three.
  #young = new Map<Key, Value>();
  #old = new Map<Key, Value>();
  #youngWeight = 0;
  readonly #generationSize: number;

  /** `weigh` tells how many places of the `capacity` an entry takes. */
  constructor(
    capacity: number,
    readonly weigh: (value: Value, key: Key) => number = () => 1,
  ) {
    this.#generationSize = capacity / 2;
  }

  get(key: Key): Value | undefined {
    const old = this.#young.has(key) ? undefined : this.#old.get(key);
    return old === undefined ? this.#young.get(key) : this.obtain(key, () => old);
  }

  obtain(key: Key, make: () => Value): Value {
    let value = this.#young.get(key);
    if (value !== undefined) return value;
    value = this.#old.get(key) ?? make();
    if (this.#youngWeight >= this.#generationSize) {
      this.#old = this.#young;
      this.#young = new Map();
      this.#youngWeight = 0;
    }
    this.#youngWeight += Math.ceil(this.weigh(value, key));
    this.#young.set(key, value);
    return value;
  }

  clear(): void {
    this.#young.clear();
    this.#youngWeight = 0;
    this.#old.clear();
  }
}
