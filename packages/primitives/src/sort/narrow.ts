// Keys of up to 32 bits take one pass for each digit, lowest first.
import { type Fragment, u32 } from '@gridlaunch/launch-core';
import type { Call } from '@gridlaunch/launch-core/abi';
import { wgsl } from '../common/bare.ts';
import { rankBits, rankFn } from '../operators/ranks.ts';
import { rankCode } from '../operators/ranks.wgsl.ts';
import { mapReader } from '../readers/reader.ts';
import { fixedDigitsCode } from './digits.wgsl.ts';
import { type Columns, countDigits, launchSteps, type SortJob } from './passes.ts';
import { RADIX_BITS } from './state.wgsl.ts';

const PLACES = [0, 1, 2, 3];

/** `spare` gives arrays that the passes may overwrite on their way. */
export function sortNarrow(call: Call, job: SortJob, spare: () => Columns): void {
  const { keyType, order, keys, out } = job;
  // The passes share the bits evenly. In place there is an even number, so that the last ends where the first began.
  const [beginBit, endBit] = rankBits(keyType, order);
  const needed = Math.max(1, Math.ceil((endBit - beginBit) / RADIX_BITS));
  const passes = job.inPlace ? needed + (needed % 2) : needed;
  const edge = (place: number): number =>
    beginBit + Math.ceil(((endBit - beginBit) * Math.min(place, passes)) / passes);
  // One word has a byte for each place.
  const byPlace = (value: (place: number) => number): Fragment =>
    wgsl`(${u32(PLACES.reduce((word, place) => word + value(place) * 256 ** place, 0))} >> (8 * place)) % 256`;
  const shift = byPlace((place) => edge(place) % 32);
  const mask = byPlace((place) => 2 ** (edge(place + 1) - edge(place)) - 1);

  const rank = rankFn(keyType, order.descending);
  const state = countDigits(call, job, {
    ranks: mapReader(keys, u32, (key) => wgsl`${rank}(${key})`),
    places: wgsl`${u32(passes)}`,
    digit: wgsl`(rank >> ${shift}) & ${mask}`,
  });

  const other = passes > 1 ? spare() : out;
  const targetOf = (step: number): Columns => ((passes - step) % 2 ? out : other);
  const steps = PLACES.slice(0, passes).map((step) => ({
    step,
    from: step > 0 ? targetOf(step - 1) : undefined,
    to: targetOf(step),
    isLast: step === passes - 1,
  }));
  launchSteps(call, job, fixedDigitsCode(rankCode(keyType, order.descending), keys.type, shift, mask), state, steps);
}
