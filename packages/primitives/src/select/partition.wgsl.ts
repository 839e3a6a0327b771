// A partition is a scan whose last step stores each item in its part. That step sees the item `x`, its `index`, its `own`
// value in the scan, the total `before` it, and whether it `isLive`.
import { type Fragment, u32, vec, wgsl } from '@gridlaunch/launch-core';
import { bindArray, type Call } from '@gridlaunch/launch-core/abi';
import { countingFold } from '../operators/monoid.ts';
import { movedAsBits, type Reader } from '../readers/reader.ts';
import type { Target } from '../results/results.ts';
import { byMarks, scanAndCount, scanWithCounts } from '../scan/emit.ts';
import { marksFold } from '../scan/marks.wgsl.ts';

/** A statement that stores the item `x`, which is the reader's item `index`, at a position of the target. */
function store(reader: Reader, { items }: Target, position: Fragment): Fragment {
  const [bits, array] = movedAsBits(reader, items);
  return wgsl`${bindArray(array, 'output')}[${position}] = ${bits === reader ? wgsl`x` : bits.item(wgsl`index`)};`;
}

/** One pass, in which a rejected item's position is its index less the number selected before it. Gives the counts. */
export function splitInTwo(call: Call, reader: Reader, isSelected: Fragment, targets: readonly Target[]): Fragment[] {
  const [selected, rejected] = targets as [Target, Target];
  const job = {
    name: 'partition',
    reader,
    fold: marksFold(isSelected),
    emit: wgsl`
      if (own > 0) { ${store(reader, selected, wgsl`before`)} }
      else if (isLive) { ${store(reader, rejected, wgsl`index - before`)} }`,
    overwrites: targets.map(({ items }) => items),
  };
  return scanWithCounts(call, job, byMarks('all'), {
    targets,
    of: (total) => [total, wgsl`${reader.count} - ${total}`],
  });
}

/** One pass, which scans the numbers of first and second items together. Gives the counts. */
export function splitInThree(call: Call, reader: Reader, passed: Fragment, targets: readonly Target[]): Fragment[] {
  const [first, second, rejected] = targets as [Target, Target, Target];
  const total = scanAndCount(call, {
    name: 'partitionThreeWay',
    reader,
    fold: { ...countingFold(vec(u32, 2)), lift: wgsl`vec2u(vec2(${passed}) == vec2u(1, 2))` },
    emit: wgsl`
      if (own.x > 0) { ${store(reader, first, wgsl`before.x`)} }
      else if (own.y > 0) { ${store(reader, second, wgsl`before.y`)} }
      else if (isLive) { ${store(reader, rejected, wgsl`index - before.x - before.y`)} }`,
    overwrites: targets.map(({ items }) => items),
  });
  const [firsts, seconds] = [total('.x'), total('.y')];
  return [firsts, seconds, wgsl`${reader.count} - ${firsts} - ${seconds}`];
}
