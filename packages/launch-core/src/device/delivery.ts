// Brings values that are on the device into launches' parameters. A copy command would end the compute pass, which is
// slow on tile-based GPUs, so within a pass a small kernel does the copying. One delivery serves all the launches that
// read the same values before anything writes them, and works out their grids too. It also serves those that read a
// count which is only a copy of such a value, so a whole chain of algorithms on one count takes one delivery.
import type { Allocation } from '../memory/allocation.ts';
import type { Region } from '../memory/region.ts';
import { ARENA_REACH, type Commands, type Place } from '../queue/commands.ts';
import { MAX_U32, roundDown } from '../util/math.ts';
import { STORAGE } from '../util/usage-flags.ts';
import type { Binder } from './binder.ts';
import type { Device } from './device.ts';
import { type Dispatch, GATE_WORD, type ParamCopy, setGroup } from './dispatch.ts';
import type { Pipeline } from './pipeline.ts';
import { rawBinder, rawPipeline } from './raw-kernels.ts';
import { DELIVERY_THREADS, deliverCode } from './raw-kernels.wgsl.ts';

/** What a delivery takes of the arena: four words for each word that it copies. */
export const DELIVERY_BYTES = 16 * DELIVERY_THREADS;
/** Outside a pass, up to so many copy commands cost less than the kernel. */
const FEW_COPIES = 2;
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

/** The kernel's binder for the window that `region` starts in. There is none if the region's buffer cannot be bound. */
export function deliveryBinder(device: Device, { block, start }: Region): Binder | undefined {
  if (!(block.usage & STORAGE)) return undefined;
  const offset = roundDown(start, WINDOW_BYTES);
  const size = roundDown(Math.min(WINDOW_BYTES, block.size - offset), 4);
  return rawBinder(device, 'deliver', deliveryPipeline(device), [
    { offset: 0, size: ARENA_REACH },
    { offset, size },
  ]);
}

/** The arguments of a copy command. */
type Command = readonly [from: Place, to: Place, bytes: number];

/** Copies from one window of one block. */
export class Delivery {
  /** Its entries' place in the arena, ahead of every target. */
  readonly list: Place;
  /** The same copies as the entries make, for as long as a few commands could make them. */
  commands: Command[] | undefined = [];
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
    if (this.commands && !commands.isInPass) {
      for (const command of this.commands) commands.copy(...command);
      return;
    }
    const binder = deliveryBinder(this.device, this.region) as Binder;
    const pass = commands.passFor(binder.pipeline.get());
    setGroup(pass, binder.groupsFor([this.list.block, this.region.block], [])[0] as GPUBindGroup, this.list);
    pass.dispatchWorkgroups(1);
  }
}

/** Where a delivery finds a value. It is the word at `from` in the delivery's block, capped at `limit`. */
interface Source {
  readonly delivery: Delivery;
  readonly from: number;
  readonly limit: number;
  /** Present if the value is a copy of that word: the byte at which the copy is stored. */
  readonly copiedTo?: number;
}

export interface Staged {
  readonly params: Place;
  /** What must be encoded ahead of the dispatch, and no earlier launch does for it. */
  readonly own: readonly Pick<Delivery, 'encode'>[];
  /** The counts that the dispatch is going to store, and that a delivery therefore has already. */
  readonly known: readonly (readonly [Allocation, Source])[] | undefined;
}

/** Uploads a dispatch's words, and arranges for its copies. */
export function stageWithCopies(
  device: Device,
  commands: Commands,
  { words, copies, storedCopies }: Pick<Dispatch, 'words' | 'copies' | 'storedCopies'>,
): Staged {
  const open = commands.deliveries as Map<Allocation, Source>;
  const own: Pick<Delivery, 'encode'>[] = [];
  const firstEntries: number[] = [];
  let isGated = false;
  commands.makeRoom(DELIVERY_BYTES * copies.length + 4 * words.length);
  const sources = copies.map(({ region, word, bytes, grid }, index): Source | undefined => {
    const end = commands.uploaded + DELIVERY_BYTES * (copies.length - index) + 4 * word + (grid ? 32 : bytes);
    const from = roundDown(region.start, 4);
    // A grid depends on the gate's word, which must therefore have arrived.
    let source = grid && isGated ? undefined : open.get(region.allocation);
    isGated ||= word === GATE_WORD;
    if (source && (source.copiedTo !== from || bytes > 4))
      source = source.copiedTo === undefined ? { delivery: source.delivery, from, limit: MAX_U32 } : undefined;
    if (!source?.delivery.canTake(commands, source.from, bytes, end)) {
      source = { delivery: new Delivery(device, region, commands), from, limit: MAX_U32 };
      if (!(region.block.usage & STORAGE && source.delivery.canTake(commands, from, bytes, end))) {
        const to = (): Place => ({ block: params.block, start: params.start + 4 * word });
        own.push({ encode: () => commands.copy({ block: region.block, start: from }, to(), bytes) });
        return undefined;
      }
      open.set(region.allocation, source);
      own.push(source.delivery);
    }
    firstEntries[index] = source.delivery.entries;
    source.delivery.entries += bytes / 4;
    return source;
  });
  const params = commands.upload(words);
  const arena = commands.words;
  sources.forEach((source, index) => {
    if (!source) return;
    const { delivery, from, limit, copiedTo } = source;
    const { word, bytes, grid } = copies[index] as ParamCopy;
    const { list, region } = delivery;
    const to = params.start + 4 * word;
    for (let byte = 0, at = list.start / 4 + 4 * (firstEntries[index] as number); byte < bytes; byte += 4) {
      arena[at++] = 16 * (to + byte - list.start) + ((from + byte) % WINDOW_BYTES) / 4;
      arena[at++] = grid ? Math.min(limit, grid.limit) : limit;
      arena[at++] = grid ? grid.itemsPerWorkgroup : 0;
      arena[at++] = grid ? grid.threads : 0;
    }
    if (grid || copiedTo !== undefined || delivery.commands?.length === FEW_COPIES) delivery.commands = undefined;
    delivery.commands?.push([{ block: region.block, start: from }, { block: params.block, start: to }, bytes]);
  });
  // A launch that a gate skips stores nothing.
  const known = (isGated ? undefined : storedCopies)?.flatMap(({ copy, limit, region }): [Allocation, Source][] => {
    const source = sources[copy];
    return source
      ? [[region.allocation, { ...source, limit: Math.min(source.limit, limit), copiedTo: region.start }]]
      : [];
  });
  return { params, own, known };
}
