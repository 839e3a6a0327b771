import { powerOfTwoBelow, roundDown, roundUp } from '../util/math.ts';
import { ARRAY_USAGE } from '../util/usage-flags.ts';
import { Allocation } from './allocation.ts';
import { Block, type BlockOwner } from './block.ts';
import { FreeList } from './free-list.ts';
import { guarded } from './guarded.ts';
import { bytesOf, type Region } from './region.ts';

/** Bytes of GPU memory. `used` and `pooled` together are the context's buffers; wrapped ones are the caller's. */
export interface MemoryUsage {
  /** The bytes that live arrays, scalars, graphs and recordings hold, and reads in progress. */
  readonly used: number;
  /** The bytes that are kept for reuse, or until the work on them has been submitted. `trim()` frees them. */
  readonly pooled: number;
  /** The most that was used at once since the last `trim()`. */
  readonly peak: number;
}

const MIN_BLOCK = 256;
/** How far used and pooled memory together may exceed the peak. */
const SLACK = 64 << 20;
/**
 * Pass this in place of a usage to get a cell: a small block that shares its buffer, so that few calls have to make a
 * buffer.
 */
export const CELL = 0x400;
const SLAB_BYTES = 1024 * MIN_BLOCK;

/** A buffer that is handed out cell by cell. */
interface Slab {
  readonly whole: Block;
  issued: number;
  live: number;
}

/** Gives one number for a size and a usage. Blocks of one kind can stand in for each other. */
export function kindOfBlock(size: number, usage: number): number {
  return 2 * CELL * size + usage;
}

/**
 * Reuses buffers in stream order: a freed block may be handed out while work on it is still queued, because its
 * next user's work is queued behind that.
 */
export class Pool implements BlockOwner {
  readonly maxBlockSize: number;
  /** The bytes of blocks that have left the pool, and wait for their work to be submitted. */
  doomedBytes = 0;
  /** How many recordings have commands that are yet to be submitted. Those may name the shared blocks. */
  recordings = 0;
  readonly #device: GPUDevice;
  readonly #byKind = new Map<number, FreeList>();
  /** The free blocks, each with its list, starting with the one that has been unused longest. */
  readonly #free = new Map<Block, FreeList>();
  /** For each step of the large sizes, the first size that was asked for within it. */
  readonly #firstSizes = new Map<number, number>();
  readonly #used = new Set<Block>();
  readonly #shared = new Map<string, Block>();
  readonly #slabs = new Map<GPUBuffer, Slab>();
  #slab: Slab | undefined;
  readonly #exposed = new WeakMap<GPUBuffer, Allocation>();
  readonly #textures = new WeakMap<object, Region>();
  readonly #bytes = { used: 0, free: 0, peak: 0 };

  constructor(device: GPUDevice) {
    this.#device = device;
    this.maxBlockSize = roundDown(device.limits.maxBufferSize, 16);
  }

  get usage(): MemoryUsage {
    const { used, free, peak } = this.#bytes;
    let pooled = free + this.doomedBytes;
    for (const { size } of this.#shared.values()) pooled += size;
    for (const { whole, live } of this.#slabs.values()) pooled += whole.size - live * MIN_BLOCK;
    return { used, pooled, peak };
  }

  sizeFor(bytes: number): number {
    if (bytes <= MIN_BLOCK) return MIN_BLOCK;
    // Sizes are rounded up to a few steps between powers of two, so that lengths which vary can reuse buffers. The first
    // size within a step is kept almost as it is, so that a length which never varies wastes nothing.
    const rounded = (step: number): number => Math.min(roundUp(bytes, Math.max(MIN_BLOCK, step)), this.maxBlockSize);
    const size = rounded(powerOfTwoBelow(bytes) / (bytes < 2 ** 20 ? 8 : 16));
    if (bytes < 2 ** 20) return size;
    const first = this.#firstSizes.get(size) ?? rounded(0);
    this.#firstSizes.set(size, first);
    return bytes <= first ? first : size;
  }

  /**
   * A block with any contents, for the caller to hold. It can be written directly, unless `queue` is given: that may
   * still have work on it.
   */
  acquire(bytes: number, usage: number, queue?: object): Block {
    const size = this.sizeFor(bytes);
    const reused = this.#byKind.get(kindOfBlock(size, usage))?.find(queue);
    if (reused) this.#unpool(reused);
    const counts = this.#bytes;
    counts.used += size;
    counts.peak = Math.max(counts.peak, counts.used);
    this.#shrinkTo(counts.peak + SLACK - counts.used);
    const block = reused ?? (usage & CELL ? this.#createCell(usage) : this.#create(size, usage));
    this.#used.add(block);
    return block;
  }

  free(block: Block): void {
    block.untouched = false;
    if (!this.#used.delete(block)) return;
    this.#bytes.used -= block.size;
    if (block.exposed) return;
    if (block.rejection) {
      this.#doom(block);
      return;
    }
    const kind = kindOfBlock(block.size, block.usage);
    const list = this.#byKind.get(kind) ?? new FreeList();
    this.#byKind.set(kind, list);
    list.add(block);
    this.#free.set(block, list);
    this.#bytes.free += block.size;
  }

  destroy({ buffer, size }: Block): void {
    this.doomedBytes -= size;
    const slab = this.#slabs.get(buffer);
    if (slab && --slab.live > 0) return;
    this.#slabs.delete(buffer);
    if (slab === this.#slab) this.#slab = undefined;
    buffer.destroy();
  }

  /** A buffer that one launch or batch after another uses. `trim()` frees it, so it must be asked for each time. */
  shared(name: string, size: number, usage = ARRAY_USAGE): Block {
    const key = name + size;
    let block = this.#shared.get(key);
    if (!block || block.rejection) {
      block = this.#create(size, usage);
      block.isShared = true;
      this.#shared.set(key, block);
    }
    return block;
  }

  /** Gives a shared buffer that the device has refused, if there is one, and forgets it. */
  takeRefused(): Block | undefined {
    for (const [key, block] of this.#shared) if (block.rejection && this.#shared.delete(key)) return block;
    return undefined;
  }

  expose(allocation: Allocation): GPUBuffer {
    allocation.block.exposed = true;
    this.#exposed.set(allocation.block.buffer, allocation);
    return allocation.block.buffer;
  }

  /** All arrays over one buffer share an allocation, so that their overlaps and failures are seen. */
  adopt(buffer: GPUBuffer): Allocation {
    const allocation = this.#exposed.get(buffer) ?? new Allocation(new Block(buffer));
    this.expose(allocation);
    return allocation;
  }

  /** Stands for a whole texture, so that work on it is ordered, and its failures are tracked, as an array's are. */
  regionOf(texture: object): Region {
    let region = this.#textures.get(texture);
    if (!region) {
      region = bytesOf(new Block({ size: 4, usage: 0 } as GPUBuffer));
      this.#textures.set(texture, region);
    }
    return region;
  }

  trim(): void {
    this.#shrinkTo(0);
    this.#firstSizes.clear();
    this.#bytes.peak = this.#bytes.used;
    if (this.recordings > 0) return;
    for (const block of this.#shared.values()) this.#doom(block);
    this.#shared.clear();
  }

  /** Frees every buffer, whatever holds it. */
  clear(): void {
    for (const block of this.#used) this.free(block);
    this.trim();
  }

  #create(size: number, usage: number): Block {
    let buffer: GPUBuffer | undefined;
    const verdict = guarded(this.#device, () => {
      buffer = this.#device.createBuffer({ label: 'gridlaunch', size, usage });
    });
    // If `createBuffer` threw, the block gets a dummy buffer. Nothing is ever encoded with it, and the block's
    // rejection tells why.
    const block = new Block(buffer ?? ({ destroy() {} } as GPUBuffer), this, size, usage);
    block.expect(verdict, () => this.#shrinkTo(0));
    return block;
  }

  #createCell(usage: number): Block {
    if (!this.#slab || this.#slab.issued * MIN_BLOCK === this.#slab.whole.size || this.#slab.whole.rejection) {
      this.#slab = { whole: this.#create(Math.min(SLAB_BYTES, this.maxBlockSize), ARRAY_USAGE), issued: 0, live: 0 };
      this.#slabs.set(this.#slab.whole.buffer, this.#slab);
    }
    const { whole } = this.#slab;
    const cell = new Block(whole.buffer, this, MIN_BLOCK, usage, MIN_BLOCK * this.#slab.issued++);
    this.#slab.live++;
    cell.isCell = true;
    if (whole.creating)
      cell.expect(
        whole.creating.then(() => whole.rejection),
        () => {},
      );
    return cell;
  }

  #unpool(block: Block): void {
    this.#free.get(block)?.remove(block);
    this.#free.delete(block);
    this.#bytes.free -= block.size;
  }

  #doom(block: Block): void {
    this.doomedBytes += block.size;
    block.destroyWhenIdle();
  }

  #shrinkTo(bytes: number): void {
    if (this.#bytes.free <= bytes) return;
    for (const block of this.#free.keys()) {
      this.#unpool(block);
      this.#doom(block);
      if (this.#bytes.free <= bytes) return;
    }
  }
}
