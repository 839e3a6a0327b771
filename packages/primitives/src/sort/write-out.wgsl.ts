// Writes a ranked tile out, with neighbouring threads on neighbouring items, and checks that the ranking was stable.
// Both forms declare:
//
// - `digitOf(rank)`; `entryOf(rank, position)`, which is what a key puts in its slot of `stage`, and `digitIn(entry)`.
// - `isLost(key)`: an entry cannot stand for this key, so its tile must be scattered carefully.
// - `writeTile(tile, live, runs, copies)`, which returns whether the thread saw anything out of order.
import { type DataType, type Fragment, wgsl } from '@gridlaunch/launch-core';

/** For whole keys with no values. Equal keys cannot be told apart, so only their order by the bits so far matters. */
export function bareWriteOutCode(): Fragment {
  return wgsl`
    fn digitOf(rank: u32) -> u32 { return (rank >> shift) % RADIX; }
    fn entryOf(rank: u32, position: u32) -> u32 { return rank; }
    fn digitIn(entry: u32) -> u32 { return digitOf(entry); }
    // NaNs are equal but keep their bits.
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
          if (slot < live) { keysOut[destination(rank, slot / THREADS)] = keyOf(rank); } else { missed |= rank != FILLER; }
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
      for (var round = 0u; round < KEYS; round++) { keysOut[destination(ranks[round], round)] = numberOf(ranks[round]); }
      return missed;
    }`;
}

/**
 * How keys or values move. Words go through workgroup memory, which keeps their loads coalesced. Small items are all
 * gathered before any is stored, so that their loads overlap. Large ones are too many registers for that.
 */
export type Payload = 'words' | 'small' | 'large';

export function payloadOf({ name, stride }: DataType): Payload {
  return name === 'u32' ? 'words' : stride <= 8 ? 'small' : 'large';
}

/** Statements for the three steps that move the keys, or the values. Other work between them hides their waits. */
interface Move {
  readonly load: Fragment;
  readonly stage: Fragment;
  readonly store: Fragment;
}

/** The kernel's names for one of the two. */
type Column = Readonly<Record<'type' | 'held' | 'itemAt' | 'results', Fragment>>;

const STAY: Move = { load: wgsl``, stage: wgsl``, store: wgsl`` };

function moveOf(payload: Payload, { type, held, itemAt, results }: Column): Move {
  const each = (statements: Fragment): Fragment => wgsl`for (var round = 0u; round < KEYS; round++) { ${statements} }`;
  const holding = (item: Fragment): Fragment =>
    wgsl`var ${held}: array<${type}, KEYS>; ${each(wgsl`${held}[round] = ${item};`)}`;
  const storing = (item: Fragment): Fragment =>
    each(
      wgsl`if (i32(round * THREADS) < i32(live - thread)) { ${results}[destination(tags[round], round)] = ${item}; }`,
    );
  const gathered = wgsl`${itemAt}(first + min(tags[round] & 0xffff, live - 1))`;
  if (payload === 'large') return { ...STAY, store: storing(gathered) };
  if (payload === 'small') return { ...STAY, stage: holding(gathered), store: storing(wgsl`${held}[round]`) };
  return {
    load: holding(wgsl`${itemAt}(min(first + round * THREADS + thread, first + live - 1))`),
    stage: wgsl`workgroupBarrier(); ${each(wgsl`atomicStore(&stage[round * THREADS + thread % THREADS], ${held}[round]);`)}`,
    store: wgsl`workgroupBarrier(); ${storing(wgsl`atomicLoad(&stage[tags[round] & 0xffff])`)}`,
  };
}

/** For everything else. An entry is a tag of the key's digit and position, and stable order is ascending tags. */
export function taggedWriteOutCode(keyPayload: Payload, valuePayload: Payload | undefined): Fragment {
  const keys = moveOf(keyPayload, {
    type: wgsl`Key`,
    held: wgsl`heldKeys`,
    itemAt: wgsl`itemAt`,
    results: wgsl`keysOut`,
  });
  const values = valuePayload
    ? moveOf(valuePayload, {
        type: wgsl`Carried`,
        held: wgsl`heldValues`,
        itemAt: wgsl`valueAt`,
        results: wgsl`valuesOut`,
      })
    : STAY;
  return wgsl`
    fn digitOf(rank: u32) -> u32 { return (rank >> shift) & mask; }
    fn entryOf(rank: u32, position: u32) -> u32 { return (digitOf(rank) << 16) | position; }
    fn digitIn(entry: u32) -> u32 { return entry >> 16; }
    fn isLost(key: u32) -> bool { return false; }

    fn writeTile(tile: u32, live: u32, runs: Runs, copies: bool) -> bool {
      let first = tile * TILE;
      // The keys are read again. To hold them since the ranking would take too many registers.
      ${keys.load}
      findDigitOffsets(tile, runs, copies);
      var tags: array<u32, KEYS>;
      var missed = false;
      for (var round = 0u; round < KEYS; round++) {
        let slot = round * THREADS + thread % THREADS;
        tags[round] = atomicLoad(&stage[slot]);
        missed |= tags[round] > atomicLoad(&stage[slot + 1]);
      }
      ${keys.stage}
      ${values.load}
      ${keys.store}
      ${values.stage}
      loadAhead();
      ${values.store}
      return missed;
    }`;
}
