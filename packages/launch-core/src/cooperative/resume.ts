// Writes the body of `main` once from its start, and once from each sync on. Every copy ends at the next sync that
// it meets. The author's blocks, and so the scopes of all names, stay as they were.
import type { FlatToken } from '../wgsl/flatten.ts';
import type { Tokens } from '../wgsl/variables.ts';
import { codeAt } from './code.ts';
import type { Flow, Sync } from './flow.ts';
import type { Block, Loop, Statement } from './parse.ts';
import type { Storage } from './storage.ts';

function codeOf({ tokens }: Statement): ReturnType<typeof codeAt> {
  return codeAt(tokens[0] as FlatToken);
}

export class Resumptions {
  constructor(
    readonly flow: Flow,
    readonly storage: Storage,
    /** The statements whose conditions the workgroup must agree on. */
    readonly steering: ReadonlyMap<Statement, Sync>,
  ) {}

  /** A `switch` on `gl_syncAt`, the number of the sync to go on from. */
  all(): Tokens {
    const { body, syncs } = this.flow;
    const cases = syncs.flatMap((sync) => codeAt(sync.token)`case ${sync.number}: { ${this.#resume(sync, 0)} }`);
    return codeOf(body)`var gl_syncParted = false; switch gl_syncAt { default: ${this.#write(body)} ${cases} }`;
  }

  #write(statement: Statement): Tokens {
    if (statement.kind === 'variable') return [...statement.tokens, ...this.storage.alias(statement)];
    const sync = this.flow.firstSync.get(statement);
    if (!sync && !this.steering.has(statement)) return statement.tokens;
    const code = codeOf(statement);
    switch (statement.kind) {
      case 'sync': {
        const { number } = sync as Sync;
        // The `if` keeps compilers from warning that what follows is unreachable.
        return code`if true { ${this.storage.save(sync as Sync)} gl_syncReached = vec2(${number}u); return; }`;
      }
      case 'block':
        return code`{ ${this.#sequence(statement.body)} }`;
      case 'if': {
        const [yes, no] = statement.body.map((branch) => this.#write(branch)) as [Tokens, Tokens?];
        const agreement = this.#agreement(statement, statement.condition);
        const condition = agreement.length > 0 ? code`gl_syncAgreed != 0` : statement.condition;
        return code`{ ${agreement} if ${condition} ${yes} else { ${no ?? []} } }`;
      }
      case 'switch': {
        const clauses = (bodies: (block: Block, index: number) => Tokens, labels = statement.labels): Tokens =>
          statement.body.flatMap((block, index) => [...(labels[index] as Tokens), ...bodies(block, index)]);
        const write = (block: Block): Tokens => this.#write(block);
        if (!this.steering.has(statement)) return code`switch ${statement.condition} { ${clauses(write)} }`;
        // Threads agree on the clause, and not on the selector, whose type is unknown here.
        const choice = clauses((_, index) => code`{ gl_syncClause = ${index}; }`);
        const numbered = statement.labels.map((_, index) => (index === 0 ? code`default` : code`case ${index}`));
        return code`{
          var gl_syncClause = 0u;
          switch ${statement.condition} { ${choice} }
          ${this.#agreement(statement, code`gl_syncClause`)}
          switch gl_syncAgreed { ${clauses(write, numbered)} }
        }`;
      }
      case 'loop':
        return this.#loop(statement, this.#sequence(statement.body, statement), (ends) => code`break if ${ends};`);
      default:
        return statement.tokens;
    }
  }

  /** What follows a sync is left out, unless `loop` has a `continuing` that may need its declarations. */
  #sequence(statements: readonly Statement[], loop?: Loop): Tokens {
    const end = statements.findIndex(({ kind }) => kind === 'sync');
    const isNeeded = end < 0 || (loop && loop.continuing.body.length + loop.condition.length > 0);
    return statements.slice(0, isNeeded ? undefined : end + 1).flatMap((statement) => this.#write(statement));
  }

  /** Declares `gl_syncAgreed`, which is `value` but uniform. Empty if the statement needs no agreement. */
  #agreement(statement: Statement, value: Tokens): Tokens {
    const sync = this.steering.get(statement);
    if (!sync) return [];
    return codeOf(statement)`
      let gl_syncAgreed = gl_syncAgree(u32(${value}), ${sync.number}, &gl_syncParted);
      if gl_syncParted { return; }`;
  }

  /** `finish` makes the last statements of `continuing`, from an expression that says whether the loop ends. */
  #loop(loop: Loop, body: Tokens, finish: (ends: Tokens) => Tokens): Tokens {
    const code = codeOf(loop);
    const sync = loop.condition.length > 0 ? this.steering.get(loop) : undefined;
    let ends = loop.condition.length > 0 ? code`(${loop.condition})` : code`false`;
    if (sync) ends = code`(gl_syncAgree(u32${ends}, ${sync.number}, &gl_syncParted) != 0 || gl_syncParted)`;
    const stop = sync ? code`if gl_syncParted { return; }` : [];
    return code`loop { ${body} continuing { ${loop.continuing.tokens} ${finish(ends)} } } ${stop}`;
  }

  /** The statements that run from the sync to the end of the one at `depth` in its path. */
  #resume(sync: Sync, depth: number): Tokens {
    const statement = sync.path[depth] as Statement;
    if (statement.kind === 'sync') return [];
    const code = codeOf(statement);
    const inner = this.#resume(sync, depth + 1);
    if (statement.kind === 'if') return inner;
    // It is there for `break` to leave.
    if (statement.kind === 'switch') return code`switch 0 { default: { ${inner} } }`;

    const { body } = statement as Block | Loop;
    const at = body.indexOf(sync.path[depth + 1] as Statement);
    const restored = body
      .slice(0, at)
      .flatMap((earlier) =>
        earlier.kind === 'variable' && sync.live.has(earlier) ? this.storage.restore(sync, earlier) : [],
      );
    const loop = statement.kind === 'loop' ? statement : undefined;
    const rest = [...restored, ...inner, ...this.#sequence(body.slice(at + 1), loop)];
    if (!loop) return code`{ ${rest} }`;
    // The rest of this round is a loop of its own, so that `break` and `continue` mean what they did.
    const round = this.#loop(loop, rest, (ends) => code`gl_syncEnded${depth} = ${ends}; break if true;`);
    return code`{ var gl_syncEnded${depth} = true; ${round} if !gl_syncEnded${depth} { ${this.#write(loop)} } }`;
  }
}
