// Finds which fields of the item `x` the caller's code uses, and which it assigns. WGSL changes a variable only by an
// assignment or through its address, so the text is enough to tell. Where it is unsure, it reports the whole item.
import type { Fragment } from '@gridlaunch/launch-core';
import { kindOf, textOf } from '@gridlaunch/launch-core/abi';

export interface Use {
  /** The names that lead from the item to the part that is used. There are none for the whole item. */
  readonly fields: readonly string[];
  readonly isAssigned: boolean;
}

const COMMENT = /\/\/.*|\/\*[\s\S]*?\*\//g;
const ITEM = /\bx\b(?<!(?:\.|\b(?:let|var|const))\s*x)(?!\s*:)/g;
const MEMBER = /^\s*(?:\.\s*([\p{L}\p{N}_]+)|\[\s*"([^"\\]*)"\s*\])/u;
const ASSIGNMENT = /^(?:\+\+|--|(?:[-+*/%&|^]|<<|>>)?=(?!=))/;
const ADDRESS = /(?<=(?:^|[^\w\s)\]&$])\s*&[\s(]*)/y;

/** The text after the members, indices and closing parentheses that `text` starts with. */
function pastSelectors(text: string): string {
  let [at, depth] = [0, 0];
  for (; at < text.length && (depth > 0 || /[\s\p{L}\p{N}_.)[]/u.test(text[at] as string)); at++) {
    if (text[at] === '[') depth++;
    if (text[at] === ']') depth--;
  }
  return text.slice(at);
}

/**
 * Finds the uses of `x` in a string or a template. It gives nothing for a device function, whose parameter may have any
 * name.
 */
export function usesOf(code: unknown): Use[] | undefined {
  if (typeof code !== 'string' && kindOf(code) !== 'fragment') return undefined;
  const text = (typeof code === 'string' ? code : textOf(code as Fragment)).replace(COMMENT, ' ');
  return Array.from(text.matchAll(ITEM), ({ index }) => {
    const fields: string[] = [];
    let rest = text.slice(index + 1);
    for (let member = MEMBER.exec(rest); member; member = MEMBER.exec(rest)) {
      fields.push((member[1] ?? member[2]) as string);
      rest = rest.slice(member[0].length);
    }
    ADDRESS.lastIndex = index;
    return { fields, isAssigned: ADDRESS.test(text) || ASSIGNMENT.test(pastSelectors(rest)) };
  });
}

/** Whether one of two parts of an item is within the other. */
export function touches(a: readonly string[], b: readonly string[]): boolean {
  return a.slice(0, b.length).every((name, depth) => name === b[depth]);
}
