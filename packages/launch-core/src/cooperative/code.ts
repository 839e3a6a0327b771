import { spend } from '../wgsl/effort.ts';
import { synthesize } from '../wgsl/flatten.ts';
import type { Origin } from '../wgsl/source.ts';
import type { Tokens } from '../wgsl/variables.ts';

/** A template that mixes generated WGSL, whose errors point at `origin`, with the author's own tokens. */
export function codeAt(
  origin: Origin,
): (strings: TemplateStringsArray, ...parts: readonly (Tokens | string | number)[]) => Tokens {
  return (strings, ...parts) => {
    const pieces: Tokens[] = [];
    let text = strings[0] as string;
    parts.forEach((part, index) => {
      if (typeof part === 'object') {
        pieces.push(synthesize(origin, text), part);
        text = '';
      } else {
        text += part;
      }
      text += strings[index + 1];
    });
    pieces.push(synthesize(origin, text));
    for (const { length } of pieces) spend(length);
    return pieces.flat();
  };
}
