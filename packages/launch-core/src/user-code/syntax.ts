// The mistakes that leave text impossible to take apart. The device's compiler explains all others.
import { depthChange, type Token } from '../wgsl/tokenize.ts';

/** Text that cannot be taken apart. Like any other syntax error, it fails the launch and not the definition. */
export class SyntaxProblem {
  constructor(
    readonly message: string,
    readonly token: Token,
  ) {}
}

const PAIRS = new Set(['()', '[]', '{}']);
// WGSL itself promises only 127 levels of braces.
const MAX_NESTING = 256;

export function checkBrackets(tokens: readonly Token[]): void {
  const open: number[] = [];
  tokens.forEach((token, index) => {
    const change = depthChange(token);
    if (token.text === '/*') throw new SyntaxProblem('this comment is never closed.', token);
    if (change > 0 && open.push(index) > MAX_NESTING) {
      throw new SyntaxProblem(`brackets nest more than ${MAX_NESTING} deep.`, token);
    }
    if (change >= 0) return;
    const opener = open.pop() ?? -1;
    if (!PAIRS.has(tokens[opener]?.text + token.text)) {
      const unclosed = tokens[opener] ? `, with '${tokens[opener].text}' still open` : '';
      throw new SyntaxProblem(`unexpected '${token.text}'${unclosed}.`, token);
    }
  });
  const unclosed = tokens[open.at(-1) ?? -1];
  if (unclosed) throw new SyntaxProblem(`this '${unclosed.text}' is never closed.`, unclosed);
}
