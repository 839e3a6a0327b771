// Reads a column's chunks, which may be slices, into whole arrays on the host.
import type { Data } from 'apache-arrow';
import { type ItemName, type Numbers, numbersFor } from './types.ts';

export function lengthOf(chunks: readonly Data[]): number {
  return chunks.reduce((sum, { length }) => sum + length, 0);
}

/** Visits each item that is not null, with its index in its chunk and in the column. */
export function eachValid(chunks: readonly Data[], visit: (chunk: Data, at: number, row: number) => void): void {
  let first = 0;
  for (const chunk of chunks) {
    const hasNulls = chunk.nullCount > 0;
    for (let at = 0; at < chunk.length; at++) if (!hasNulls || chunk.getValid(at)) visit(chunk, at, first + at);
    first += chunk.length;
  }
}

/** A chunk's `values` start at its first item. They may go on past its last, or end where only nulls follow. */
export function joinValues(chunks: readonly Data[], name: ItemName): Numbers {
  const total = lengthOf(chunks);
  const [first] = chunks;
  if (first?.length === total && first.values?.length >= total) return first.values.subarray(0, total);
  const joined = numbersFor(name, total);
  let at = 0;
  for (const { values, length } of chunks) {
    if (values) joined.set(values.subarray(0, length), at);
    at += length;
  }
  return joined;
}

/** Gives a flag for each item, which is 0 for a null and otherwise 1. Gives nothing if there is no null. */
export function validityOf(chunks: readonly Data[]): Uint32Array | undefined {
  if (chunks.every(({ nullCount }) => nullCount <= 0)) return undefined;
  const flags = new Uint32Array(lengthOf(chunks));
  eachValid(chunks, (_chunk, _at, row) => {
    flags[row] = 1;
  });
  return flags;
}

/** Lays the lists end to end, from 0. A null list may cover values that mean nothing, so it becomes an empty one. */
export function flattenLists(chunks: readonly Data[]): { offsets: Uint32Array; values: Data[] } {
  const offsets = new Uint32Array(lengthOf(chunks) + 1);
  const values: Data[] = [];
  let [row, total] = [0, 0];
  for (const chunk of chunks) {
    const { valueOffsets, stride, length } = chunk;
    // A table pads a short column with nulls, which have no offsets.
    const startOf = (at: number): number =>
      valueOffsets ? Number(valueOffsets[at] ?? valueOffsets.at(-1) ?? 0) : at * stride;
    let runStart = startOf(0);
    const endRun = (end: number): void => {
      if (end > runStart) values.push((chunk.children[0] as Data).slice(runStart, end - runStart));
    };
    for (let at = 0; at < length; at++) {
      const [begin, end] = [startOf(at), startOf(at + 1)];
      if (chunk.getValid(at)) {
        total += end - begin;
      } else if (end > begin) {
        endRun(begin);
        runStart = end;
      }
      offsets[++row] = total;
    }
    endRun(startOf(length));
  }
  return { offsets, values };
}
