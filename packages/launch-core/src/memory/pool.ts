import { guarded } from '../errors/guarded.ts';
import { powerOfTwoBelow, roundDown, roundUp } from '../util/math.ts';
import { ARRAY_USAGE } from '../util/usage-flags.ts';
import { Allocation } from './allocation.ts';
import { Block } from './block.ts';
import { Region } from './region.ts';

/** Bytes of GPU memory. Wrapped buffers and the context's fixed buffers, about 1 MiB, are not counted. */
export interface MemoryUsage {
  /** Held by live arrays and scalars, and by reads in progress. */
  readonly used: number;
  /** Kept for reuse. `trim()` frees it. */
  readonly pooled: number;
  /** The most that was used at once since the last `trim()`. */
  readonly peak: number;
}

const MIN_BLOCK = 256;
/** How far used and pooled memory together may exceed the peak. */
const SLACK = 64 << 20;

/**
 * Reuses buffers in stream order: a freed block may be handed out while work on it is still queued, because its
 * next user's work is queued behind that.
 */
export class Pool {
  readonly maxBlockSize: number;
  readonly #device: GPUDevice;
  readonly #byKind = new Map<string, Block[]>();
  /** Longest unused first. */
  readonly #free = new Set<Block>();
  readonly #used = new Set<Block>();
  readonly #fixed = new Map<string, Block>();
  readonly #exposed = new WeakMap<GPUBuffer, Allocation>();
  readonly #textures = new WeakMap<object, Region>();
  readonly #usage = { used: 0, pooled: 0, peak: 0 };

  /** `onHandedOver` is told when the context has no more use for a buffer that the caller has. */
  constructor(
    device: GPUDevice,
    readonly onHandedOver: (block: Block) => void,
  ) {
    this.#device = device;
    this.maxBlockSize = roundDown(device.limits.maxBufferSize, 16);
  }

  get usage(): MemoryUsage {
    return { ...this.#usage };
  }

  sizeFor(bytes: number): number {
    // Few sizes to each doubling make reuse likely, and many waste little.
    const step = Math.max(MIN_BLOCK, powerOfTwoBelow(bytes) / (bytes < 2 ** 20 ? 8 : 16));
    return Math.min(roundUp(Math.max(bytes, 1), step), this.maxBlockSize);
  }

  /** A block with any contents. It can be written directly, unless `queue` is given: that may still have work on it. */
  acquire(bytes: number, usage: number, queue?: object): Block {
    const size = this.sizeFor(bytes);
    const reused = this.#byKind
      .get(`${usage}:${size}`)
      ?.findLast((block) => !block.rejection && (block.idle || block.queue === queue));
    if (reused) this.#unpool(reused);
    this.#usage.used += size;
    this.#usage.peak = Math.max(this.#usage.peak, this.#usage.used);
    this.#shrinkTo(this.#usage.peak + SLACK - this.#usage.used);
    const block = reused ?? this.#create(size, usage);
    this.#used.add(block);
    return block;
  }

  readonly release = (block: Block): void => {
    block.untouched = false;
    block.abandoned = block.keepers > 0;
    if (block.abandoned) return;
    if (block.exposed) this.onHandedOver(block);
    if (!this.#used.delete(block)) return;
    this.#usage.used -= block.size;
    if (block.exposed || block.rejection) return;
    const kind = `${block.usage}:${block.size}`;
    if (!this.#byKind.get(kind)?.push(block)) this.#byKind.set(kind, [block]);
    this.#free.add(block);
    this.#usage.pooled += block.size;
  };

  /** A small buffer that lives as long as the context. */
  fixed(name: string, size: number, usage = ARRAY_USAGE): Block {
    const key = `${name}:${size}`;
    let block = this.#fixed.get(key);
    if (!block || block.rejection) {
      block = this.#create(size, usage);
      this.#fixed.set(key, block);
    }
    return block;
  }

  expose(allocation: Allocation): GPUBuffer {
    allocation.block.exposed = true;
    this.#exposed.set(allocation.block.buffer, allocation);
    return allocation.block.buffer;
  }

  /** All arrays over one buffer share an allocation, so that their overlaps and failures are seen. */
  adopt(buffer: GPUBuffer): Allocation {
    const allocation = this.#exposed.get(buffer) ?? new Allocation(new Block(buffer), this.release);
    this.expose(allocation);
    return allocation;
  }

  /** Stands for a whole texture, so that work on it is ordered, and its failures are tracked, as an array's are. */
  regionOf(texture: object): Region {
    let region = this.#textures.get(texture);
    if (!region) {
      region = new Region(new Allocation(new Block({ size: 4, usage: 0 } as GPUBuffer)), 0, 1, 4, 4);
      this.#textures.set(texture, region);
    }
    return region;
  }

  trim(): void {
    this.#shrinkTo(0);
    this.#usage.peak = this.#usage.used;
  }

  destroy(): void {
    for (const block of this.#used) {
      block.keepers = 0;
      this.release(block);
    }
    for (const block of this.#fixed.values()) block.destroyWhenIdle();
    this.trim();
  }

  #create(size: number, usage: number): Block {
    const descriptor = { label: 'gridlaunch', size, usage };
    let buffer: GPUBuffer | undefined;
    const verdict = guarded(this.#device, () => {
      buffer = this.#device.createBuffer(descriptor);
    });
    // If the call threw, nothing is ever encoded with the block, and its rejection tells why.
    const block = new Block(buffer ?? ({ ...descriptor, destroy() {} } as unknown as GPUBuffer));
    block.expect(verdict, () => this.#shrinkTo(0));
    return block;
  }

  #unpool(block: Block): void {
    const peers = this.#byKind.get(`${block.usage}:${block.size}`) as Block[];
    peers.splice(peers.lastIndexOf(block), 1);
    this.#free.delete(block);
    this.#usage.pooled -= block.size;
  }

  #shrinkTo(bytes: number): void {
    if (this.#usage.pooled <= bytes) return;
    for (const block of this.#free) {
      this.#unpool(block);
      block.destroyWhenIdle();
      if (this.#usage.pooled <= bytes) return;
    }
  }
}
