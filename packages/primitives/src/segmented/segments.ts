// The caller's segments, as kernels read them.
import {
  type DeviceArray,
  type DeviceFn,
  deviceFn,
  type Fragment,
  type I32,
  type U32,
  u32,
  vec,
  wgsl,
} from '@gridlaunch/launch-core';
import { bindArray, type Call, type Precondition } from '@gridlaunch/launch-core/abi';
import { checkFields, checkWhole, invalid, isPlain } from '../common/checks.ts';
import { type Extent, extentOf, groupsOf, sharedExtent } from '../common/extent.ts';
import { outOfRange } from '../common/out-of-range.wgsl.ts';
import { launchEach } from '../passes/launch.ts';
import { zeroedScratch } from '../passes/zeroed.ts';
import { type Either, type Input, readInput } from '../readers/input.ts';
import { assumeRanges } from '../readers/preconditions.ts';
import { indexedReader, type Reader, within } from '../readers/reader.ts';
import type { Inputs } from '../results/results.ts';

/** Positions in an input. */
export type Offsets = Input<U32 | I32>;

/** n + 1 ascending offsets; where each of n segments begins and ends; or the one length of segments that lie end to end. */
export type Segments = Offsets | { readonly begin: Offsets; readonly end: Offsets } | Rows;

/** Segments of one length, which together are the whole input. */
export interface Rows {
  readonly length: number;
  readonly type?: undefined;
}

/** An input that is counted if the number of segments is. Rows are counted if the input `I` is. */
export type PerSegment<S, I = DeviceArray> = S extends { readonly begin: infer Begin; readonly end: infer End }
  ? Either<Begin, End>
  : S extends Offsets
    ? S
    : I;

/** Reads the segments' bounds. Its extent is the number of segments. */
export interface SegmentReader extends Extent {
  /**
   * Statements that declare `begin` and `end` for a segment, with `begin ≤ end ≤` the number of items. A segment that is
   * out of range raises, and counts as empty.
   */
  bounds(segment: Fragment): Fragment;
  /** This is present if the segments are rows. */
  readonly length?: number;
  readonly inputs: Inputs;
  readonly preconditions: readonly Precondition[];
}

const OFFSETS = ['u32', 'i32'];
const BOUNDS_FIX = 'Give bounds with 0 ≤ begin ≤ end ≤ the number of items.';

/** A function that gives a segment's begin and end, as a vector. */
function checkedBounds(begins: Reader, ends: Reader, fix: string): DeviceFn {
  const badBegin = outOfRange(begins.type, fix, 'segment {position} begins at {index}, which is outside the input.');
  const badEnd = outOfRange(
    ends.type,
    fix,
    'segment {position} ends at {index}, which is before its begin or past the input.',
  );
  const code = wgsl`
    if ((begin < 0) | (u32(begin) > count)) {
      ${badBegin}(segment, begin);
    } else if ((end < 0) | (u32(end) < u32(begin)) | (u32(end) > count)) {
      ${badEnd}(segment, end);
    } else {
      return vec2(u32(begin), u32(end));
    }
    return vec2u();`;
  const params = { segment: u32, begin: begins.type, end: ends.type, count: u32 };
  return deviceFn({ name: 'checkedBounds', params, returns: vec(u32, 2), code });
}

function segmentsBetween(begins: Reader, ends: Reader, items: Extent, inputs: Inputs, fix = BOUNDS_FIX): SegmentReader {
  const checked = checkedBounds(begins, ends, fix);
  const bounds = (segment: Fragment): Fragment => wgsl`
    let bounds = ${checked}(${segment}, ${begins.item(segment)}, ${ends.item(segment)}, ${items.count});
    let begin = bounds.x;
    let end = bounds.y;`;
  return { ...extentOf(begins), bounds, inputs, preconditions: [] };
}

function readRows(call: Call, given: unknown, items: Extent): SegmentReader {
  const length = checkWhole(call, 'the length of the segments', given, 1);
  const fix = 'Pass whole rows, or offsets.';
  if (!items.counted && items.capacity % length > 0)
    invalid(call, `${items.capacity} items do not make whole segments of ${length}.`, fix);
  const [rows, step] = [groupsOf(items, length), u32(length)];
  const begins = indexedReader(u32, rows, (row) => wgsl`${row} * ${step}`);
  const ends = indexedReader(u32, rows, (row) => wgsl`(${row} + 1) * ${step}`);
  return { ...segmentsBetween(begins, ends, items, {}, fix), length };
}

/** Assumes that no two segments overlap. Finding out takes a sort, so only host assertions check it. */
function assumeApart(segments: SegmentReader, items: Extent): Precondition[] {
  const side = (bound: Fragment): Reader => {
    const code = wgsl`${segments.bounds(wgsl`segment`)} return ${bound};`;
    const boundOf = deviceFn({ name: 'bound', params: { segment: u32 }, returns: u32, code });
    return indexedReader(u32, segments, (segment) => wgsl`${boundOf}(${segment})`);
  };
  return assumeRanges('segment', { begin: side(wgsl`begin`), end: side(wgsl`end`) }, items.count, true);
}

export function readSegments(call: Call, segments: Segments, items: Extent, mayOverlap = false): SegmentReader {
  if (isPlain(segments)) {
    const isRows = 'length' in segments;
    checkFields(call, 'segments', segments, isRows ? ['length'] : ['begin', 'end']);
    if (isRows) return readRows(call, segments.length, items);
    const inputs = { ...segments } as Record<'begin' | 'end', Offsets>;
    const begin = readInput(call, 'begin', inputs.begin, OFFSETS);
    const end = readInput(call, 'end', inputs.end, OFFSETS);
    const reader = segmentsBetween(within(begin, sharedExtent(call, { begin, end })), end, items, inputs);
    return mayOverlap ? reader : { ...reader, preconditions: assumeApart(reader, items) };
  }
  const { type, capacity, count, counted, item } = readInput(call, 'segments', segments as Offsets, OFFSETS);
  if (capacity === 0) invalid(call, 'there are no offsets.', 'Pass one more than there are segments.');
  const extent = { capacity: capacity - 1, count: wgsl`max(${count}, 1) - 1`, counted };
  const ends = indexedReader(type, extent, (segment) => item(wgsl`${segment} + 1`));
  return segmentsBetween(indexedReader(type, extent, item), ends, items, { segments: segments as Offsets });
}

/** How many items one word of marks covers. */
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
