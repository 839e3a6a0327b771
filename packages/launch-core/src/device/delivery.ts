// Brings values that are on the device into launches' parameters. A copy command would end the compute pass, which is
// slow on tile-based GPUs, so a small kernel does the copying. One delivery serves all the launches that
// read the same values before anything writes them, and works out their grids too. It also serves those that read a
// count which is only a copy of such a value, so a whole chain of algorithms on one count takes one delivery.
import type { Allocation } from '../memory/allocation.ts';
import type { Block } from '../memory/block.ts';
import type { Region } from '../memory/region.ts';
import { ARENA_REACH, type Commands, type Place } from '../queue/commands.ts';
import { MAX_U32, roundDown } from '../util/math.ts';
import { STORAGE } from '../util/usage-flags.ts';
import { Binder } from './binder.ts';
import type { Device } from './device.ts';
import { type Dispatch, GATE_WORD, type ParamCopy, setGroup } from './dispatch.ts';
import type { Pipeline } from './pipeline.ts';
import { rawPipeline } from './raw-kernels.ts';
import { DELIVERY_THREADS, deliverCode } from './raw-kernels.wgsl.ts';

/** What a delivery takes of the arena: four words for each word that it copies. */
export const DELIVERY_BYTES = 16 * DELIVERY_THREADS;
/** The kernel's binding shows this many bytes of the block. */
const WINDOW_BYTES = 256;

const ENTRIES = [
  { binding: 0, buffer: { type: 'storage', hasDynamicOffset: true } },
  { binding: 1, buffer: { type: 'read-only-storage' } },
] as const;

/** A context compiles it at once, so that passing a scalar in place of a value compiles nothing. */
export function deliveryPipeline(device: Device): Pipeline {
  return rawPipeline(device, 'deliver', deliverCode, ENTRIES);
}

/** Gives the kernel's bind group for the window that `region` starts in. */
export function deliveryGroup(device: Device, arena: Block, { block, start }: Region): GPUBindGroup {
  const offset = roundDown(start, WINDOW_BYTES);
  const size = roundDown(Math.min(WINDOW_BYTES, block.size - offset), 4);
  const binder = device.binders.obtain(`${offset}+${size}`, () => {
    return new Binder(device.native, deliveryPipeline(device), [
      { offset: 0, size: ARENA_REACH },
      { offset, size },
    ]);
  });
  return binder.groupsFor([arena, block], [])[0] as GPUBindGroup;
}

/** Copies from one window of one block. */
class Delivery {
  /** Its entries' place in the arena, ahead of every target. */
  readonly list: Place;
  entries = 0;

  constructor(
    readonly device: Device,
    readonly region: Region,
    commands: Commands,
  ) {
    this.list = commands.reserve(DELIVERY_BYTES);
    commands.words.fill(0, this.list.start / 4, commands.uploaded / 4);
  }

  /** Whether it can copy `bytes` from the byte `from` of its block to parameters that end at `end` in the arena. */
  canTake({ arena }: Commands, from: number, bytes: number, end: number): boolean {
    const offset = from - roundDown(this.region.start, WINDOW_BYTES);
    const isNear = arena === this.list.block && end - this.list.start <= ARENA_REACH;
    return isNear && offset >= 0 && offset + bytes <= WINDOW_BYTES && this.entries + bytes / 4 <= DELIVERY_THREADS;
  }

  encode(commands: Commands): void {
    const { device, list } = this;
    const pass = commands.passFor(deliveryPipeline(device).get());
    setGroup(pass, deliveryGroup(device, list.block, this.region), list);
    pass.dispatchWorkgroups(1);
  }
}

/** Where a delivery finds a value. It is the word at `from` in the delivery's block, capped at `limit`. */
interface Source {
  readonly delivery: Delivery;
  readonly from: number;
  readonly limit: number;
  /** If the value is only a copy of that word: the byte at which the copy is stored. Otherwise it is -1. */
  readonly copiedTo: number;
}

export interface Staged {
  readonly params: Place;
  /** What must be encoded ahead of the dispatch, and no earlier launch does for it. */
  readonly own: readonly Pick<Delivery, 'encode'>[];
  /** The counts that the dispatch is going to store, and that a delivery therefore has already. */
  readonly known: readonly (readonly [Allocation, Source])[];
}

/** Uploads a dispatch's words, and arranges for its copies. */
export function stageWithCopies(
  device: Device,
  commands: Commands,
  { words, copies, storedCopies }: Pick<Dispatch, 'words' | 'copies' | 'storedCopies'>,
): Staged {
  commands.makeRoom(DELIVERY_BYTES * copies.length + 4 * words.length);
  const arena = commands.words;
  const open = commands.deliveries as Map<Allocation, Source>;
  const own: Pick<Delivery, 'encode'>[] = [];
  const sources: Source[] = [];
  /** The entries' first words. They lack the place of the parameters, which come after all new lists. */
  const entries: number[] = [];
  let isGated = false;
  for (let index = 0; index < copies.length; index++) {
    const { region, word, bytes, grid } = copies[index] as ParamCopy;
    const end = commands.uploaded + DELIVERY_BYTES * (copies.length - index) + 4 * word + (grid ? 32 : bytes);
    const from = roundDown(region.start, 4);
    // A grid depends on the gate's word, which must therefore have arrived.
    let source = grid && isGated ? undefined : open.get(region.allocation);
    isGated ||= word === GATE_WORD;
    if (source && (source.copiedTo !== from || bytes > 4))
      source = source.copiedTo < 0 ? { delivery: source.delivery, from, limit: MAX_U32, copiedTo: -1 } : undefined;
    if (!source?.delivery.canTake(commands, source.from, bytes, end)) {
      source = { delivery: new Delivery(device, region, commands), from, limit: MAX_U32, copiedTo: -1 };
      if (!(region.block.usage & STORAGE && source.delivery.canTake(commands, from, bytes, end))) {
        const to = (): Place => ({ block: params.block, start: params.start + 4 * word });
        own.push({ encode: () => commands.copy({ block: region.block, start: from }, to(), bytes) });
        continue;
      }
      open.set(region.allocation, source);
      own.push(source.delivery);
    }
    sources[index] = source;
    const { delivery, limit } = source;
    for (let byte = 0; byte < bytes; byte += 4) {
      const at = delivery.list.start / 4 + 4 * delivery.entries++;
      entries.push(at);
      arena[at] = 16 * (4 * word + byte - delivery.list.start) + ((source.from + byte) % WINDOW_BYTES) / 4;
      arena[at + 1] = grid ? Math.min(limit, grid.limit) : limit;
      if (!grid) continue;
      arena[at + 2] = grid.itemsPerWorkgroup;
      arena[at + 3] = grid.threads;
    }
  }
  const params = commands.upload(words);
  for (const at of entries) (arena[at] as number) += 16 * params.start;
  const known: [Allocation, Source][] = [];
  // A launch that a gate skips stores nothing.
  if (storedCopies && !isGated)
    for (const { copy, limit, region } of storedCopies) {
      const source = sources[copy];
      if (source)
        known.push([
          region.allocation,
          {
            delivery: source.delivery,
            from: source.from,
            limit: Math.min(source.limit, limit),
            copiedTo: region.start,
          },
        ]);
    }
  return { params, own, known };
}
