import { LINE_BREAK, type Origin, type Source } from './source.ts';

/** Stands for an interpolation in a template's text. */
export const HOLE = '$\u007b…}';

export interface Token extends Origin {
  /** A `generated` token holds text of gridlaunch's own, which the rewriter passes through. */
  readonly kind: 'word' | 'number' | 'string' | 'symbol' | 'hole' | 'generated';
  readonly text: string;
  /** What separated it from the token before. Operators are split into characters, so this keeps them whole. */
  readonly gap: '' | ' ' | '\n';
  /** For a value interpolated into a template: its index among the kernel's parameters. */
  readonly param?: number;
}

const BLANK = /[\s\u0085\u200e\u200f]+|\/\/[^\n\v\f\r\u0085\u2028\u2029]*/y;
const COMMENT_EDGE = /\/\*|\*\//g;
const PATTERNS = [
  ['word', /[_\p{XID_Start}]\p{XID_Continue}*/uy],
  ['number', /0[xX](?:[pP][+-]|[\w.])*|\.?\d(?:[eE][+-]|[\w.])*/y],
  // WGSL has no strings; the formats of `assert` and `printf`, and the quoted names of fields, are ours.
  ['string', /(["'])(?:(?!\1)[^\\\n\r]|\\.)*\1?/y],
  ['symbol', /./suy],
] as const;

function matchAt(pattern: RegExp, text: string, offset: number): string | undefined {
  pattern.lastIndex = offset;
  return pattern.exec(text)?.[0];
}

/** Where the block comment that opens at `offset` ends, or nothing if it never does. Block comments nest. */
function commentEnd(text: string, offset: number): number | undefined {
  COMMENT_EDGE.lastIndex = offset;
  let depth = 0;
  for (let edge = COMMENT_EDGE.exec(text); edge; edge = COMMENT_EDGE.exec(text)) {
    depth += edge[0] === '/*' ? 1 : -1;
    if (depth === 0) return COMMENT_EDGE.lastIndex;
  }
  return undefined;
}

/**
 * Splits any text into tokens, dropping comments. It never fails: what is not WGSL is left for the device's
 * compiler to reject. `holes` has the offsets of a template's interpolations.
 */
export function tokenize(source: Source, holes: { has(offset: number): boolean } = new Set()): Token[] {
  const { text } = source;
  const tokens: Token[] = [];
  let gap: Token['gap'] = ' ';
  let offset = 0;
  const take = (kind: Token['kind'], match: string): void => {
    tokens.push({ kind, text: match, gap, source, offset });
    offset += match.length;
    gap = '';
  };

  while (offset < text.length) {
    let blank = matchAt(BLANK, text, offset);
    if (text.startsWith('/*', offset)) {
      const end = commentEnd(text, offset);
      if (end === undefined) {
        take('symbol', '/*');
        break;
      }
      blank = text.slice(offset, end);
    }
    if (blank) {
      gap = LINE_BREAK.test(blank) ? '\n' : gap || ' ';
      offset += blank.length;
    } else if (holes.has(offset)) {
      take('hole', HOLE);
    } else {
      for (const [kind, pattern] of PATTERNS) {
        const match = matchAt(pattern, text, offset);
        if (!match) continue;
        take(kind, match);
        break;
      }
    }
  }
  return tokens;
}

/** +1 for an opening bracket, −1 for a closing one, and 0 otherwise. Angle brackets do not count. */
export function depthChange({ kind, text }: Token): number {
  if (kind !== 'symbol') return 0;
  return '([{'.includes(text) ? 1 : ')]}'.includes(text) ? -1 : 0;
}

/** The tokens that no bracket encloses, the outermost brackets among them. */
export function outermost(tokens: readonly Token[]): Token[] {
  let depth = 0;
  return tokens.filter((token) => {
    const before = depth;
    depth += depthChange(token);
    return Math.min(before, depth) <= 0;
  });
}
