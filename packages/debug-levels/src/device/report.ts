// Reads what a dispatch has reported.
import type { SourceLocation } from '@gridlaunch/launch-core';
import { type PrintedValue, render, valuesOf } from './format.ts';
import { DROPPED_PRINTS, FAILED_THREADS, FIRST_ROW, layoutOf, ROWS } from './layout.ts';
import { type Site, valueWords } from './sites.ts';

/** One thread's first failure. */
export interface DeviceFailure {
  /** The failed thread's `t.index`. */
  readonly thread: number;
  readonly location: SourceLocation;
  readonly message: string;
  /** The arguments of the format, or else the index and the array's length. */
  readonly values: readonly PrintedValue[];
}

/** The `payload` of the error for a failed `assert` or an index out of bounds. */
export interface DeviceFailures {
  /** How many threads failed. */
  readonly threads: number;
  /** The failures of up to eight threads, which are those that ended first, in order of thread. */
  readonly first: readonly DeviceFailure[];
}

export interface Report extends DeviceFailures {
  /** What `printf` wrote, ordered by thread, and for each thread in the order of its calls. */
  readonly printed: readonly DeviceFailure[];
  readonly dropped: number;
}

function indexMessage(
  { kind, array = 'an array in a template' }: Exclude<Site, { format: unknown }>,
  index: number,
  length: number,
): string {
  const shown = index < 2 ** 31 ? `${index}` : `${index} (${index | 0} as i32)`;
  const what = kind === 'item' ? `index ${shown}` : `${kind} of group ${shown}`;
  return `${what} is out of bounds for ${array}, which has ${length} items`;
}

function entryAt(sites: readonly Site[], words: Uint32Array, at: number): DeviceFailure {
  const [number = 0, thread = 0, index = 0, length = 0] = words.subarray(at, at + 4);
  const site = sites[number - 1] as Site;
  const { location } = site;
  if (!('format' in site))
    return { thread, location, message: indexMessage(site, index, length), values: [index, length] };
  const values = valuesOf(site.format, words.subarray(at + 2));
  return { thread, location, message: render(site.format, values), values };
}

export function readReport(sites: readonly Site[], bytes: ArrayBuffer): Report {
  const words = new Uint32Array(bytes);
  const { rowWords, firstPrint } = layoutOf(sites);
  const threads = words[FAILED_THREADS] as number;
  const first = Array.from({ length: Math.min(threads, ROWS) }, (_, row) =>
    entryAt(sites, words, FIRST_ROW + row * rowWords),
  );
  const printed: DeviceFailure[] = [];
  for (let at = firstPrint; words[at]; at += 2 + valueWords(sites[(words[at] as number) - 1] as Site)) {
    printed.push(entryAt(sites, words, at));
  }
  for (const entries of [first, printed]) entries.sort((a, b) => a.thread - b.thread);
  const dropped = Number(new DataView(bytes).getBigUint64(4 * DROPPED_PRINTS, true));
  return { threads, first, printed, dropped };
}
