import { leastCommonMultiple } from '../util/math.ts';

/** Bytes of one block: those from `start` up to `end` for which `has` holds. `has` repeats every `period` bytes. */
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
