// Decoupled look-back (Merrill and Garland, 2016) with decoupled fallback (Smith, Levien and Owens, 2025).
// A tile publishes its own total at once, and its running total when it knows it. No tile waits without bound:
// after `spins` polls it adds up the silent tile's input itself. That input must therefore still be intact.

//
// Running totals form a chain from the first tile to the last. If the operator rounds, each is therefore published with
// its residue, which the next one takes up, so that errors do not pile up along the chain.
import { type Context, type DataType, wgsl } from '@gridlaunch/launch-core';
import type { BoundParam } from '@gridlaunch/launch-core/abi';
import { constants } from '../common/constants.ts';
import type { Declares } from '../common/declares.ts';
import { type Monoid, residueCode } from '../operators/monoid.ts';
import { wordsCode } from '../operators/words.wgsl.ts';
import { traitsOf } from '../tuning/device.ts';
import { isChosen } from '../tuning/faults.wgsl.ts';
import { tuningOf } from '../tuning/overrides.ts';
import type { LookBackPolicy } from '../tuning/policies.ts';
import type { TileFoldCode } from './tile.wgsl.ts';

/**
 * How a workgroup learns what precedes its tile. `tileOf(workgroup)` is the tile to take. Once the tile's total is known,
 * the workgroup calls `announce(tile, total)`, and then `tilePrefix(tile, total)`.
 */
export type PrefixCode = Declares<'tileOf' | 'announce' | 'tilePrefix'>;

/** Words before the first status. The ticket counter has a cache line to itself. */
export const HEADER_WORDS = 32;

export function statusWords(gpu: Context, { leaves }: DataType): number {
  const { sectorWords } = traitsOf(gpu);
  return sectorWords * Math.ceil((2 * leaves.length) / sectorWords);
}

/** `status` is atomic words, all zero: the header, and then a status for each tile. */
export function lookBackCode(
  gpu: Context,
  tiles: TileFoldCode,
  status: BoundParam,
  monoid: Monoid,
  { window, spins }: LookBackPolicy,
): PrefixCode {
  const { faults, grid } = tuningOf(gpu);
  const inOrder = grid?.inOrder ?? traitsOf(gpu).startsInOrder;
  return wgsl`
    ${tiles}
    ${wordsCode(monoid.type)}
    ${residueCode(monoid)}
    ${constants({ HEADER_WORDS, STATUS_WORDS: statusWords(gpu, monoid.type), MAX_WINDOW: window, SPINS: spins })}
    // The window's values lie in threadValues. If the operator rounds, the running totals lie after them.
    const WINDOW = select(min(1u << firstLeadingBit(MAX_WINDOW), THREADS >> u32(ROUNDS_OFF)), 1, IS_STAND_IN);
    const PARTS = 1u << (firstLeadingBit(WINDOW) / 2);
    const PART = WINDOW / PARTS;
    const SILENT = 0u;
    const OWN_TOTAL = 1u;
    const RUNNING_TOTAL = 2u;

    struct Status { flag: u32, value: Value, residue: Value }
    // A span sums up consecutive tiles. Its flag is that of the first of them.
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

    fn tileOf(workgroup: u32) -> u32 { return ${inOrder ? wgsl`workgroup` : wgsl`drawTicket()`}; }

    // Relaxed atomics give no order between two words, so each carries the flag, in its two high bits. Its low 16 bits
    // are half a word of the value, and the 14 between are part of the residue's, whose last bits do not matter.
    fn publish(tile: u32, status: Status) {
      if (thread != 0 || ${isChosen(faults?.stall)}) { return; }
      let words = toWords(status.value);
      let residues = toWords(status.residue);
      for (var word = 0u; word < WORDS; word++) {
        let at = HEADER_WORDS + tile * STATUS_WORDS + 2 * word;
        let spare = select(vec2u(), vec2(residues[word] << 12, residues[word] >> 2) & vec2(0x3fff0000u), ROUNDS_OFF);
        atomicStore(&${status}[at], (status.flag << 30) | spare.x | (words[word] & 0xffff));
        atomicStore(&${status}[at + 1], (status.flag << 30) | spare.y | (words[word] >> 16));
      }
    }

    fn poll(tile: u32) -> Status {
      for (var spin = 0u; spin < SPINS; spin++) {
        var words: Words;
        var residues: Words;
        var flags = OWN_TOTAL | RUNNING_TOTAL;
        for (var word = 0u; word < WORDS; word++) {
          let at = HEADER_WORDS + tile * STATUS_WORDS + 2 * word;
          let low = atomicLoad(&${status}[at]);
          let high = atomicLoad(&${status}[at + 1]);
          flags &= (low & high) >> 30;
          words[word] = (low & 0xffff) | (high << 16);
          residues[word] = ((low & 0x3fff0000) >> 12) | ((high & 0x3fff0000) << 2);
        }
        assert(flags <= RUNNING_TOTAL, "tile %u has the flags %u", tile, flags);
        if (flags != SILENT) { return Status(flags, fromWords(words), fromWords(residues)); }
      }
      return Status(SILENT, identity(), Value());
    }

    fn announce(tile: u32, total: Value) { publish(tile, Status(OWN_TOTAL, total, Value())); }

    // Adds up the input of a tile that has not published. The thread still holds its own tile, so this loop stays
    // rolled, to take few registers.
    fn foldSilentTile(tile: u32) -> Value {
      let first = (tile * THREADS + thread) * ITEMS;
      var total = identity();
      for (var index = first; index < first + ITEMS; index++) { total = combine(total, liftLive(itemAt(index), index)); }
      return workgroupScan(total).total;
    }

    // If the later span has a running total or a silent tile, the walk stops there, so the earlier span does not count.
    fn joinSpans(a: Span, b: Span) -> Span {
      if (b.flag != OWN_TOTAL) { return b; }
      return Span(a.flag, a.tiles + b.tiles, combine(a.value, b.value));
    }

    fn spanOf(place: u32) -> Span { return Span(windowFlags[place % WINDOW], 1, threadValues[place % WINDOW]); }

    // Adds up the window. A few threads do so in two steps, which leaves the core to other workgroups.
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

    fn pollWindow(end: u32) {
      var seen = Status(OWN_TOTAL, identity(), Value());
      if (WINDOW - thread <= end) { seen = poll(end - (WINDOW - thread)); }
      windowFlags[thread] = seen.flag;
      if (ROUNDS_OFF && seen.flag == RUNNING_TOTAL) {
        threadValues[(WINDOW + thread) % THREADS] = seen.value;
        seen.value = seen.residue;
      }
      threadValues[thread] = seen.value;
    }

    fn tilePrefix(tile: u32, total: Value) -> Value {
      var prefix = identity();
      var end = tile;
      while (end > 0) {
        if (thread < WINDOW) { pollWindow(end); }
        let span = foldWindow();
        prefix = combine(span.value, prefix);
        if (span.flag == RUNNING_TOTAL) {
          if (!ROUNDS_OFF) { break; }
          // So far the prefix is only the residue and the small totals after it.
          let running = threadValues[(2 * WINDOW - span.tiles) % THREADS];
          let added = combine(prefix, total);
          publish(tile, Status(RUNNING_TOTAL, combine(running, added), residue(running, added)));
          return combine(running, prefix);
        }
        end -= min(end, span.tiles);
        if (span.flag == SILENT) { prefix = combine(foldSilentTile(end), prefix); }
      }
      publish(tile, Status(RUNNING_TOTAL, combine(prefix, total), Value()));
      return prefix;
    }` as PrefixCode;
}
