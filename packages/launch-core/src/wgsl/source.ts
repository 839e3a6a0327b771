import type { SourceLocation } from '../errors/error.ts';

/** One piece of WGSL as its author wrote it. */
export interface Source {
  /** The kernel or device function that holds it. */
  readonly name: string;
  readonly text: string;
}

export interface Origin {
  readonly source: Source;
  readonly offset: number;
}

/** WGSL's line breaks. */
export const LINE_BREAK = /\r\n|[\n\v\f\r\u0085\u2028\u2029]/;

const LINE_BREAKS = new RegExp(LINE_BREAK, 'g');

/** The starts of each source's lines are cached, since bounds checks ask for the location of every index. */
const knownLines = new WeakMap<Source, { readonly starts: number[]; readonly texts: string[] }>();

export function locate({ source, offset }: Origin): SourceLocation {
  const { text } = source;
  let lines = knownLines.get(source);
  if (!lines) {
    const first = text.startsWith('\ufeff') ? 1 : 0;
    const starts = [first, ...Array.from(text.matchAll(LINE_BREAKS), (found) => found.index + found[0].length)];
    lines = { starts, texts: text.slice(first).split(LINE_BREAK) };
    knownLines.set(source, lines);
  }
  let line = 0;
  for (let step = 2 ** 20; step >= 1; step /= 2) if ((lines.starts[line + step] ?? Infinity) <= offset) line += step;
  const column = Math.max(0, offset - (lines.starts[line] as number)) + 1;
  return { source: source.name, line: line + 1, column, text: lines.texts[line] as string };
}
