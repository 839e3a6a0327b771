import { type DeviceArray, type Fragment, type I32, type U32, u32, wgsl } from '@gridlaunch/launch-core';
import { bindArray, type Call, type Precondition } from '@gridlaunch/launch-core/abi';
import { checkFields, invalid, isPlain } from '../common/checks.ts';
import { type Extent, extentOf, groupsOf, sharedExtent } from '../common/extent.ts';
import { launchEach } from '../passes/launch.ts';
import { zeroedScratch } from '../passes/zeroed.ts';
import { type Either, type Input, readInput } from '../readers/input.ts';
import { assumeRanges } from '../readers/preconditions.ts';
import { indexedReader, type Reader, within } from '../readers/reader.ts';
import type { Inputs } from '../results/results.ts';

type Offsets = Input<U32> | Input<I32>;

/** n + 1 ascending offsets, or where each of n segments begins and ends. */
export type Segments = Offsets | { readonly begin: Offsets; readonly end: Offsets };

/** An input that is counted if the number of segments is. */
export type PerSegment<S> = S extends { readonly begin: infer Begin; readonly end: infer End } ? Either<Begin, End> : S;

/** Its extent is the number of segments. */
export interface SegmentReader extends Extent {
  /** Statements that declare `begin` and `end` for a segment, with `begin ≤ end ≤` the number of items. */
  bounds(segment: Fragment): Fragment;
  readonly inputs: Inputs;
  readonly preconditions: readonly Precondition[];
}

const OFFSETS = ['u32', 'i32'];

export function readSegments(call: Call, segments: Segments, items: Extent, mayOverlap = false): SegmentReader {
  const describedBy = (begin: Reader, end: Reader, inputs: Inputs, couldOverlap: boolean): SegmentReader => ({
    ...extentOf(begin),
    bounds: (segment) => wgsl`
      let begin = min(u32(max(${begin.item(segment)}, 0)), ${items.count});
      let end = clamp(u32(max(${end.item(segment)}, 0)), begin, ${items.count});`,
    inputs,
    preconditions: assumeRanges('segment', { begin, end }, items.count, couldOverlap && !mayOverlap),
  });
  if (isPlain(segments)) {
    checkFields(call, 'segments', segments, ['begin', 'end']);
    const begin = readInput(call, 'begin', segments.begin, OFFSETS);
    const end = readInput(call, 'end', segments.end, OFFSETS);
    return describedBy(within(begin, sharedExtent(call, { begin, end })), end, { ...segments }, true);
  }
  const { type, capacity, count, counted, item } = readInput(call, 'segments', segments as Offsets, OFFSETS);
  if (capacity === 0) invalid(call, 'there are no offsets.', 'Pass one more than there are segments.');
  const extent = { capacity: capacity - 1, count: wgsl`max(${count}, 1) - 1`, counted };
  const ends = indexedReader(type, extent, (segment) => item(wgsl`${segment} + 1`));
  return describedBy(indexedReader(type, extent, item), ends, { segments: segments as Offsets }, false);
}

/** Items to a word of marks. */
const MARKED = 16;

/**
 * Two bits for each item: the low one says that a segment begins at it, and the high one that a segment ends just before
 * it. Empty segments leave no mark. Work on the marks is the same however long segments are.
 */
export function markSegments(call: Call, segments: SegmentReader, items: Extent): DeviceArray {
  const words = zeroedScratch(call, 0, 1, groupsOf(items, MARKED));
  const marks = bindArray(words, 'atomic');
  const statements = wgsl`
    ${segments.bounds(wgsl`index`)}
    if (begin < end) {
      atomicOr(&${marks}[begin / 16], 1u << (begin % 16 * 2));
      if (end < ${items.count}) { atomicOr(&${marks}[end / 16], 2u << (end % 16 * 2)); }
    }`;
  launchEach(call, 'markSegments', segments, statements, { preconditions: segments.preconditions });
  return words;
}

/** Declares `markAt(index)`, and its bit `BEGINS`. */
export function markAtCode(marks: DeviceArray): Fragment {
  return wgsl`
    const BEGINS = 1u;
    fn markAt(index: u32) -> u32 { return (${marks}[index / 16] >> (index % 16 * 2)) & 3; }`;
}

/** How many marks each item has. Summed in order, they number the segments and gaps, and are odd within a segment. */
export function marksOf(call: Call, segments: SegmentReader, items: Extent): Reader {
  const words = markSegments(call, segments, items);
  return {
    ...indexedReader(u32, items, (index) => wgsl`countOneBits((${words}[${index} / 16] >> (${index} % 16 * 2)) & 3)`),
    inQuad: (lane) => wgsl`countOneBits((${words}[quad / 4] >> (quad % 4 * 8 + ${wgsl.raw(`${2 * lane}`)})) & 3)`,
  };
}
