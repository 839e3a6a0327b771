// The limits on WGSL text. Whatever may go over tokens more than once, or recurse, reports here, and is stopped once
// it has used its allowance. So no text, however it is made, takes more than linear time or overflows the stack.
// Bare code is trusted, and has no meter.
import { fail, type Site } from '../errors/error.ts';

/** The longest code, in UTF-16 code units, with every fragment and device function in place. */
const MAX_SOURCE_LENGTH = 1_048_576;
const MAX_DEPTH = 512;
const BASE_STEPS = 1_048_576;
const STEPS_PER_UNIT = 16;

class Meter {
  #steps: number;
  #depth = 0;
  #sourceLength = 0;

  constructor(
    readonly site: Site,
    size: number,
  ) {
    this.#steps = BASE_STEPS + STEPS_PER_UNIT * size;
  }

  admit(length: number): void {
    this.#sourceLength += length;
    this.#steps += STEPS_PER_UNIT * length;
    if (this.#sourceLength > MAX_SOURCE_LENGTH)
      this.#refuse(`the code is longer than the limit of ${MAX_SOURCE_LENGTH} characters.`, 'Use several kernels.');
  }

  spend(steps: number): void {
    this.#steps -= steps;
    if (this.#steps >= 0) return;
    const fix = 'Check its syntax. Nest it less deeply, or move parts of it into functions.';
    this.#refuse('the code is past the limit on the work of rewriting it, for its length.', fix);
  }

  deeper<R>(work: () => R): R {
    if (++this.#depth > MAX_DEPTH)
      this.#refuse(`the code nests deeper than the limit of ${MAX_DEPTH} levels.`, 'Nest it less deeply.');
    try {
      return work();
    } finally {
      this.#depth--;
    }
  }

  #refuse(problem: string, fix: string): never {
    return fail(this.site, 'unsupported', problem, fix);
  }
}

// The meter of the work in progress. Work on text never waits, so all kernels can share this variable.
let meter: Meter | undefined;

/** Runs `work` with an allowance for `size` tokens. */
export function metered<R>(site: Site, size: number, work: () => R): R {
  const outer = meter;
  meter = new Meter(site, size);
  try {
    return work();
  } finally {
    meter = outer;
  }
}

/** Adds to the allowance for text that is about to be read. */
export function admitSource({ length }: string): void {
  meter?.admit(length);
}

export function spend(steps: number): void {
  meter?.spend(steps);
}

/** Runs one level of a recursion. */
export function deeper<R>(work: () => R): R {
  return meter ? meter.deeper(work) : work();
}
