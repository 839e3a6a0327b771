// For a small k, the keys are read once. Each group of keys sends its best up a level, until a level is short enough to
// sort. On the way down, only the groups of a level's k best can hold any of the k best below.
import { bool, type DeviceFn, deviceFn, type Fragment, u32, vec, wgsl } from '@gridlaunch/launch-core';
import type { Call } from '@gridlaunch/launch-core/abi';
import { constants } from '../common/constants.ts';
import { type Extent, groupsOf, shorter } from '../common/extent.ts';
import { stored } from '../passes/write-items.ts';
import { longestBound } from '../readers/pieces.ts';
import { indexedReader, mapReader, type Reader } from '../readers/reader.ts';
import { maxShortLength } from '../tuning/short.ts';
import { lowestOf } from './lowest.ts';

const GROUP_SIZES = [32, 16, 8];

/** An entry is a key's index and then its rank, as one long number with its low word first. So no two are equal. */
function entriesOf(ranks: Reader): Reader {
  const Entry = vec(u32, ranks.type.size === 8 ? 3 : 2);
  return indexedReader(Entry, ranks, (index) => wgsl`${Entry}(${index}, ${ranks.item(index)})`);
}

function lessOf({ type }: Reader): DeviceFn {
  const code = type.size === 8 ? wgsl`u64Less(a, b)` : wgsl`(a.z < b.z) | ((a.z == b.z) & u64Less(a.xy, b.xy))`;
  return deviceFn({ name: 'less', params: { a: type, b: type }, returns: bool, code });
}

/** A group's members are as far apart as there are groups, so that neighbouring threads read neighbours. */
function winnersOf(level: Reader, size: number): Reader {
  const groups = groupsOf(level, size);
  const code = wgsl`
    ${constants({ SIZE: size })}
    var best = ${level.item(wgsl`group`)};
    for (var member = 1u; member < SIZE; member++) {
      let position = group + member * ${groups.count};
      let live = select(group, position, position < ${level.count});
      let entry = ${level.item(wgsl`live`)};
      best = select(best, entry, ${lessOf(level)}(entry, best));
    }
    return best;`;
  const winner = deviceFn({ name: 'winner', params: { group: u32 }, returns: level.type, code });
  return indexedReader(level.type, groups, (group) => wgsl`${winner}(${group})`);
}

/** The members of the groups that `chosen` won. What is past the level's end is worse than any entry. */
function membersOf(level: Reader, size: number, chosen: Reader, groupOf: (entry: Fragment) => Fragment): Reader {
  const code = wgsl`
    ${constants({ SIZE: size })}
    let position = ${groupOf(chosen.item(wgsl`index / SIZE`))} + index % SIZE * ${groupsOf(level, size).count};
    if (position >= ${level.count}) { return ~${level.type}(); }
    return ${level.item(wgsl`position`)};`;
  const member = deviceFn({ name: 'member', params: { index: u32 }, returns: level.type, code });
  const extent = { ...chosen, capacity: chosen.capacity * size, count: wgsl`${chosen.count} * ${u32(size)}` };
  return indexedReader(level.type, extent, (index) => wgsl`${member}(${index})`);
}

/** Of an entry, at most. */
const ENTRY_BYTES = 16;

function mostSorted({ context }: Call): number {
  return Math.min(maxShortLength(context), longestBound(context, ENTRY_BYTES));
}

/** The size of a group, if a tournament suits these lengths. */
export function groupSizeFor(call: Call, keys: Extent, wanted: Extent): number | undefined {
  const most = mostSorted(call);
  const suits = (size: number): boolean =>
    Math.max(1, wanted.capacity) * size <= most && keys.capacity <= size * longestBound(call.context, ENTRY_BYTES);
  return GROUP_SIZES.find((size) => keys.capacity <= most || suits(size));
}

/** The indices of the `wanted` lowest ranks, lowest first. */
export function playTournament(call: Call, ranks: Reader, wanted: Extent, size: number): Reader {
  const bestOf = (level: Reader, positionOf: (entry: Fragment) => Fragment): Reader => {
    let candidates = level;
    if (level.capacity > mostSorted(call)) {
      const above = stored(call, winnersOf(level, size));
      const groupOf = (entry: Fragment): Fragment => wgsl`${positionOf(entry)} % ${above.count}`;
      candidates = membersOf(level, size, bestOf(above, groupOf), groupOf);
    }
    // Stored, the candidates are gathered only once, and all levels share a pipeline.
    const entries = candidates.array ? candidates : stored(call, candidates);
    return lowestOf(call, entries, lessOf(entries), shorter(level, wanted));
  };
  const indexOf = (entry: Fragment): Fragment => wgsl`${entry}.x`;
  return mapReader(bestOf(entriesOf(ranks), indexOf), u32, indexOf);
}
