// Parses a function's body by WGSL's grammar of statements. Expressions stay lists of tokens. `for` and `while`
// become the `loop` that the specification defines them as.

import { SYNTAX_FIX } from '../device/pipeline.ts';
import type { Site } from '../errors/error.ts';
import { misuse } from '../user-code/user-usage.ts';
import { type Declared, readAttributes, readDeclared, type Tokens } from '../user-code/variables.ts';
import { pairBrackets } from '../wgsl/declarations.ts';
import { deeper, spend } from '../wgsl/effort.ts';
import type { FlatToken } from '../wgsl/flatten.ts';
import { codeAt } from './code.ts';

interface Written {
  /** The whole statement, as its author wrote it. */
  readonly tokens: Tokens;
}

export interface Variable extends Written, Declared {
  readonly kind: 'variable';
  readonly keyword: 'let' | 'var' | 'const';
  readonly name: FlatToken;
}

export interface Block extends Written {
  readonly kind: 'block';
  readonly body: readonly Statement[];
}

export interface If extends Written {
  readonly kind: 'if';
  readonly condition: Tokens;
  /** The branches. A second one is what follows `else`. */
  readonly body: readonly Statement[];
}

export interface Switch extends Written {
  readonly kind: 'switch';
  readonly condition: Tokens;
  /** For each block of `body`, its `case …:` or `default:`. */
  readonly labels: readonly Tokens[];
  readonly body: readonly Block[];
}

export interface Loop extends Written {
  readonly kind: 'loop';
  readonly body: readonly Statement[];
  /** The `continuing` block, without its `break if`. It sees the variables of `body`. */
  readonly continuing: Block;
  /** The condition of `break if`. It is empty if there is none. */
  readonly condition: Tokens;
  /** It is present if the loop was a `for` that declares a variable. */
  readonly header?: { readonly counter: Variable; readonly test: Tokens; readonly update: Tokens };
}

export interface Simple extends Written {
  readonly kind: 'sync' | 'break' | 'continue' | 'return' | 'other';
}

export type Statement = Variable | Block | If | Switch | Loop | Simple;

export function childrenOf(statement: Statement): readonly Statement[] {
  if (statement.kind === 'loop') return [...statement.body, statement.continuing];
  return 'body' in statement ? statement.body : [];
}

/** The statement and all within it, in source order. */
export function* within(statement: Statement): Generator<Statement> {
  for (const pending = [statement]; pending.length > 0; spend(1)) {
    const next = pending.pop() as Statement;
    yield next;
    for (const child of childrenOf(next).toReversed()) pending.push(child);
  }
}

class Parser {
  readonly #closers: ReadonlyMap<number, number>;
  #at = 0;

  constructor(
    readonly site: Site,
    readonly tokens: Tokens,
  ) {
    this.#closers = pairBrackets(tokens);
  }

  statements(): Statement[] {
    const statements: Statement[] = [];
    while (this.#at < this.tokens.length) statements.push(this.#statement());
    return statements;
  }

  #text(ahead = 0): string {
    return this.tokens[this.#at + ahead]?.text ?? '';
  }

  /** Takes the tokens up to the next `text` outside brackets, or else up to the end if that is allowed. */
  #until(text: string, mayEnd = false): Tokens {
    const start = this.#at;
    while (this.#at < this.tokens.length && this.#text() !== text)
      this.#at = (this.#closers.get(this.#at) ?? this.#at) + 1;
    if (!this.#text() && !mayEnd) this.#expected(text);
    return this.tokens.slice(start, this.#at);
  }

  #expected(text: string): never {
    return misuse(
      this.site,
      this.tokens[this.#at] ?? (this.tokens.at(-1) as FlatToken),
      `expected '${text}'.`,
      SYNTAX_FIX,
    );
  }

  /** Takes a pair of brackets, and gives a parser of what they enclose. */
  #enclosed(opener: string): Parser {
    if (this.#text() !== opener) this.#expected(opener);
    const start = this.#at + 1;
    this.#at = (this.#closers.get(this.#at) as number) + 1;
    return new Parser(this.site, this.tokens.slice(start, this.#at - 1));
  }

  #skipAttributes(): void {
    if (this.#text() === '@') this.#at = this.tokens.length - readAttributes(this.tokens.slice(this.#at))[1].length;
  }

  /** The expression before a block, without that block's attributes. */
  #condition(): Tokens {
    const all = this.#until('{');
    const end = all.findIndex(({ text }) => text === '@');
    return end < 0 ? all : all.slice(0, end);
  }

  #block(): Block {
    const start = this.#at;
    this.#skipAttributes();
    const body = this.#enclosed('{').statements();
    return { kind: 'block', body, tokens: this.tokens.slice(start, this.#at) };
  }

  #statement(): Statement {
    const start = this.#at;
    this.#skipAttributes();
    const statement = deeper(() => this.#bare());
    spend(this.#at - start);
    return { ...statement, tokens: this.tokens.slice(start, this.#at) };
  }

  #bare(): Statement {
    const keyword = this.#text();
    const origin = this.tokens[this.#at] ?? this.#expected(';');
    if (keyword === '{') return this.#block();
    if (!/^(if|switch|loop|for|while)$/.test(keyword)) return this.#simple();
    this.#at++;
    if (keyword === 'if') return this.#if();
    if (keyword === 'switch') return this.#switch();
    if (keyword === 'loop') return this.#loop();
    if (keyword === 'for') return this.#for(origin);
    return this.#guardedLoop(origin, this.#condition(), []);
  }

  #simple(): Variable | Simple {
    const start = this.#at;
    const texts = this.#until(';').map(({ text }) => text);
    const tokens = this.tokens.slice(start, ++this.#at);
    const [keyword] = texts;
    if (texts.join('') === 'gridSync()') return { kind: 'sync', tokens };
    if (keyword === 'break' || keyword === 'continue' || keyword === 'return') return { kind: keyword, tokens };
    const declared = readDeclared(tokens);
    const { name } = declared;
    const declares = keyword === 'let' || keyword === 'var' || keyword === 'const';
    return declares && name ? { ...declared, kind: 'variable', keyword, name, tokens } : { kind: 'other', tokens };
  }

  #if(): If {
    const condition = this.#condition();
    const body: Statement[] = [this.#block()];
    if (this.#text() === 'else') {
      this.#at++;
      body.push(this.#text() === 'if' ? this.#statement() : this.#block());
    }
    return { kind: 'if', condition, body, tokens: [] };
  }

  #switch(): Switch {
    const condition = this.#condition();
    const clauses = this.#enclosed('{');
    const [labels, body]: [Tokens[], Block[]] = [[], []];
    while (clauses.#text()) {
      labels.push(clauses.#condition());
      body.push(clauses.#block());
    }
    return { kind: 'switch', condition, labels, body, tokens: [] };
  }

  #loop(): Loop {
    this.#skipAttributes();
    const inner = this.#enclosed('{');
    const body = new Parser(this.site, inner.#until('continuing', true)).statements();
    let last: readonly Statement[] = [];
    if (inner.#text()) {
      inner.#at++;
      last = inner.#block().body;
      if (inner.#text()) inner.#expected('}');
    }
    const exit = last.at(-1)?.tokens[1]?.text === 'if' && last.at(-1)?.kind === 'break' ? last.at(-1) : undefined;
    const steps = exit ? last.slice(0, -1) : last;
    const continuing = { kind: 'block', body: steps, tokens: steps.flatMap(({ tokens }) => tokens) } as const;
    return { kind: 'loop', body, continuing, condition: exit?.tokens.slice(2, -1) ?? [], tokens: [] };
  }

  #for(origin: FlatToken): Block {
    const header = this.#enclosed('(');
    const first = header.#statement();
    const test = header.#until(';');
    const update = header.tokens.slice(header.#at + 1);
    const loop = this.#guardedLoop(origin, test, update);
    const counted = first.kind === 'variable' ? { ...loop, header: { counter: first, test, update } } : loop;
    return { kind: 'block', body: [first, counted], tokens: [] };
  }

  #guardedLoop(origin: FlatToken, test: Tokens, update: Tokens): Loop {
    const code = codeAt(origin);
    const guard = test.length > 0 ? code`if !(${test}) { break; }` : [];
    const body = this.#block();
    const step = update.length > 0 ? code`${update};` : [];
    const continuing = { kind: 'block', body: new Parser(this.site, step).statements(), tokens: step } as const;
    const tokens = code`loop { ${guard} ${body.tokens} continuing { ${step} } }`;
    return {
      kind: 'loop',
      body: [...new Parser(this.site, guard).statements(), body],
      continuing,
      condition: [],
      tokens,
    };
  }
}

/** `tokens` are a function's braces and all between them. */
export function parseBody(site: Site, tokens: Tokens): Block {
  return new Parser(site, tokens).statements()[0] as Block;
}
