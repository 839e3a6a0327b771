// Decoupled look-back (Merrill and Garland, 2016) with decoupled fallback (Smith, Levien and Owens, 2025).
// A tile publishes its own total at once, and its running total when it knows it. No tile waits without bound:
// after `spins` polls it adds up the silent tile's input itself. That input must therefore still be intact.

import { type Context, type DataType, type Fragment, wgsl } from '@gridlaunch/launch-core';
import type { BoundParam } from '@gridlaunch/launch-core/abi';
import { constants } from '../common/constants.ts';
import { traitsOf } from '../tuning/device.ts';
import { isChosen } from '../tuning/faults.wgsl.ts';
import { tuningOf } from '../tuning/overrides.ts';
import type { LookBackPolicy } from '../tuning/policies.ts';

/** Words before the first status. The ticket counter has a cache line to itself. */
export const HEADER_WORDS = 32;

export function statusWords(gpu: Context, { leaves }: DataType): number {
  const { sectorWords } = traitsOf(gpu);
  return sectorWords * Math.ceil((2 * leaves.length) / sectorWords);
}

function wordsCode({ leaves }: DataType): Fragment {
  // An f16 travels as the f32 that holds it exactly.
  const carrier = (name: string): string => (name === 'f16' ? 'f32' : name);
  const words = leaves.map(({ path, name }) => `bitcast<u32>(${carrier(name)}(value${path}))`);
  const fields = leaves.map(
    ({ path, name }, index) => `value${path} = ${name}(bitcast<${carrier(name)}>(words[${index}]));`,
  );
  return wgsl`
    fn toWords(value: Value) -> array<u32, WORDS> { return array(${wgsl.raw(words.join(', '))}); }
    fn fromWords(words: array<u32, WORDS>) -> Value {
      var value: Value;
      ${wgsl.raw(fields.join(' '))}
      return value;
    }`;
}

/**
 * Declares what a scan's `Route` does. Needs the tile's code.
 * `status` is atomic words, all zero: the header, and then a status for each tile.
 */
export function lookBackCode(
  gpu: Context,
  status: BoundParam,
  type: DataType,
  { window, spins }: LookBackPolicy,
): Fragment {
  const { faults, grid } = tuningOf(gpu);
  const inOrder = grid?.inOrder ?? traitsOf(gpu).startsInOrder;
  return wgsl`
    ${constants({ WORDS: type.leaves.length, HEADER_WORDS, STATUS_WORDS: statusWords(gpu, type), MAX_WINDOW: window, SPINS: spins })}
    ${wordsCode(type)}
    const WINDOW = min(1u << firstLeadingBit(MAX_WINDOW), THREADS);
    const PARTS = 1u << (firstLeadingBit(WINDOW) / 2);
    const PART = WINDOW / PARTS;
    const SILENT = 0u;
    const OWN_TOTAL = 1u;
    const RUNNING_TOTAL = 2u;

    struct Status { flag: u32, value: Value }
    // Consecutive tiles, with the flag of the first.
    struct Span { flag: u32, tiles: u32, value: Value }
    var<workgroup> windowFlags: array<u32, WINDOW>;
    var<workgroup> parts: array<Span, PARTS>;

    // Tickets number the tiles in the order in which workgroups start, so an earlier tile is at least under way.
    fn drawTicket() -> u32 {
      var ticket = 0u;
      if (thread == 0) { ticket = atomicAdd(&${status}[0], 1); }
      assert(ticket < tileCount(), "took tile %u of %u", ticket, tileCount());
      return workgroupBroadcast(ticket);
    }

    fn scanTiles(workgroup: u32) { scanTile(${inOrder ? wgsl`workgroup` : wgsl`drawTicket()`}); }

    // Each half of a word carries its own flag: relaxed atomics give no order between two words.
    fn publish(tile: u32, flag: u32, value: Value) {
      if (thread != 0 || ${isChosen(faults?.stall)}) { return; }
      let words = toWords(value);
      for (var word = 0u; word < WORDS; word++) {
        let at = HEADER_WORDS + tile * STATUS_WORDS + 2 * word;
        atomicStore(&${status}[at], (flag << 16) | (words[word] & 0xffff));
        atomicStore(&${status}[at + 1], (flag << 16) | (words[word] >> 16));
      }
    }

    fn poll(tile: u32) -> Status {
      for (var spin = 0u; spin < SPINS; spin++) {
        var words: array<u32, WORDS>;
        var flags = OWN_TOTAL | RUNNING_TOTAL;
        for (var word = 0u; word < WORDS; word++) {
          let at = HEADER_WORDS + tile * STATUS_WORDS + 2 * word;
          let low = atomicLoad(&${status}[at]);
          let high = atomicLoad(&${status}[at + 1]);
          flags &= (low & high) >> 16;
          words[word] = (low & 0xffff) | (high << 16);
        }
        assert(flags <= RUNNING_TOTAL, "tile %u has the flags %u", tile, flags);
        if (flags != SILENT) { return Status(flags, fromWords(words)); }
      }
      return Status(SILENT, identity());
    }

    fn announce(tile: u32, total: Value) { publish(tile, OWN_TOTAL, total); }

    // A span that ends the walk or stalls it hides those before it.
    fn joinSpans(a: Span, b: Span) -> Span {
      if (b.flag != OWN_TOTAL) { return b; }
      return Span(a.flag, a.tiles + b.tiles, combine(a.value, b.value));
    }

    fn spanOf(place: u32) -> Span { return Span(windowFlags[place % WINDOW], 1, threadValues[place % WINDOW]); }

    // Few threads add it up, in two steps, which leaves the core to other workgroups.
    fn foldWindow() -> Span {
      workgroupBarrier();
      if (thread < PARTS) {
        var span = spanOf(thread * PART);
        for (var step = 1u; step < PART; step++) { span = joinSpans(span, spanOf(thread * PART + step)); }
        parts[thread] = span;
      }
      workgroupBarrier();
      if (thread == 0) {
        var span = parts[0];
        for (var part = 1u; part < PARTS; part++) { span = joinSpans(span, parts[part]); }
        parts[0] = span;
      }
      return workgroupUniformLoad(&parts[0]);
    }

    // All earlier tiles, combined in order. It may overwrite quadTotals.
    fn tilePrefix(tile: u32, total: Value) -> Value {
      var prefix = identity();
      var end = tile;
      while (end > 0) {
        if (thread < WINDOW) {
          var seen = Status(OWN_TOTAL, identity());
          if (WINDOW - thread <= end) { seen = poll(end - (WINDOW - thread)); }
          windowFlags[thread] = seen.flag;
          threadValues[thread] = seen.value;
        }
        let span = foldWindow();
        prefix = combine(span.value, prefix);
        if (span.flag == RUNNING_TOTAL) { break; }
        end -= min(end, span.tiles);
        if (span.flag == SILENT) { prefix = combine(foldOtherTile(end), prefix); }
      }
      publish(tile, RUNNING_TOTAL, combine(prefix, total));
      return prefix;
    }`;
}
