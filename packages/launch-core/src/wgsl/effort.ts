// The limits on WGSL text. Whatever may go over tokens more than once, or recurse, reports here, and is stopped once
// it has used its allowance. So no text, however it is made, takes more than linear time or overflows the stack.
import { fail, type Site } from '../errors/error.ts';

/** In UTF-16 code units, with every fragment and device function in place. */
const MAX_SOURCE_LENGTH = 2 ** 20;
const MAX_DEPTH = 512;
const BASE_STEPS = 2 ** 20;
const STEPS_PER_UNIT = 16;

interface Meter {
  readonly site: Site;
  steps: number;
  depth: number;
  sourceLength: number;
}

// Work on text never waits, so all kernels can share this.
let meter: Meter | undefined;

/** Runs `work` with an allowance for `size` tokens. */
export function metered<R>(site: Site, size: number, work: () => R): R {
  const outer = meter;
  meter = { site, steps: BASE_STEPS + STEPS_PER_UNIT * size, depth: 0, sourceLength: 0 };
  try {
    return work();
  } finally {
    meter = outer;
  }
}

/** Adds to the allowance for text that is about to be read. */
export function admitSource({ length }: string): void {
  if (!meter) return;
  meter.sourceLength += length;
  meter.steps += STEPS_PER_UNIT * length;
  if (meter.sourceLength <= MAX_SOURCE_LENGTH) return;
  fail(
    meter.site,
    'unsupported',
    `the code is longer than the limit of ${MAX_SOURCE_LENGTH} characters.`,
    'Use several kernels.',
  );
}

export function spend(steps: number): void {
  if (!meter) return;
  meter.steps -= steps;
  if (meter.steps >= 0) return;
  const problem = 'the code is past the limit on the work of rewriting it, for its length.';
  fail(
    meter.site,
    'unsupported',
    problem,
    'Check its syntax. Nest it less deeply, or move parts of it into functions.',
  );
}

/** Runs one level of a recursion. */
export function deeper<R>(work: () => R): R {
  const own = meter;
  if (own && ++own.depth > MAX_DEPTH) {
    fail(
      own.site,
      'unsupported',
      `the code nests deeper than the limit of ${MAX_DEPTH} levels.`,
      'Nest it less deeply.',
    );
  }
  try {
    return work();
  } finally {
    if (own) own.depth--;
  }
}
