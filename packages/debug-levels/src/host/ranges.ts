import { defineKernel, type Fragment, u32, wgsl } from '@gridlaunch/launch-core';
import { bindArray, type Call, type Items } from '@gridlaunch/launch-core/abi';
import { broken } from './failure.ts';
import { findFirst, loadedType } from './find-first.ts';

export interface Ranges {
  readonly name: string;
  readonly begin: Items;
  /** Exactly one of `end` and `lengths` is present. */
  readonly end?: Items;
  readonly lengths?: Items;
  readonly length: Fragment;
  readonly disjoint: boolean;
}

const INDEX = wgsl`index`;

/** Gives a WGSL expression for the end of the range at `index`. */
function endOf({ begin, end, lengths }: Ranges): Fragment {
  return end ? wgsl`u32(${end.item(INDEX)})` : wgsl`u32(${begin.item(INDEX)}) + u32(${(lengths as Items).item(INDEX)})`;
}

function checkBounds(call: Call, ranges: Ranges): void {
  const { name, begin, end, lengths, length } = ranges;
  const other = (end ?? lengths) as Items;
  const [first, second, last] = [begin.item(INDEX), other.item(INDEX), endOf(ranges)];
  const offends = wgsl`${first} < 0 || ${second} < 0 || ${last} < u32(${first}) || ${last} > ${length}`;
  const values = [
    [loadedType(begin), first],
    [loadedType(other), second],
    [u32, length],
  ] as const;
  findFirst(call, { name: 'checkRanges', items: begin, offends, values }, (index, found) => {
    const [from, given, limit] = found as [number, number, number];
    const to = end ? given : from + given;
    const fault = to < from ? 'ends before it begins' : `is not within the ${limit} items`;
    const fix = 'Give bounds with 0 ≤ begin ≤ end ≤ the number of items.';
    broken(call, `${name} ${index}, from ${from} to ${to}, ${fault}.`, fix, { index, values: [from, to, limit] });
  });
}

/** The lowest range that overlaps another, and that other. `bounds` has each range's begin and end. */
function firstOverlap(bounds: Uint32Array): [number, number] | undefined {
  const beginOf = (range: number): number => bounds[2 * range] as number;
  const endOf = (range: number): number => bounds[2 * range + 1] as number;
  const filled = Uint32Array.from({ length: bounds.length / 2 }, (_, range) => range)
    .filter((range) => beginOf(range) < endOf(range))
    .sort((a, b) => beginOf(a) - beginOf(b));
  let pair: [number, number] | undefined;
  // The ranges are sorted by their beginnings. So each overlap is found by comparing a range with the earlier one that
  // reaches farthest.
  let farthest: number | undefined;
  for (const range of filled) {
    if (
      farthest !== undefined &&
      beginOf(range) < endOf(farthest) &&
      Math.min(range, farthest) < (pair?.[0] ?? Infinity)
    ) {
      pair = [Math.min(range, farthest), Math.max(range, farthest)];
    }
    if (farthest === undefined || endOf(range) > endOf(farthest)) farthest = range;
  }
  return pair;
}

/** Checks that no two ranges overlap. They may come in any order, so the host reads them back and sorts them. */
function checkDisjoint(call: Call, ranges: Ranges): void {
  const { name, begin } = ranges;
  const bounds = call.scratch(u32, 2 * begin.capacity);
  const words = bindArray(bounds, 'output');
  const code = wgsl`
    fn main(t: Thread) {
      let index = t.index;
      var range = vec2u();
      if (index < ${begin.count}) { range = vec2(u32(${begin.item(INDEX)}), ${endOf(ranges)}); }
      ${words}[2 * index] = range.x;
      ${words}[2 * index + 1] = range.y;
    }`;
  call.launch(defineKernel({ name: 'listRanges', params: {}, code }), { items: begin.capacity }, {});
  call.inspect(bounds, (all) => {
    const pair = firstOverlap(all);
    if (!pair) return;
    const values = pair.flatMap((range) => [all[2 * range], all[2 * range + 1]]);
    const [first, second] = pair.map(
      (range, at) => `${name} ${range}, from ${values[2 * at]} to ${values[2 * at + 1]}`,
    );
    broken(call, `${first}, overlaps ${second}.`, 'Keep them apart.', { index: pair[0], values });
  });
}

export function checkRanges(call: Call, ranges: Ranges): void {
  checkBounds(call, ranges);
  if (ranges.disjoint) checkDisjoint(call, ranges);
}
