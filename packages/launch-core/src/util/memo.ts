/** A deeper chain of definitions gives no value, so that it cannot overflow the stack. */
const MAX_DEPTH = 64;

/** Works out a value once for each key. A definition that needs its own value gets nothing for it. */
export class Memo<Key, Value> {
  readonly #known = new Map<Key, Value | undefined>();
  #depth = 0;

  constructor(readonly define: (key: Key) => Value | undefined) {}

  of(key: Key): Value | undefined {
    if (!this.#known.has(key) && this.#depth < MAX_DEPTH) {
      this.#known.set(key, undefined);
      this.#depth++;
      this.#known.set(key, this.define(key));
      this.#depth--;
    }
    return this.#known.get(key);
  }

  clear(): void {
    this.#known.clear();
  }
}
