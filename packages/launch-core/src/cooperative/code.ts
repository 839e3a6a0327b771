import type { Tokens } from '../user-code/variables.ts';
import { spend } from '../wgsl/effort.ts';
import { synthesize } from '../wgsl/flatten.ts';
import type { Origin } from '../wgsl/source.ts';

/** A template that mixes generated WGSL with the author's own tokens. */
export type Code = (strings: TemplateStringsArray, ...parts: readonly (Tokens | string | number)[]) => Tokens;

/** Errors in the generated part point at `origin`. */
export function codeAt(origin: Origin): Code {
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
