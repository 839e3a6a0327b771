// The words that the kernels of one sort share: a record for each step, then the counts of each digit, and then a row
// of statuses for each tile. A step is one launch of the pass's kernel.
import type { Fragment } from '@gridlaunch/launch-core';
import { wgsl } from '../common/bare.ts';
import { constants } from '../common/constants.ts';

export const RADIX_BITS = 8;
export const RADIX = 256;
/** How many digits the widest key has. A digit's number is its place. */
const MAX_PLACES = 8;

const COUNTS_AT = RADIX;
export const STATUSES_AT = COUNTS_AT + MAX_PLACES * RADIX;

export function stateCode(): Fragment {
  return wgsl`
    ${constants({ RADIX, COUNTS_AT, STATUSES_AT })}
    // A step's tickets start here if all keys have the same digit, so that its tiles learn it at no cost.
    const ONE_DIGIT = 1u << 31;

    // A record starts with the counter from which the step's workgroups draw their tickets.
    fn recordOf(step: u32) -> u32 { return 8 * step; }`;
}
