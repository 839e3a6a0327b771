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

export function locate({ source, offset }: Origin): SourceLocation {
  const start = source.text.startsWith('\ufeff') ? 1 : 0;
  const lines = source.text.slice(start, Math.max(start, offset)).split(LINE_BREAK);
  const before = lines.at(-1) as string;
  const text = before + source.text.slice(Math.max(start, offset)).split(LINE_BREAK, 1)[0];
  return { source: source.name, line: lines.length, column: before.length + 1, text };
}
