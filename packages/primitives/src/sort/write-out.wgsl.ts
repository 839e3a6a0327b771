// Writes a ranked tile out, with neighbouring threads on neighbouring items, and checks that the ranking was stable.
// Both forms declare:
//
// - `entryOf(rank, position)`, which is what a key puts in its slot of `stage`, and `digitIn(entry)`.
// - `isLost(key)`: an entry cannot stand for this key, so its tile must be scattered carefully.
// - `writeTile(tile, live, runs, copies)`, which returns whether the thread saw anything out of order.

import { wgsl } from '../common/bare.ts';
import { constants } from '../common/constants.ts';
import type { Declares } from '../common/declares.ts';
import type { DigitLookBackCode } from './digit-look-back.wgsl.ts';
import { moverCode } from './movers.wgsl.ts';
import type { PassItems } from './pass-items.wgsl.ts';
import type { PassTileCode } from './pass-tile.wgsl.ts';

export type WriteOutCode = Declares<'entryOf' | 'digitIn' | 'isLost' | 'writeTile'>;

/** For whole keys with no values. Equal keys cannot be told apart, so only their order by the bits so far matters. */
export function bareWriteOutCode(passTile: PassTileCode, lookBack: DigitLookBackCode): WriteOutCode {
  return wgsl`
    ${passTile}
    ${lookBack}

    fn entryOf(rank: u32, position: u32) -> u32 { return rank; }
    fn digitIn(entry: u32) -> u32 { return (entry >> shift) % RADIX; }
    // NaNs are equal but keep their bits, so a rank can stand for only one of them.
    const USUAL_NAN = 0x7fc00000u;
    fn keyOf(rank: u32) -> u32 { return select(numberOf(rank), USUAL_NAN, IS_FLOAT && rank == ~0u); }
    fn isLost(key: u32) -> bool { return isNan(key) & (key != USUAL_NAN); }
    fn isOutOfOrder(rank: u32, next: u32) -> bool { return rank << (24 - shift) > next << (24 - shift); }

    fn writeTile(tile: u32, live: u32, runs: Runs, copies: bool) -> bool {
      findDigitOffsets(tile, runs, copies);
      var missed = false;
      let isUsual = live == TILE && !(IS_FLOAT && atomicLoad(&isUnusual) != 0);
      if (!isUsual) {
        for (var slot = thread; slot < TILE; slot += THREADS) {
          let rank = atomicLoad(&stage[slot]);
          missed |= isOutOfOrder(rank, atomicLoad(&stage[slot + 1]));
          if (slot < live) { keysOut[destination(digitIn(rank), slot / THREADS)] = keyOf(rank); } else { missed |= rank != FILLER; }
        }
      }
      loadAhead();
      if (!isUsual) { return missed; }

      var ranks: array<u32, KEYS>;
      for (var round = 0u; round < KEYS; round++) {
        let slot = round * THREADS + thread % THREADS;
        ranks[round] = atomicLoad(&stage[slot]);
        missed |= isOutOfOrder(ranks[round], atomicLoad(&stage[slot + 1]));
      }
      for (var round = 0u; round < KEYS; round++) { keysOut[destination(digitIn(ranks[round]), round)] = numberOf(ranks[round]); }
      return missed;
    }` as WriteOutCode;
}

/** For everything else. An entry is a tag of the key's digit and position, and stable order is ascending tags. */
export function taggedWriteOutCode(
  passTile: PassTileCode,
  lookBack: DigitLookBackCode,
  { keys, values }: PassItems,
): WriteOutCode {
  return wgsl`
    ${passTile}
    ${lookBack}
    ${moverCode(passTile, 'key', keys.type)}
    ${moverCode(passTile, 'value', values?.type)}
    ${constants({ HAS_VALUES: values !== undefined })}

    fn entryOf(rank: u32, position: u32) -> u32 { return (digitOf(rank) << 16) | position; }
    fn digitIn(entry: u32) -> u32 { return entry >> 16; }
    fn isLost(word: u32) -> bool { return false; }

    // The movers' stages are interleaved, so that each one's work hides the other's waits.
    fn writeTile(tile: u32, live: u32, runs: Runs, copies: bool) -> bool {
      findDigitOffsets(tile, runs, copies);
      var missed = false;
      for (var round = 0u; round < KEYS; round++) {
        let slot = round * THREADS + thread % THREADS;
        tags[round] = atomicLoad(&stage[slot]);
        missed |= tags[round] > atomicLoad(&stage[slot + 1]);
      }
      keysLoad(tile, live);
      if (writesKeys()) { keysReorder(tile, live); }
      valuesLoad(tile, live);
      if (!HAS_VALUES) { loadAhead(); }
      if (writesKeys()) { keysStore(tile, live); }
      valuesReorder(tile, live);
      if (HAS_VALUES) { loadAhead(); }
      valuesStore(tile, live);
      return missed;
    }` as WriteOutCode;
}
