// Keys for code. Algorithms build their templates anew in every call, so finding a key must cost little.
import { Cache } from '../util/cache.ts';

// Each copy of this package puts a random tag in its keys, since keys from two copies can meet in one cache.
const COPY = Math.random().toString(36).slice(2);
let keyCount = 0;
const shortKeys = new Cache<string, string>(8192, (_, text) => (1 + text.length) / 2048);

/** A short stand-in for `text`. It never stands for another, so forgetting one costs only a cache miss. */
export function shortKey(text: string): string {
  return shortKeys.obtain(text, () => `${COPY}.${keyCount++}`);
}

export type Part = string | number;

const REMEMBERED = 8;

export function areSame(a: readonly Part[], b: readonly Part[]): boolean {
  if (a.length !== b.length) return false;
  for (let at = 0; at < a.length; at++) if (a[at] !== b[at]) return false;
  return true;
}

/** The keys of one template's text, for whatever is put in it. */
export class TextKeys {
  readonly #key: string;
  /** The parts and keys of recent calls. Comparing with these is far cheaper than joining and hashing the parts. */
  readonly #recent: { readonly parts: readonly Part[]; readonly key: string }[] = [];

  constructor(text: string) {
    this.#key = shortKey(text);
  }

  keyWith(parts: readonly Part[]): string {
    if (parts.length === 0) return this.#key;
    for (const known of this.#recent) if (areSame(known.parts, parts)) return known.key;
    const key = shortKey(`${this.#key}|${parts.join('|')}`);
    if (this.#recent.unshift({ parts, key }) > REMEMBERED) this.#recent.pop();
    return key;
  }
}
