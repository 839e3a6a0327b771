// Writes a ranked tile out, with neighbouring threads on neighbouring items, and checks that the ranking was stable.
// Both forms declare `staged(key, position)`, what a key puts in its slot of `stage`, and `writeOut`, which returns
// whether the thread saw anything out of order.
import { type Fragment, wgsl } from '@gridlaunch/launch-core';

/** For whole keys with no values. Equal keys cannot be told apart, so only their order by the bits so far matters. */
export function bareWriteOutCode(): Fragment {
  return wgsl`
    fn staged(key: u32, position: u32) -> u32 { return key; }

    fn writeOut(first: u32, live: u32, keys: array<u32, KEYS>) -> bool {
      let sortedBits = (mask << shift) | ((1u << shift) - 1);
      var missed = false;
      for (var round = 0u; round < KEYS; round++) {
        let slot = round * THREADS + thread;
        let key = atomicLoad(&stage[slot]);
        let previous = atomicLoad(&stage[max(slot, 1) - 1]);
        if (slot < live) {
          keysOut[atomicLoad(&digitOffsets[digitOf(key)]) + slot] = key;
          // NaNs are equal but keep their bits, so the order of those that differ would show.
          missed |= ((rankOf(previous) & sortedBits) > (rankOf(key) & sortedBits)) | (isNan(key) & (key != 0x7fc00000));
        }
      }
      return missed;
    }`;
}

/** How keys or values move. Those of one word go through workgroup memory, which keeps their loads coalesced. */
export type Payload = 'words' | 'items';

function gathering(array: Fragment, itemAt: Fragment): Fragment {
  return wgsl`
    for (var round = 0u; round < KEYS; round++) {
      if (round * THREADS + thread < live) { ${array}[destination(tags[round], round)] = ${itemAt}(first + (tags[round] & 0xffff)); }
    }`;
}

const MOVE_KEYS: Record<Payload, () => Fragment> = {
  items: () => gathering(wgsl`keysOut`, wgsl`itemAt`),
  words: () => wgsl`
    workgroupBarrier();
    for (var round = 0u; round < KEYS; round++) { atomicStore(&stage[positionOf(round)], keys[round]); }
    workgroupBarrier();
    for (var round = 0u; round < KEYS; round++) {
      if (round * THREADS + thread < live) { keysOut[destination(tags[round], round)] = atomicLoad(&stage[tags[round] & 0xffff]); }
    }`,
};

const MOVE_VALUES: Record<Payload, () => Fragment> = {
  items: () => gathering(wgsl`valuesOut`, wgsl`valueAt`),
  words: () => wgsl`
    var values: array<u32, KEYS>;
    for (var round = 0u; round < KEYS; round++) { values[round] = valueAt(first + min(round * THREADS + thread, live - 1)); }
    workgroupBarrier();
    for (var round = 0u; round < KEYS; round++) { atomicStore(&stage[round * THREADS + thread], values[round]); }
    workgroupBarrier();
    for (var round = 0u; round < KEYS; round++) {
      if (round * THREADS + thread < live) { valuesOut[destination(tags[round], round)] = atomicLoad(&stage[tags[round] & 0xffff]); }
    }`,
};

/** For everything else. A slot gets a tag of the key's digit and position, and stable order is ascending tags. */
export function taggedWriteOutCode(keys: Payload, values: Payload | undefined): Fragment {
  return wgsl`
    fn staged(key: u32, position: u32) -> u32 { return (digitOf(key) << 16) | position; }

    fn destination(tag: u32, round: u32) -> u32 {
      return atomicLoad(&digitOffsets[(tag >> 16) % RADIX]) + round * THREADS + thread;
    }

    fn writeOut(first: u32, live: u32, keys: array<u32, KEYS>) -> bool {
      var tags: array<u32, KEYS>;
      var missed = false;
      for (var round = 0u; round < KEYS; round++) {
        let slot = round * THREADS + thread;
        tags[round] = atomicLoad(&stage[slot]);
        missed |= (slot < live) & (atomicLoad(&stage[max(slot, 1) - 1]) > tags[round]);
      }
      ${MOVE_KEYS[keys]()}
      ${values ? MOVE_VALUES[values]() : wgsl``}
      return missed;
    }`;
}
