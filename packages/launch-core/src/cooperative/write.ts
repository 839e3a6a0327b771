// Writes one copy of the body of `main`, which ends at the next sync that it meets.
//
// WGSL allows a barrier only where it can see that the whole workgroup arrives. So in a kernel with barriers, the
// statements that lead to one are written "together": the workgroup votes on their conditions, which makes those
// uniform. All others are written "apart", and each thread takes its own way through them. Where a barrier may follow
// them, their jumps only set `gl_syncJump`. The workgroup votes on that just before the barrier, and jumps as one.

import type { Tokens } from '../user-code/variables.ts';
import type { FlatToken } from '../wgsl/flatten.ts';
import { type Code, codeAt } from './code.ts';
import type { Flow, Sync } from './flow.ts';
import {
  BREAK,
  CONTINUE,
  caughtBy,
  type Jumps,
  jumpsOutOf,
  jumpsOutOfAll,
  RETURN,
  type Steering,
  SYNC,
} from './jumps.ts';
import type { Block, If, Loop, Statement, Switch } from './parse.ts';
import type { Storage } from './storage.ts';

/** Code after which `gl_syncJump` may hold one of the `pending` jumps. */
interface Written {
  readonly tokens: Tokens;
  readonly pending: Jumps;
}

/** What follows a sync is left out, unless the `continuing` block of `loop` may need its declarations. */
function reachable(statements: readonly Statement[], loop?: Loop): readonly Statement[] {
  const end = statements.findIndex(({ kind }) => kind === 'sync');
  const isNeeded = end < 0 || (loop && loop.continuing.body.length + loop.condition.length > 0);
  return isNeeded ? statements : statements.slice(0, end + 1);
}

export class CopyWriter {
  readonly #code: Code;

  constructor(
    readonly flow: Flow,
    readonly storage: Storage,
    readonly steering: Steering,
    readonly runsTogether: (statement: Statement) => boolean,
    /** The sync at which this copy starts. It is absent for the copy that starts where `main` does. */
    readonly start?: Sync,
  ) {
    this.#code = codeAt(start?.token ?? (flow.body.tokens[0] as FlatToken));
  }

  write(body: Block): Tokens {
    return this.#code`{ ${this.#sequence([body], false).tokens} }`;
  }

  #syncOf(statement: Statement): Sync | undefined {
    return statement.tokens.length === 0 ? this.start : this.steering.syncOf.get(statement);
  }

  #codeOf({ tokens: [first] }: Statement): Code {
    return first ? codeAt(first) : this.#code;
  }

  #if(statement: If, condition: Tokens, [yes, no]: readonly Tokens[]): Tokens {
    return this.#codeOf(statement)`if ${condition} { ${yes as Tokens} } else { ${no ?? []} }`;
  }

  #switch(statement: Switch, selector: Tokens, labels: readonly Tokens[], bodies: readonly Tokens[]): Tokens {
    const code = this.#codeOf(statement);
    return code`switch ${selector} { ${bodies.flatMap((body, at) => code`${labels[at] as Tokens} { ${body} }`)} }`;
  }

  #loop(loop: Loop, body: Tokens, ends: Tokens): Tokens {
    const exit = ends.length > 0 ? ends : 'false';
    return this.#codeOf(loop)`loop { ${body} continuing { ${loop.continuing.tokens} break if ${exit}; } }`;
  }

  /** The `deferred` jumps are noted in `gl_syncJump`, and go no further than the nearest `switch` or loop around. */
  #apart(statement: Statement, deferred: Jumps): Tokens {
    if (statement.kind === 'variable') return [...statement.tokens, ...this.storage.alias(statement)];
    const jumps = jumpsOutOf(statement);
    if (statement.tokens.length > 0 && !(jumps & (deferred | SYNC))) return statement.tokens;
    const code = this.#codeOf(statement);
    const inner = deferred & ~caughtBy(statement);
    const all = (body: readonly Statement[], loop?: Loop): Tokens =>
      reachable(body, loop).flatMap((child) => this.#apart(child, inner));
    const passOn = jumps & deferred ? 'if gl_syncJump != 0 { break; }' : '';
    switch (statement.kind) {
      case 'block':
        return code`{ ${all(statement.body)} }`;
      case 'if':
        return this.#if(
          statement,
          statement.condition,
          statement.body.map((branch) => all([branch])),
        );
      case 'switch': {
        const bodies = statement.body.map((clause) => all([clause]));
        return code`${this.#switch(statement, statement.condition, statement.labels, bodies)} ${passOn}`;
      }
      case 'loop':
        return code`${this.#loop(statement, all(statement.body, statement), statement.condition)} ${passOn}`;
      case 'sync': {
        const sync = this.flow.firstSync.get(statement) as Sync;
        const leave = deferred ? `gl_syncJump = ${RETURN}; break;` : 'return;';
        // The `if` keeps compilers from warning that what follows is unreachable.
        return code`if true { ${this.storage.save(sync)} gl_syncReached = vec2(${sync.number}u); ${leave} }`;
      }
      default:
        return code`gl_syncJump = ${jumps}; break;`;
    }
  }

  /** Statements that every thread leaves at their end, so that the workgroup is together again after them. */
  #deferring(statements: readonly Statement[]): Written {
    const body = statements.flatMap((statement) => this.#apart(statement, BREAK | CONTINUE | RETURN | SYNC));
    const jumps = jumpsOutOfAll(statements);
    return {
      tokens: this.#code`switch gl_syncJump { case 0: { ${body} } default: {} }`,
      pending: jumps & SYNC ? (jumps & ~SYNC) | RETURN : jumps,
    };
  }

  /** Whether some threads may jump out of the statement while others do not, with a sync at stake. */
  #mayPart(statement: Statement): boolean {
    if (statement.kind === 'block') return statement.body.some((child) => this.#mayPart(child));
    return 'body' in statement && jumpsOutOf(statement) !== 0 && this.#syncOf(statement) !== undefined;
  }

  /** Gives a uniform expression for `value`. If the threads disagree on it, `gl_syncParted` is set. */
  #vote(statement: Statement, value: Tokens | string): Tokens {
    const { number } = this.#syncOf(statement) as Sync;
    return this.#codeOf(statement)`gl_syncAgree(u32(${value}), ${number}, &gl_syncParted)`;
  }

  #agree(statement: Statement, value: Tokens | string, rest: Tokens | string): Tokens {
    return this.#codeOf(statement)`{
      let gl_syncAgreed = ${this.#vote(statement, value)};
      if gl_syncParted { return; }
      ${rest}
    }`;
  }

  #takeJumps(statement: Statement, pending: Jumps): Tokens {
    if (!pending) return [];
    const take = (jump: Jumps, word: string): string =>
      pending & jump ? `if gl_syncAgreed == ${jump} { ${word}; }` : '';
    const jumps = take(RETURN, 'return') + take(BREAK, 'break') + take(CONTINUE, 'continue');
    return this.#agree(statement, 'gl_syncJump', `gl_syncJump = 0; ${jumps}`);
  }

  /** `barrierFollows` says whether the workgroup may have to be together again after these statements. */
  #sequence(all: readonly Statement[], barrierFollows: boolean, loop?: Loop): Written {
    const statements = reachable(all, loop);
    // What `continuing` names must be declared in the loop's own scope, and so before any deferring statement begins.
    const named = new Set<Statement>(loop && this.flow.variablesIn([...loop.continuing.tokens, ...loop.condition]));
    const last = statements.findLastIndex((statement) => this.runsTogether(statement) || named.has(statement));
    const parts: Tokens[] = [];
    let pending: Jumps = 0;
    for (const [at, statement] of statements.entries()) {
      const mustRejoin = at < last || barrierFollows;
      const mayPart = mustRejoin && this.#mayPart(statement);
      if (at > last && (pending || mayPart)) {
        const rest = this.#deferring(statements.slice(at));
        return { tokens: [...parts.flat(), ...rest.tokens], pending: pending | rest.pending };
      }
      let written: Written;
      if (this.runsTogether(statement) && this.#syncOf(statement)) written = this.#together(statement, mustRejoin);
      else written = mayPart ? this.#deferring([statement]) : { tokens: this.#apart(statement, 0), pending: 0 };
      parts.push(written.tokens);
      if (at < last) parts.push(this.#takeJumps(statement, written.pending));
      else pending = written.pending;
    }
    return { tokens: parts.flat(), pending };
  }

  #together(statement: Statement, barrierFollows: boolean): Written {
    const code = this.#codeOf(statement);
    const land = (jump: Jumps, pending: Jumps): string =>
      pending & jump ? `if gl_syncJump == ${jump} { gl_syncJump = 0; }` : '';
    if (statement.kind === 'loop') {
      const { tokens, pending } = this.#sequence(statement.body, true, statement);
      const body = code`${tokens} ${land(CONTINUE, pending)} ${this.#takeJumps(statement, pending & ~CONTINUE)}`;
      const { condition } = statement;
      if (condition.length === 0 || statement.tokens.length === 0) {
        return { tokens: this.#loop(statement, body, condition), pending: 0 };
      }
      const ends = code`(${this.#vote(statement, condition)} != 0 || gl_syncParted)`;
      return { tokens: code`${this.#loop(statement, body, ends)} if gl_syncParted { return; }`, pending: 0 };
    }
    if (statement.kind !== 'if' && statement.kind !== 'switch') {
      const { tokens, pending } = this.#sequence((statement as Block).body, barrierFollows);
      return { tokens: code`{ ${tokens} }`, pending };
    }
    const branches = statement.body.map((branch) => this.#sequence([branch], barrierFollows));
    const bodies = branches.map(({ tokens }) => tokens);
    const pending = branches.reduce((all, branch) => all | branch.pending, 0);
    if (statement.kind === 'if') {
      const choice = this.#if(statement, code`gl_syncAgreed != 0`, bodies);
      return { tokens: this.#agree(statement, statement.condition, choice), pending };
    }
    const tokens = code`${this.#switchTogether(statement, bodies)} ${land(BREAK, pending)}`;
    return { tokens, pending: pending & ~BREAK };
  }

  /** Threads vote on the clause, and not on the selector, whose type is unknown here. */
  #switchTogether(statement: Switch, bodies: readonly Tokens[]): Tokens {
    const { condition, labels } = statement;
    if (statement.tokens.length === 0) return this.#switch(statement, condition, labels, bodies);
    const code = this.#codeOf(statement);
    const choice = this.#switch(
      statement,
      condition,
      labels,
      labels.map((_, at) => code`gl_syncClause = ${at};`),
    );
    const numbered = labels.map((_, at) => (at === 0 ? code`default` : code`case ${at}`));
    const chosen = this.#switch(statement, code`gl_syncAgreed`, numbered, bodies);
    return code`{ var gl_syncClause = 0u; ${choice} ${this.#agree(statement, 'gl_syncClause', chosen)} }`;
  }
}
