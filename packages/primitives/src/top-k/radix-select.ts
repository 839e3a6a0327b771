// Radix select: each pass counts one digit among the keys that share the digits found so far, and finds the digit of
// the k-th best. The keys up to that one are then selected in their input order, and only those are sorted.
import { bool, type DeviceArray, type Fragment, u32, vec, wgsl } from '@gridlaunch/launch-core';
import { bindArray, type Call } from '@gridlaunch/launch-core/abi';
import { workgroupScanCode } from '../collectives/workgroup-scan.wgsl.ts';
import { constants } from '../common/constants.ts';
import { toDeviceFn } from '../common/device-function.ts';
import type { Extent } from '../common/extent.ts';
import type { BinOfCode } from '../histogram/count.wgsl.ts';
import { countInto } from '../histogram/plan.ts';
import { mergeSortInto } from '../merge/plan.ts';
import { countingFold } from '../operators/monoid.ts';
import { launch, withStoredCount } from '../passes/launch.ts';
import { stored } from '../passes/write-items.ts';
import { zeroedScratch } from '../passes/zeroed.ts';
import { arrayReader, gatherReader, mapReader, type Reader, within } from '../readers/reader.ts';
import { scanAndEmit } from '../scan/emit.ts';

const DIGIT_BITS = 11;
const DIGITS = 2 ** DIGIT_BITS;
const PICK_THREADS = 128;

/** One digit of a rank of two words, low word first. */
interface Place {
  /** The bits of the digit, and those of the digits before it. */
  readonly mask: [number, number];
  readonly known: [number, number];
  readonly shift: number;
}

/** Gives the digits of a rank, highest first. A rank of one word stands in the high word. */
function placesOf(width: number): Place[] {
  const places: Place[] = [];
  const known: [number, number] = [0, 0];
  for (let end = 64; end > 64 - width; ) {
    const begin = Math.max(end - DIGIT_BITS, 64 - width, end > 32 ? 32 : 0);
    const bits = 2 ** (end - begin) - 1;
    const mask: [number, number] = begin < 32 ? [bits * 2 ** begin, 0] : [0, bits * 2 ** (begin - 32)];
    places.push({ mask, known: [...known], shift: begin % 32 });
    known[0] += mask[0];
    known[1] += mask[1];
    end = begin;
  }
  return places;
}

/** `found` has the two words of the k-th rank as far as they are known, and then how many ranks are below those. */
function pickCode(
  call: Call,
  counts: DeviceArray,
  found: DeviceArray,
  { mask, shift }: Place,
  wanted: Fragment,
): Fragment {
  const state = bindArray(found, 'inout');
  return wgsl`
    ${workgroupScanCode(call.context, PICK_THREADS, countingFold(u32).monoid)}
    ${constants({ OWN_DIGITS: DIGITS / PICK_THREADS })}

    fn main(t: Thread) {
      enter(t);
      let known = ${state}[2];
      var own = 0u;
      for (var step = 0u; step < OWN_DIGITS; step++) { own += ${counts}[thread * OWN_DIGITS + step]; }
      var below = known + workgroupScan(own).before;
      storageBarrier();
      for (var digit = thread * OWN_DIGITS; digit < (thread + 1) * OWN_DIGITS; digit++) {
        if (below < ${wanted} && ${wanted} <= below + ${counts}[digit]) {
          ${state}[${u32(mask[0] ? 0 : 1)}] |= digit << ${u32(shift)};
          ${state}[2] = below;
        }
        below += ${counts}[digit];
      }
    }`;
}

/** The indices of the `k` lowest ranks, lowest first. Only their `width` high bits count. */
export function selectByRadix(call: Call, given: Reader, width: number, k: Extent): Reader {
  const wanted = withStoredCount(call, k);
  const Rank = vec(u32, 2);
  const ranks = mapReader(given, Rank, (x) => (width === 64 ? x : wgsl`vec2(0, ${x})`));
  const places = placesOf(width);
  const found = zeroedScratch(call, 3);
  const allCounts = zeroedScratch(call, places.length * DIGITS);
  const kth = wgsl`vec2(${found}[0], ${found}[1])`;
  places.forEach((place, pass) => {
    const counts = allCounts.subarray(pass * DIGITS, (pass + 1) * DIGITS);
    const binning = wgsl`
      var<private> prefix: vec2u;
      fn prepare() { prefix = ${kth}; }
      fn binOf(x: Item, index: u32) -> u32 {
        let digit = x & ${Rank(place.mask)};
        return select(~0u, (digit.x | digit.y) >> ${u32(place.shift)}, all((x & ${Rank(place.known)}) == prefix));
      }` as BinOfCode;
    countInto(call, 'countRanks', { reader: ranks, binning, weight: wgsl`1`, counts });
    launch(
      call,
      'pickDigit',
      { workgroups: 1, workgroupSize: PICK_THREADS },
      pickCode(call, counts, found, place, wanted.count),
    );
  });

  // The keys that tie with the k-th come last, and only as many of them as there is room for.
  const chosen = call.scratch(u32, wanted.capacity);
  const { known, mask } = places.at(-1) as Place;
  const significant = wgsl`x & ${Rank([known[0] + mask[0], known[1] + mask[1]])}`;
  scanAndEmit(call, {
    name: 'selectBest',
    reader: ranks,
    fold: {
      ...countingFold(Rank),
      lift: wgsl`vec2(u32(u64Less(${significant}, ${kth})), u32(all(${significant} == ${kth})))`,
    },
    emit: wgsl`
      let to = select(${found}[2] + before.y, before.x, own.x > 0);
      if (own.x + own.y > 0 && to < ${wanted.count}) { ${bindArray(chosen, 'output')}[to] = index; }`,
    overwrites: [chosen],
  });
  const indices = within(arrayReader(chosen), wanted);
  const best = stored(call, gatherReader(ranks, indices));
  const [keysOut, valuesOut] = [call.scratch(Rank, wanted.capacity), call.scratch(u32, wanted.capacity)];
  const less = toDeviceFn(call, 'less', 'u64Less(a, b)', { a: Rank, b: Rank }, bool);
  mergeSortInto(call, { less, keys: best, values: indices, keysOut, valuesOut });
  return within(arrayReader(valuesOut), indices);
}
