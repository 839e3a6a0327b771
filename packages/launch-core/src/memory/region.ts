import { leastCommonMultiple } from '../util/math.ts';
import type { Allocation } from './allocation.ts';

/** Bytes of one buffer: those from `start` up to `end` for which `has` holds. `has` repeats every `period` bytes. */
export interface ByteSet {
  readonly start: number;
  readonly end: number;
  readonly period: number;
  has(byte: number): boolean;
}

export function intersects(a: ByteSet, b: ByteSet): boolean {
  const start = Math.max(a.start, b.start);
  const end = Math.min(a.end, b.end, start + leastCommonMultiple(a.period, b.period));
  for (let byte = start; byte < end; byte++) if (a.has(byte) && b.has(byte)) return true;
  return false;
}

/** Evenly spaced items in one buffer. */
export class Region implements ByteSet {
  readonly end: number;
  readonly period: number;
  /** Equal keys mean the same bytes of the same buffer. */
  readonly key: string;

  constructor(
    readonly allocation: Allocation,
    readonly start: number,
    readonly length: number,
    readonly stride: number,
    /** The bytes of each item that are this region's. The rest of the stride may be another array's. */
    readonly width: number,
  ) {
    this.end = length > 0 ? start + (length - 1) * stride + width : start;
    this.period = length > 1 && width < stride ? stride : 1;
    this.key = `${allocation.block.id}+${start}:${length}x${stride};`;
  }

  has(byte: number): boolean {
    return (byte - this.start) % this.stride < this.width;
  }

  slice(begin: number, end: number): Region {
    return new Region(this.allocation, this.start + begin * this.stride, end - begin, this.stride, this.width);
  }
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
