// The ways in which a tagged tile's keys or values get to the output. Each takes three stages: it loads the items in
// their input order, puts them into the order of the tags, and stores them.

import type { DataType, Fragment } from '@gridlaunch/launch-core';
import { wgsl } from '../common/bare.ts';
import { constants } from '../common/constants.ts';
import type { PassTileCode } from './pass-tile.wgsl.ts';

/** The kernel's names for the keys' functions and arrays, or for the values'. */
type Names = Readonly<Record<'load' | 'reorder' | 'store' | 'held' | 'itemAt' | 'results', Fragment>>;

function tagsCode(passTile: PassTileCode): Fragment {
  return wgsl`
    ${passTile}
    // The entries of the thread's slots in the ordered tile.
    var<private> tags: array<u32, KEYS>;

    fn originOf(round: u32) -> u32 { return tags[round] & 0xffff; }
    fn placeOf(round: u32) -> u32 { return destination(tags[round] >> 16, round); }
    fn isLive(round: u32, live: u32) -> bool { return i32(round * THREADS) < i32(live - thread); }`;
}

/** Items of one or two words go through workgroup memory a word at a time, which keeps their loads coalesced. */
function byWordsCode(
  { load, reorder, store, held, itemAt, results }: Names,
  type: DataType,
  areKeys: boolean,
): Fragment {
  const isDouble = type.size === 8;
  // The threads still hold the keys that they ranked. The bound spares Dawn from clamping each index.
  const [position, item] = areKeys
    ? [wgsl`min(positionOf(tile, 0), TILE - 1 - (KEYS - 1) * ROW_LANES) + round * ROW_LANES`, wgsl`loaded[round]`]
    : [
        wgsl`round * THREADS + thread % THREADS`,
        wgsl`${itemAt}(min(tile * TILE + round * THREADS + thread, tile * TILE + live - 1))`,
      ];
  return wgsl`
    // A single word counts as the high one.
    var<private> ${held}: array<vec2u, KEYS>;

    fn ${load}(tile: u32, live: u32) {
      for (var round = 0u; round < KEYS; round++) { ${held}[round] = vec2u(${item}); }
    }

    fn ${reorder}(tile: u32, live: u32) {
      ${constants({ IS_DOUBLE: isDouble })}
      if (IS_DOUBLE) {
        workgroupBarrier();
        for (var round = 0u; round < KEYS; round++) { atomicStore(&stage[${position}], ${held}[round].x); }
        workgroupBarrier();
        for (var round = 0u; round < KEYS; round++) { ${held}[round].x = atomicLoad(&stage[originOf(round)]); }
      }
      workgroupBarrier();
      for (var round = 0u; round < KEYS; round++) { atomicStore(&stage[${position}], ${held}[round].y); }
    }

    fn ${store}(tile: u32, live: u32) {
      workgroupBarrier();
      for (var round = 0u; round < KEYS; round++) {
        if (isLive(round, live)) {
          let words = vec2(${held}[round].x, atomicLoad(&stage[originOf(round)]));
          ${results}[placeOf(round)] = ${isDouble ? wgsl`words` : wgsl`words.y`};
        }
      }
    }`;
}

/** Small items are all gathered before any is stored, so that their loads overlap. Large ones are too many registers. */
function byGatherCode({ load, reorder, store, held, itemAt, results }: Names, type: DataType): Fragment {
  const gathered = wgsl`${itemAt}(tile * TILE + min(originOf(round), live - 1))`;
  const isHeld = type.stride <= 8;
  return wgsl`
    var<private> ${held}: array<${type}, KEYS>;

    fn ${load}(tile: u32, live: u32) {}

    fn ${reorder}(tile: u32, live: u32) {
      ${isHeld ? wgsl`for (var round = 0u; round < KEYS; round++) { ${held}[round] = ${gathered}; }` : wgsl``}
    }

    fn ${store}(tile: u32, live: u32) {
      for (var round = 0u; round < KEYS; round++) {
        if (isLive(round, live)) { ${results}[placeOf(round)] = ${isHeld ? wgsl`${held}[round]` : gathered}; }
      }
    }`;
}

/** Declares `tags`, and `keysLoad`, `keysReorder` and `keysStore`, or those of the values. Without a type they do nothing. */
export function moverCode(passTile: PassTileCode, item: 'key' | 'value', type: DataType | undefined): Fragment {
  const name = (suffix: string): Fragment => wgsl.raw(item + suffix);
  const [load, reorder, store] = [name('sLoad'), name('sReorder'), name('sStore')];
  if (!type)
    return wgsl`fn ${load}(tile: u32, live: u32) {} fn ${reorder}(tile: u32, live: u32) {} fn ${store}(tile: u32, live: u32) {}`;
  const itemAt = item === 'key' ? wgsl`keyAt` : wgsl`valueAt`;
  const names = { load, reorder, store, held: name('sHeld'), itemAt, results: name('sOut') };
  const isWords = /^(u32|[fiu]64|vec2<u32>)$/.test(type.name);
  return wgsl`${tagsCode(passTile)} ${isWords ? byWordsCode(names, type, item === 'key') : byGatherCode(names, type)}`;
}
