// Workgroup arrays that get their length from the launch. It enters the module as a constant, because arrays
// that are sized by an override have failed silently in Safari.
import { type Declaration, pairBrackets } from '../wgsl/declarations.ts';
import type { FlatToken } from '../wgsl/flatten.ts';
import { readDeclared, templateArguments } from './variables.ts';

export function lengthName(array: string): string {
  return `gl_length_${array}`;
}

/** The declaration with a length put in, if it is of a workgroup array that has none. */
export function withLength(declaration: Declaration): Declaration | undefined {
  const { keyword, tokens, name } = declaration;
  const { modes, type } = readDeclared(keyword === 'var' ? tokens : []);
  if (!name || modes[0] !== 'workgroup' || type[0]?.text !== 'array' || templateArguments(type).length !== 1)
    return undefined;
  const close = tokens.indexOf(type.at(-1) as FlatToken);
  const comma = tokens[close - 1]?.text === ',' ? [] : [{ ...name, kind: 'symbol', text: ',' } as const];
  const length = { ...name, kind: 'generated', text: lengthName(name.text) } as const;
  const sized = tokens.toSpliced(close, 0, ...comma, length);
  return { ...declaration, tokens: sized, closers: pairBrackets(sized) };
}
