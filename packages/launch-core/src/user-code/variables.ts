// Takes apart the declarations of variables and constants.

import { nameIndex } from '../wgsl/declarations.ts';
import { spend } from '../wgsl/effort.ts';
import type { FlatToken } from '../wgsl/flatten.ts';
import { depthChange } from '../wgsl/tokenize.ts';

export type Tokens = readonly FlatToken[];

/** `@attribute(…) var<space, access> name: type = value;` */
export interface Declared {
  /** Each attribute's arguments, by its name. */
  readonly attributes: ReadonlyMap<string, Tokens[]>;
  /** The address space and the access mode, if they are given. */
  readonly modes: readonly string[];
  readonly name: FlatToken | undefined;
  /** The declared type. It is empty if it is left out, and so is `value`. */
  readonly type: Tokens;
  readonly value: Tokens;
}

/** Splits at the commas that no brackets enclose. With `inTemplate`, angle brackets count too. */
export function splitAtCommas(tokens: Tokens, inTemplate = false): Tokens[] {
  spend(tokens.length);
  const parts: FlatToken[][] = [[]];
  let depth = 0;
  let angles = 0;
  tokens.forEach((token, index) => {
    depth += depthChange(token);
    const opens = token.text === '<' && tokens[index - 1]?.kind === 'word' && tokens[index + 1]?.text !== '<';
    if (inTemplate && depth === 0) angles += Number(opens) - Number(token.text === '>');
    if (token.text === ',' && depth + angles === 0) parts.push([]);
    else parts.at(-1)?.push(token);
  });
  return parts.filter((part) => part.length > 0);
}

/** The attributes that `tokens` start with, and the tokens after them. */
export function readAttributes(tokens: Tokens): [Declared['attributes'], Tokens] {
  spend(tokens.length);
  const attributes = new Map<string, Tokens[]>();
  let at = 0;
  while (tokens[at]?.text === '@') {
    const [name, open] = [tokens[at + 1]?.text ?? '', at + 2];
    at = open;
    if (tokens[open]?.text === '(')
      for (let depth = 0; at === open || (depth > 0 && at < tokens.length); )
        depth += depthChange(tokens[at++] as FlatToken);
    attributes.set(name, splitAtCommas(tokens.slice(open + 1, at - 1)));
  }
  return [attributes, tokens.slice(at)];
}

export function readDeclared(declaration: Tokens): Declared {
  const [attributes, all] = readAttributes(declaration);
  const tokens = all.at(-1)?.text === ';' ? all.slice(0, -1) : all;
  const nameAt = nameIndex(tokens, 0);
  const equals = tokens.findIndex(({ text }) => text === '=');
  const typeEnd = equals < 0 ? tokens.length : equals;
  return {
    attributes,
    modes: tokens.slice(1, nameAt).flatMap(({ kind, text }) => (kind === 'word' ? [text] : [])),
    name: tokens[nameAt],
    type: tokens.slice(nameAt + 2, typeEnd),
    value: tokens.slice(typeEnd + 1),
  };
}

/** The arguments of `name<…>`. */
export function templateArguments(type: Tokens): Tokens[] {
  return splitAtCommas(type.slice(2, -1), true);
}
