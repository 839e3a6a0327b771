// From 2^20 items, a sort's scratch is at most 1.3 times its keys and values. A spare copy takes 1, and each tile a row
// of statuses. That row is too much for narrow keys in small tiles, which are therefore sorted in pieces.
import type { Context } from '@gridlaunch/launch-core';
import { longestBound, Piece } from '../readers/pieces.ts';
import { policyOf, type SortJob } from './passes.ts';
import { RADIX, RADIX_BITS, STATUSES_AT } from './state.wgsl.ts';

const LEAST_LENGTH = 2 ** 20;
/** The statuses' share of the data's bytes, with and without a spare copy. The rest is for the pool's rounding. */
const [BESIDE_SPARE, ALONE] = [0.2, 1.1];
/**
 * The most parts that the keys are cut into. It is enough for 8-bit keys in the smallest built-in tile, and launches
 * grow with its square.
 */
const MAX_PARTS = 8;

/** Into how many parts the keys must be cut. */
function partsFor(gpu: Context, job: SortJob): number {
  const { keys, values, order, inPlace } = job;
  if (keys.capacity < LEAST_LENGTH) return 1;
  const policy = policyOf(gpu, job);
  const share = (4 * RADIX) / (policy.threads * policy.keys * (keys.type.stride + (values?.type.stride ?? 0)));
  const needsSpare = inPlace || order.endBit - order.beginBit > RADIX_BITS;
  return !needsSpare && share <= ALONE ? 1 : Math.min(MAX_PARTS, Math.ceil(share / BESIDE_SPARE));
}

/** The most keys whose statuses fit in one binding. */
function mostKeys(gpu: Context, job: SortJob): number {
  const { threads, keys } = policyOf(gpu, job);
  return Math.floor((longestBound(gpu, 4) - STATUSES_AT) / RADIX) * threads * keys;
}

/** Cuts those of the pieces whose statuses would take too much. */
export function withinScratch(gpu: Context, job: SortJob, pieces: readonly Piece[]): Piece[] {
  const longest = Math.min(Math.ceil(job.keys.capacity / partsFor(gpu, job)), mostKeys(gpu, job));
  return pieces.flatMap((piece) => {
    const length = piece.end - piece.begin;
    if (length <= longest) return [piece];
    const parts = Math.ceil(length / longest);
    const edge = (part: number): number => piece.begin + Math.floor((length * part) / parts);
    return Array.from({ length: parts }, (_, part) => new Piece(edge(part), edge(part + 1)));
  });
}
