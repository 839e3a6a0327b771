import { roundDown, roundUp } from '../util/math.ts';
import { Allocation } from './allocation.ts';
import type { Block } from './block.ts';
import { type ByteSet, intersects } from './byte-set.ts';

/** Evenly spaced items in one block. */
export class Region implements ByteSet {
  readonly end: number;
  readonly period: number;
  #layout: string | undefined;

  constructor(
    readonly allocation: Allocation,
    readonly start: number,
    readonly length: number,
    readonly stride: number,
    /** The bytes of each item that are this region's. The rest of the stride may be another array's. */
    readonly width: number = stride,
  ) {
    this.end = length > 0 ? start + (length - 1) * stride + width : start;
    this.period = length > 1 && width < stride ? stride : 1;
  }

  get block(): Block {
    return this.allocation.block;
  }

  /** Regions with equal layouts are bound alike, whatever their blocks are. */
  get layout(): string {
    this.#layout ??= `${this.start}+${this.length}x${this.stride}:${this.width}/${this.block.size}`;
    return this.#layout;
  }

  has(byte: number): boolean {
    return (byte - this.start) % this.stride < this.width;
  }

  overlaps(other: Region): boolean {
    return this.allocation === other.allocation && intersects(this, other);
  }

  slice(begin: number, end: number): Region {
    return new Region(this.allocation, this.start + begin * this.stride, end - begin, this.stride, this.width);
  }

  /** The same bytes of another allocation. */
  movedTo(allocation: Allocation): Region {
    return new Region(allocation, this.start, this.length, this.stride, this.width);
  }

  /** The whole words that its bytes lie in. */
  words(): Region {
    const start = roundDown(this.start, 4);
    return new Region(this.allocation, start, (roundUp(this.end, 4) - start) / 4, 4);
  }
}

/** Makes a region of a block that no array or scalar shows, and whose failures therefore matter to nobody. */
export function bytesOf(block: Block, length: number = block.size): Region {
  return new Region(new Allocation(block), 0, length, 1);
}

export function lengthOf(regions: readonly Region[]): number {
  return regions.reduce((sum, region) => sum + region.length, 0);
}

/** The items from `begin` up to `end` of consecutive regions. An empty result is still one region. */
export function sliceRegions(regions: readonly Region[], begin: number, end: number): Region[] {
  const slices: Region[] = [];
  let first = 0;
  for (const region of regions) {
    const [from, to] = [Math.max(begin - first, 0), Math.min(end - first, region.length)];
    if (from < to) slices.push(region.slice(from, to));
    first += region.length;
  }
  return slices.length > 0 ? slices : [(regions[0] as Region).slice(0, 0)];
}
