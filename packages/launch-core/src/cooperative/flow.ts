// Where a kernel's syncs are, and which variables live across each.

import type { Site } from '../errors/error.ts';
import { misuse } from '../user-code/user-usage.ts';
import type { Tokens } from '../user-code/variables.ts';
import { spend } from '../wgsl/effort.ts';
import type { FlatToken } from '../wgsl/flatten.ts';
import type { Token } from '../wgsl/tokenize.ts';
import { type Block, childrenOf, type Loop, type Statement, type Variable } from './parse.ts';

export interface Sync {
  /** Syncs are numbered from 1. The number 0 stands for the kernel's start. */
  readonly number: number;
  readonly token: Token;
  /** The statements that enclose the sync, from the body of `main` down to the sync itself. */
  readonly path: readonly Statement[];
  /** The variables and constants that are declared before the sync, and named in code that may run after it. */
  readonly live: ReadonlySet<Variable>;
}

export class Flow {
  readonly syncs: Sync[] = [];
  /** Maps each statement that is or holds a sync to the first sync in it. */
  readonly firstSync = new Map<Statement, Sync>();
  /** The variable that each use of a local name means. */
  readonly meanings = new Map<Token, Variable>();

  /** `mentions` are all the tokens that name `gridSync`, in whatever function. */
  constructor(
    site: Site,
    readonly body: Block,
    mentions: readonly Token[],
  ) {
    this.#resolve(body, new Map());
    this.#findSyncs([body]);
    const placed = new Set(this.syncs.map(({ token }) => token));
    const stray = mentions.find((mention) => !placed.has(mention));
    if (!stray) return;
    const fix = 'Write gridSync(); as a statement of main itself, outside any for header or continuing block.';
    misuse(site, stray, 'the kernel cannot be split at this gridSync.', fix);
  }

  variablesIn(tokens: Tokens): Variable[] {
    spend(tokens.length);
    return tokens.flatMap((token) => this.meanings.get(token) ?? []);
  }

  #note(tokens: Tokens, scope: ReadonlyMap<string, Variable>): void {
    tokens.forEach((token, index) => {
      const isMember = tokens[index - 1]?.text === '.';
      const isErrorName = tokens[index - 2]?.text === 'raise' && tokens[index - 1]?.text === '(';
      const variable = token.kind === 'word' && !isMember && !isErrorName ? scope.get(token.text) : undefined;
      if (variable) this.meanings.set(token, variable);
    });
  }

  /** Adds what the statement declares to `scope`. */
  #resolve(statement: Statement, scope: Map<string, Variable>): void {
    if ('body' in statement) spend(scope.size);
    if (statement.kind === 'variable') {
      this.#note([...statement.type, ...statement.value], scope);
      scope.set(statement.name.text, statement);
    } else if (statement.kind === 'loop') {
      const inner = new Map(scope);
      for (const child of [...statement.body, ...statement.continuing.body]) this.#resolve(child, inner);
      this.#note(statement.condition, inner);
    } else if ('body' in statement) {
      if (statement.kind !== 'block') this.#note(statement.condition, scope);
      const inner = new Map(scope);
      for (const child of statement.body) this.#resolve(child, inner);
    } else {
      this.#note(statement.tokens, scope);
    }
  }

  #findSyncs(path: readonly Statement[]): void {
    spend(path.length);
    const statement = path.at(-1) as Statement;
    if (statement.kind === 'sync') {
      const token = statement.tokens.find(({ text }) => text === 'gridSync') as FlatToken;
      const sync = { number: this.syncs.length + 1, token, path, live: this.#liveAt(path) };
      this.syncs.push(sync);
      for (const each of path) if (!this.firstSync.has(each)) this.firstSync.set(each, sync);
    }
    for (const child of 'body' in statement ? statement.body : []) this.#findSyncs([...path, child]);
  }

  #liveAt(path: readonly Statement[]): Set<Variable> {
    const named = new Set<Variable>();
    const name = (tokens: Tokens): void => {
      for (const variable of this.variablesIn(tokens)) named.add(variable);
    };
    const live = new Set<Variable>();
    for (let depth = path.length - 2; depth >= 0; depth--) {
      const parent = path[depth] as Statement;
      if (parent.kind !== 'block' && parent.kind !== 'loop') continue;
      const siblings = childrenOf(parent);
      spend(siblings.length);
      const at = siblings.indexOf(path[depth + 1] as Statement);
      for (const later of siblings.slice(at + 1)) name(later.tokens);
      name((parent as Partial<Loop>).condition ?? []);
      for (const earlier of siblings.slice(0, at)) {
        if (earlier.kind === 'variable' && (named.has(earlier) || earlier.keyword === 'const')) live.add(earlier);
      }
      // The next round declares the loop's own variables anew, but needs all that are declared outside it.
      if (parent.kind === 'loop') name(parent.tokens);
    }
    return live;
  }
}

/** The variable that a statement assigns to, or to a part of. */
export function assignedBy({ meanings }: Flow, { kind, tokens }: Statement): Variable | undefined {
  return kind === 'other' ? meanings.get(tokens.find(({ text }) => !'(*'.includes(text)) as Token) : undefined;
}

/** The variables whose address is taken, and which may therefore change unseen. */
export function pointedAt({ body: { tokens }, meanings }: Flow): Set<Variable | undefined> {
  const targets = tokens.map((token, index) => {
    const before = tokens[index - 1];
    const afterOperand = before?.kind !== 'symbol' || /^[)\]&]$/.test(before.text);
    if (token.text !== '&' || afterOperand) return undefined;
    let at = index + 1;
    while (tokens[at]?.text === '(') at++;
    return meanings.get(tokens[at] as Token);
  });
  return new Set(targets);
}
