// Finds the module-scope declarations in a token list, and pairs its brackets.
import { spend } from './effort.ts';
import type { FlatToken, Unit } from './flatten.ts';
import { depthChange, type Token } from './tokenize.ts';

export interface Declaration {
  readonly unit: Unit;
  /** `fn`, `struct`, `var`, `enable` and so on, or whatever else the text starts with. */
  readonly keyword: string;
  /**
   * The declared name. A directive has none, and nor has text that is no declaration; such text is always passed to the
   * compiler.
   */
  readonly name: Token | undefined;
  readonly tokens: readonly FlatToken[];
  /** For each opening bracket, by index: the index of its partner. */
  readonly closers: ReadonlyMap<number, number>;
}

const NAMED = new Set(['fn', 'struct', 'alias', 'const', 'override', 'var']);

/** Maps each opening bracket's index to its partner's. The brackets must match. */
export function pairBrackets(tokens: readonly Token[]): Map<number, number> {
  spend(tokens.length);
  const closers = new Map<number, number>();
  const open: number[] = [];
  tokens.forEach((token, index) => {
    const change = depthChange(token);
    if (change > 0) open.push(index);
    if (change < 0) closers.set(open.pop() as number, index);
  });
  return closers;
}

/** The index of the name in the `var`, `let`, `const` or other declaration whose keyword is at `index`. */
export function nameIndex(tokens: readonly Token[], index: number): number {
  if (tokens[index + 1]?.text !== '<') return index + 1;
  // At most `<space, access,>` stands between `var` and its name.
  return index + 2 + tokens.slice(index + 1, index + 8).findIndex(({ text }) => text === '>');
}

export function findDeclarations(unit: Unit, all: readonly FlatToken[]): Declaration[] {
  const closers = pairBrackets(all);
  const after = (index: number): number => (closers.get(index) ?? index) + 1;
  const declarations: Declaration[] = [];

  for (let start = 0, end = 0; start < all.length; start = end) {
    let head = start;
    while (all[head]?.text === '@') head = all[head + 2]?.text === '(' ? after(head + 2) : head + 2;
    const keyword = all[head]?.text ?? '';
    const terminator = keyword === 'fn' || keyword === 'struct' ? '{' : ';';
    let complete = false;
    for (end = head; end < all.length && !complete && (end === head || all[end]?.text !== 'fn'); end = after(end)) {
      complete = all[end]?.text === terminator;
    }

    const name = complete && NAMED.has(keyword) ? all[nameIndex(all, head)] : undefined;
    const tokens = all.slice(start, end);
    if (keyword === ';' && start === head) continue;
    declarations.push({
      unit,
      keyword,
      name: name?.kind === 'word' ? name : undefined,
      tokens,
      closers: pairBrackets(tokens),
    });
  }
  return declarations;
}
