import type { Block } from '../memory/block.ts';
import type { Keeper } from '../memory/keeper.ts';
import { ARENA_ALIGNMENT, ARENA_USAGE, Commands } from '../stream/commands.ts';
import { roundUp } from '../util/math.ts';
import { ARRAY_USAGE } from '../util/usage-flags.ts';

/** Hands out consecutive bytes, from as many blocks as it takes. */
class Spool {
  readonly parts: { readonly block: Block; used: number }[] = [];
  total = 0;

  constructor(
    readonly keeper: Keeper,
    readonly partBytes: number,
    readonly usage: number,
  ) {}

  reserve(bytes: number): [buffer: GPUBuffer, offset: number] {
    let part = this.parts.at(-1);
    if (!part || part.used + bytes > part.block.size) {
      part = { block: this.keeper.borrow(Math.max(bytes, this.partBytes), this.usage), used: 0 };
      this.parts.push(part);
    }
    part.used += bytes;
    this.total += bytes;
    return [part.block.buffer, part.used - bytes];
  }
}

/** Commands in the caller's encoder. When that is submitted is unknown, so each upload gets bytes of its own. */
export class CallerCommands extends Commands {
  arena!: GPUBuffer;
  /** The downloads wait here, on the device, until the caller has submitted. */
  readonly downloads: Spool;
  readonly #uploads: Spool;

  constructor(
    readonly device: GPUDevice,
    keeper: Keeper,
    protected readonly encoder: GPUCommandEncoder,
  ) {
    super();
    this.#uploads = new Spool(keeper, 64 << 10, ARENA_USAGE);
    this.downloads = new Spool(keeper, 4 << 10, ARRAY_USAGE);
  }

  upload(words: ArrayLike<number>): number {
    const [arena, at] = this.#uploads.reserve(roundUp(4 * words.length, ARENA_ALIGNMENT));
    this.arena = arena;
    this.device.queue.writeBuffer(arena, at, Uint32Array.from(words));
    return at;
  }

  download(buffer: GPUBuffer, offset: number, bytes: number): number {
    const [target, at] = this.downloads.reserve(bytes);
    this.commands().copyBufferToBuffer(buffer, offset, target, at, bytes);
    return this.downloads.total - bytes;
  }
}
