import type { Block } from '../memory/block.ts';
import type { HeldBlocks } from '../memory/held-blocks.ts';
import type { Pool } from '../memory/pool.ts';
import { ARENA_ALIGNMENT, ARENA_USAGE, Commands, type Place, type ReportPlace } from '../queue/commands.ts';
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

  constructor(readonly newBlock: (bytes: number) => Block) {}

  get total(): number {
    const last = this.parts.at(-1);
    return last ? roundUp(last.first + last.used, ARENA_ALIGNMENT) : 0;
  }

  reserve(bytes: number, alignment: number): ReportPlace {
    let part = this.parts.at(-1);
    if (!part || roundUp(part.used, alignment) + bytes > part.block.size) {
      part = { block: this.newBlock(bytes), first: this.total, used: 0 };
      this.parts.push(part);
    }
    const start = roundUp(part.used, alignment);
    part.used = start + bytes;
    return { block: part.block, start, downloadAt: part.first + start };
  }
}

const UPLOAD_BYTES = 64 << 10;
const DOWNLOAD_BYTES = 16 << 10;

/** Commands in the caller's encoder. When that is submitted is unknown, so each upload gets bytes of its own. */
export class CallerCommands extends Commands {
  arena!: Block;
  /** The downloads wait here, on the device, until the caller has submitted. */
  readonly downloads: Spool;
  readonly #uploads: Spool;
  /** What `send` has yet to write: the words of `arena` from the byte `#unsentAt` on. */
  #unsent: number[] = [];
  #unsentAt = 0;

  constructor(
    readonly device: GPUDevice,
    pool: Pool,
    blocks: HeldBlocks,
    protected readonly encoder: GPUCommandEncoder,
  ) {
    super();
    this.#uploads = new Spool((bytes) => blocks.hold(pool.acquire(Math.max(bytes, UPLOAD_BYTES), ARENA_USAGE)));
    this.downloads = new Spool((bytes) => {
      const block = blocks.hold(pool.acquire(Math.max(bytes, DOWNLOAD_BYTES), ARRAY_USAGE));
      // Reports start as zeros.
      this.commands().clearBuffer(block.buffer);
      return block;
    });
  }

  upload(words: ArrayLike<number>): number {
    const { block, start } = this.#uploads.reserve(4 * words.length, ARENA_ALIGNMENT);
    if (block !== this.arena) this.send();
    this.arena = block;
    if (this.#unsent.length === 0) this.#unsentAt = start;
    while (this.#unsentAt + 4 * this.#unsent.length < start) this.#unsent.push(0);
    for (let index = 0; index < words.length; index++) this.#unsent.push(words[index] as number);
    return start;
  }

  /** Writes the uploads so far to the device. It must come before the caller submits the encoder. */
  send(): void {
    if (this.#unsent.length === 0) return;
    this.device.queue.writeBuffer(this.arena.buffer, this.#unsentAt, new Uint32Array(this.#unsent));
    this.#unsent = [];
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
