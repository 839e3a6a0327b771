import type { Block } from '../memory/block.ts';
import type { HeldBlocks } from '../memory/held-blocks.ts';
import type { Pool } from '../memory/pool.ts';
import {
  ARENA_ALIGNMENT,
  ARENA_REACH,
  ARENA_USAGE,
  Commands,
  type Place,
  type ReportPlace,
} from '../queue/commands.ts';
import { roundUp } from '../util/math.ts';
import { ARRAY_USAGE } from '../util/usage-flags.ts';

/** One block of downloads. `first` is the offset of its first byte among all of them. */
interface Part {
  readonly block: Block;
  readonly first: number;
  used: number;
}

const UPLOAD_BYTES = 128 << 10;
const DOWNLOAD_BYTES = 16 << 10;

/** The host's side of each arena. It stays with the block, so that a frame allocates none. */
const hostArenas = /* @__PURE__ */ new WeakMap<Block, Uint32Array<ArrayBuffer>>();

/** Commands in the caller's encoder. When that is submitted is unknown, so each upload gets bytes of its own. */
export class CallerCommands extends Commands {
  arena!: Block;
  words!: Uint32Array<ArrayBuffer>;
  /** The downloads wait here, on the device, until the caller has submitted. */
  readonly parts: Part[] = [];
  /** How many of the arena's bytes `send` has written. */
  #sent = 0;

  constructor(
    readonly device: GPUDevice,
    readonly pool: Pool,
    readonly blocks: HeldBlocks,
    protected readonly encoder: GPUCommandEncoder,
  ) {
    super();
  }

  get downloadBytes(): number {
    const last = this.parts.at(-1);
    return last ? roundUp(last.first + last.used, ARENA_ALIGNMENT) : 0;
  }

  get hasUnsent(): boolean {
    return this.uploaded > this.#sent;
  }

  override makeRoom(bytes: number): void {
    if (this.arena && this.uploaded + bytes + ARENA_REACH <= this.arena.size) return;
    this.send();
    this.arena = this.blocks.hold(this.pool.acquire(Math.max(bytes + ARENA_REACH, UPLOAD_BYTES), ARENA_USAGE));
    this.words = hostArenas.get(this.arena) ?? new Uint32Array(this.arena.size / 4);
    hostArenas.set(this.arena, this.words);
    this.uploaded = 0;
    this.#sent = 0;
  }

  /** Writes the uploads so far to the device. It must come before the caller submits the encoder. */
  send(): void {
    const { uploaded } = this;
    const start = this.#sent;
    this.#sent = uploaded;
    if (uploaded > start)
      this.device.queue.writeBuffer(this.arena.buffer, start, this.words.buffer, start, uploaded - start);
  }

  download(from: Place, bytes: number): number {
    const place = this.report(bytes, 4);
    this.copy(from, place, bytes);
    return place.downloadAt;
  }

  report(bytes: number, alignment = ARENA_ALIGNMENT): ReportPlace {
    let part = this.parts.at(-1);
    if (!part || roundUp(part.used, alignment) + bytes > part.block.size) {
      const block = this.blocks.hold(this.pool.acquire(Math.max(bytes, DOWNLOAD_BYTES), ARRAY_USAGE));
      // The block is cleared, since kernels expect their reports to start as zeros.
      this.commands().clearBuffer(block.buffer);
      part = { block, first: this.downloadBytes, used: 0 };
      this.parts.push(part);
    }
    const start = roundUp(part.used, alignment);
    part.used = start + bytes;
    return { block: part.block, start, downloadAt: part.first + start };
  }
}
