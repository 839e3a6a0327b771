import type { Origin } from './source.ts';

interface Piece {
  readonly text: string;
  readonly origin: Origin | undefined;
}

/** Replaces the text from `start` up to `end`. */
export interface Edit {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

/** Generated text that remembers which of the author's tokens each part came from: the source map. */
export class MappedText {
  #pieces: Piece[] = [];

  add(text: string, origin?: Origin): void {
    if (text) this.#pieces.push({ text, origin });
  }

  /**
   * Adds a token, and ends the line after any non-ASCII text. Compilers count columns in different units, and they then
   * all agree.
   */
  addToken(text: string, origin: Origin): void {
    this.add(/[^\0-~]/.test(text) ? `${text}\n` : text, origin);
  }

  toString(): string {
    return this.#pieces.map(({ text }) => text).join('');
  }

  /** The origin of the text at `offset`, if it has one. */
  originAt(offset: number): Origin | undefined {
    let end = 0;
    return this.#pieces.find(({ text }) => {
      end += text.length;
      return offset < end;
    })?.origin;
  }

  /** Applies an edit. New text takes the origin of what it replaces. */
  edit({ start, end, text }: Edit): void {
    const before: Piece[] = [];
    const behind: Piece[] = [];
    let offset = 0;
    for (const piece of this.#pieces) {
      if (offset < start) before.push({ ...piece, text: piece.text.slice(0, start - offset) });
      if (offset + piece.text.length > end)
        behind.push({ ...piece, text: piece.text.slice(Math.max(0, end - offset)) });
      offset += piece.text.length;
    }
    this.#pieces = [...before, { text, origin: this.originAt(start) }, ...behind];
  }
}
