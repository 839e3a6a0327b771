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

/** One block of a spool. `first` is the offset of its first byte among all the spool's. */
interface Part {
  readonly block: Block;
  readonly first: number;
  used: number;
}

/** Hands out consecutive bytes, from as many blocks as it takes. */
class Spool {
  readonly parts: Part[] = [];

  /** `slack` bytes stay free at the end of each block. */
  constructor(
    readonly newBlock: (bytes: number) => Block,
    readonly slack = 0,
  ) {}

  get total(): number {
    const last = this.parts.at(-1);
    return last ? roundUp(last.first + last.used, ARENA_ALIGNMENT) : 0;
  }

  reserve(bytes: number, alignment: number): ReportPlace {
    let part = this.parts.at(-1);
    if (!part || roundUp(part.used, alignment) + bytes + this.slack > part.block.size) {
      part = { block: this.newBlock(bytes + this.slack), first: this.total, used: 0 };
      this.parts.push(part);
    }
    const start = roundUp(part.used, alignment);
    part.used = start + bytes;
    return { block: part.block, start, downloadAt: part.first + start };
  }
}

const UPLOAD_BYTES = 128 << 10;
const DOWNLOAD_BYTES = 16 << 10;

/** Commands in the caller's encoder. When that is submitted is unknown, so each upload gets bytes of its own. */
export class CallerCommands extends Commands {
  arena!: Block;
  /** The downloads wait here, on the device, until the caller has submitted. */
  readonly downloads: Spool;
  readonly #uploads: Spool;
  /** What `send` has yet to write: for each block of uploads, its words from `start` on. */
  readonly #unsent = new Map<Block, { readonly start: number; readonly words: number[] }>();

  constructor(
    readonly device: GPUDevice,
    pool: Pool,
    blocks: HeldBlocks,
    protected readonly encoder: GPUCommandEncoder,
  ) {
    super();
    this.#uploads = new Spool(
      (bytes) => blocks.hold(pool.acquire(Math.max(bytes, UPLOAD_BYTES), ARENA_USAGE)),
      ARENA_REACH,
    );
    this.downloads = new Spool((bytes) => {
      const block = blocks.hold(pool.acquire(Math.max(bytes, DOWNLOAD_BYTES), ARRAY_USAGE));
      // The block is cleared, since kernels expect their reports to start as zeros.
      this.commands().clearBuffer(block.buffer);
      return block;
    });
  }

  get uploaded(): number {
    return this.#uploads.parts.at(-1)?.used ?? 0;
  }

  upload(words: ArrayLike<number>): Place {
    const place = this.#uploads.reserve(4 * words.length, ARENA_ALIGNMENT);
    const { block, start } = place;
    const unsent = this.#unsent.get(block) ?? { start, words: [] };
    this.#unsent.set(block, unsent);
    this.arena = block;
    while (unsent.start + 4 * unsent.words.length < start) unsent.words.push(0);
    for (let index = 0; index < words.length; index++) unsent.words.push(words[index] as number);
    return place;
  }

  patch({ block, start }: Place, index: number, word: number): void {
    const unsent = this.#unsent.get(block);
    if (unsent) unsent.words[(start - unsent.start) / 4 + index] = word;
  }

  /** Writes the uploads so far to the device. It must come before the caller submits the encoder. */
  send(): void {
    for (const [{ buffer }, { start, words }] of this.#unsent)
      this.device.queue.writeBuffer(buffer, start, new Uint32Array(words));
    this.#unsent.clear();
  }

  download(from: Place, bytes: number): number {
    const place = this.downloads.reserve(bytes, 4);
    this.copy(from, place, bytes);
    return place.downloadAt;
  }

  report(bytes: number): ReportPlace {
    return this.downloads.reserve(bytes, ARENA_ALIGNMENT);
  }
}
