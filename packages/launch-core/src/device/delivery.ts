// Brings values that are on the device into launches' parameters. A copy command would end the compute pass, which is
// slow on tile-based GPUs, so within a pass a small kernel does the copying. One delivery serves all the launches that
// read the same values before anything writes them.
import type { Region } from '../memory/region.ts';
import { ARENA_REACH, type Commands, type Place } from '../queue/commands.ts';
import { roundDown } from '../util/math.ts';
import { STORAGE } from '../util/usage-flags.ts';
import type { Binder } from './binder.ts';
import type { Device } from './device.ts';
import type { ParamCopy } from './dispatch.ts';
import type { Pipeline } from './pipeline.ts';
import { rawBinder, rawPipeline } from './raw-kernels.ts';
import { DELIVERY_THREADS, deliverCode } from './raw-kernels.wgsl.ts';

/** What a delivery takes of the arena: a source and a target for each word. */
export const DELIVERY_BYTES = 8 * DELIVERY_THREADS;
const NO_WORDS = /* @__PURE__ */ new Uint32Array(2 * DELIVERY_THREADS);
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

/** Copies from one window of one block. */
export class Delivery {
  readonly #copies: (readonly [from: Place, to: Place, bytes: number])[] = [];
  readonly #windowStart: number;
  #words = 0;
  /** Whether the kernel can make every copy of this delivery. */
  #fitsKernel = true;

  /** `list` is where the arena holds the list of copies, ahead of every target. */
  constructor(
    readonly device: Device,
    readonly region: Region,
    readonly list: Place,
  ) {
    this.#windowStart = roundDown(region.start, WINDOW_BYTES);
  }

  /** Whether the kernel could also make this copy, to parameters that end at `end` in the block `to`. */
  canTake({ region, bytes }: ParamCopy, to: Place['block'], end: number): boolean {
    const offset = roundDown(region.start, 4) - this.#windowStart;
    const isNear = to === this.list.block && end - this.list.start <= ARENA_REACH;
    return isNear && offset >= 0 && offset + bytes <= WINDOW_BYTES && this.#words + bytes / 4 <= DELIVERY_THREADS;
  }

  add(commands: Commands, copy: ParamCopy, params: Place): void {
    const { region, word, bytes } = copy;
    const [from, to] = [roundDown(region.start, 4), params.start + 4 * word];
    this.#fitsKernel &&= this.canTake(copy, params.block, to + bytes);
    this.#copies.push([{ block: region.block, start: from }, { block: params.block, start: to }, bytes]);
    for (let at = 0; at < bytes && this.#fitsKernel; at += 4, this.#words++) {
      commands.patch(this.list, 2 * this.#words, (from - this.#windowStart + at) / 4);
      commands.patch(this.list, 2 * this.#words + 1, (to - this.list.start + at) / 4);
    }
  }

  encode(commands: Commands): void {
    const binder = commands.isInPass && this.#fitsKernel && deliveryBinder(this.device, this.region);
    if (!binder) {
      for (const copy of this.#copies) commands.copy(...copy);
      return;
    }
    const pass = commands.passFor(binder.pipeline.get());
    pass.setBindGroup(0, binder.groupsFor([this.list.block, this.region.block], [])[0], [this.list.start]);
    pass.dispatchWorkgroups(1);
  }
}

/** Uploads a launch's words. Gives their place, and the deliveries that no earlier launch makes for it. */
export function stageWithCopies(
  device: Device,
  commands: Commands,
  words: readonly number[],
  copies: readonly ParamCopy[],
): [params: Place, own: Delivery[]] {
  const open = commands.deliveries as Map<object, Delivery>;
  const own: Delivery[] = [];
  const end = commands.uploaded + DELIVERY_BYTES * (copies.length + 1) + 4 * words.length;
  const chosen = copies.map((copy) => {
    const { allocation } = copy.region;
    const known = open.get(allocation);
    if (known?.canTake(copy, commands.arena, end)) return known;
    const delivery = new Delivery(device, copy.region, commands.upload(NO_WORDS));
    open.set(allocation, delivery);
    own.push(delivery);
    return delivery;
  });
  const params = commands.upload(words);
  for (const [at, copy] of copies.entries()) chosen[at]?.add(commands, copy, params);
  return [params, own];
}
