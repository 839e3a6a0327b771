// The host launches a fixed row of steps, and the device decides which of them sort by which digit.
//
// | Step | From | To |
// |---|---|---|
// | 0 | The input | The output. It is left out in place |
// | 1 | The input | The spare arrays |
// | 2, 4, … | The output | The spare arrays |
// | 3, 5, … | The spare arrays | The output |
//
// The buckets are finished, from the spare arrays into the output, just before the step `FALLBACK`.
import { type DeviceArray, type Fragment, u32 } from '@gridlaunch/launch-core';
import { type BoundParam, bindArray } from '@gridlaunch/launch-core/abi';
import { wgsl } from '../../common/bare.ts';
import { constants } from '../../common/constants.ts';
import { rankCode } from '../../operators/ranks.wgsl.ts';
import type { DigitsCode } from '../digits.wgsl.ts';
import { stateCode } from '../state.wgsl.ts';
import { distanceCode, placesCode } from './range.wgsl.ts';

/** How many steps any whole sort fits in; the first step of the fallback; and how many there are with that. */
export const [WHOLE_STEPS, FALLBACK, ALL_STEPS] = [10, 7, 16];

export function recordsCode(): Fragment {
  return wgsl`
    ${stateCode()}
    ${constants({ FALLBACK, ALL_STEPS })}
    // Tickets that start at these are past every tile. The fallback's steps stand by until they are woken.
    const IDLE = 1u << 30;
    const STANDING_BY = 1u << 29;
    // The fields of a step's record, after its tickets. The lowest rank takes two.
    const PLACE = 1u;
    const TURN = 2u;
    const SHIFT_BITS = 3u;
    const LOWEST_RANK = 4u;

    fn isScheduled(firstTicket: u32) -> bool { return firstTicket % ONE_DIGIT == 0; }`;
}

/** The digits' code for a pass, whose kernel has the parameter `state`. `rank` is an expression of `key`. */
export function scheduledDigitsCode(rank: Fragment): DigitsCode {
  return wgsl`
    ${recordsCode()}
    ${distanceCode()}
    ${rankCode(u32)}
    var<private> place: u32;
    var<private> turn: u32;
    var<private> shift: u32;
    var<private> lowest: vec2u;

    fn enterStep(step: u32) {
      let record = recordOf(step);
      place = atomicLoad(&state[record + PLACE]);
      turn = atomicLoad(&state[record + TURN]);
      shift = atomicLoad(&state[record + SHIFT_BITS]);
      lowest = vec2(atomicLoad(&state[record + LOWEST_RANK]), atomicLoad(&state[record + LOWEST_RANK + 1]));
    }

    fn keyWord(key: vec2u) -> u32 { return bitsFrom(shift, distanceFrom(lowest, ${rank})); }
    fn digitOf(rank: u32) -> u32 { return rank % RADIX; }` as DigitsCode;
}

export interface Schedule {
  readonly range: Fragment;
  readonly state: DeviceArray;
  /** Receives the `prefixMask` of the buckets to finish, or zeros if there are none. */
  readonly bucketMask: DeviceArray;
  /** An expression of `place`: the digits up to it are enough to leave small buckets. */
  readonly isEnough: Fragment;
  readonly inPlace: boolean;
}

function scheduleCode(range: Fragment, state: BoundParam): Fragment {
  return wgsl`
    ${recordsCode()}
    ${placesCode(range)}
    // The places in which keys differ, highest first.
    var<private> places: array<u32, 8>;
    var<private> varyingCount: u32;
    var<private> turn: u32;

    // Has the steps from the first on sort by so many of the highest digits. Any more than vary repeat the lowest.
    fn schedule(first: u32, passes: u32, ticket: u32) {
      var step = first;
      for (var left = passes; left > 0; left--) {
        let place = places[min(left, max(1, varyingCount)) - 1];
        let record = recordOf(step);
        ${state}[record] = ticket;
        ${state}[record + PLACE] = place;
        ${state}[record + TURN] = turn;
        ${state}[record + SHIFT_BITS] = shiftOf(place);
        ${state}[record + LOWEST_RANK] = lowestRank().x;
        ${state}[record + LOWEST_RANK + 1] = lowestRank().y;
        turn++;
        step += select(1u, 2u, step < 2);
      }
    }`;
}

/** Statements for one thread, once the digits are counted. */
export function scheduleStatements({ range, state: array, bucketMask, isEnough, inPlace }: Schedule): Fragment {
  const state = bindArray(array, 'inout');
  return wgsl`
    ${scheduleCode(range, state)}
    var top = 0u;
    for (var place = 0u; place < 8; place++) {
      if (place >= placeCount() || ${state}[recordOf(place)] == ONE_DIGIT) { continue; }
      places[varyingCount] = place;
      varyingCount++;
      if (top == 0 && ${isEnough}) { top = varyingCount; }
    }
    for (var step = 0u; step < ALL_STEPS; step++) { ${state}[recordOf(step)] = IDLE; }

    // In place the data must move an even number of times.
    let inPlace = ${u32(Number(inPlace))};
    var mask = vec2u();
    if (top > 0 && (top | inPlace) + 1 < varyingCount) {
      top |= inPlace;
      mask = prefixMask(places[top - 1]);
      schedule(top % 2, top, 0);
      schedule(FALLBACK, varyingCount | 1, STANDING_BY);
    } else {
      let passes = (max(1, varyingCount) + inPlace) & ~inPlace;
      schedule(1 - passes % 2, passes, select(0, ONE_DIGIT, varyingCount == 0));
    }
    ${bindArray(bucketMask, 'output')}[0] = mask;`;
}
