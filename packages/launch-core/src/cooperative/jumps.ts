// The ways in which control can leave a statement, and which of them decide the sync that a thread reaches next.
import { spend } from '../wgsl/effort.ts';
import type { Flow, Sync } from './flow.ts';
import { childrenOf, type Statement } from './parse.ts';

/** A set of these bits. A sync is a jump too, since it ends the dispatch. */
export type Jumps = number;
export const BREAK = 1;
export const CONTINUE = 2;
export const RETURN = 4;
export const SYNC = 8;

const OWN: Partial<Record<Statement['kind'], Jumps>> = { break: BREAK, continue: CONTINUE, return: RETURN, sync: SYNC };
const known = new WeakMap<Statement, Jumps>();

/** Gives the jumps that this statement catches: a loop catches `break` and `continue`, and a `switch` only `break`. */
export function caughtBy({ kind }: Statement): Jumps {
  return kind === 'loop' ? BREAK | CONTINUE : kind === 'switch' ? BREAK : 0;
}

export function jumpsOutOfAll(statements: readonly Statement[]): Jumps {
  spend(statements.length);
  return statements.reduce((all, statement) => all | jumpsOutOf(statement), 0);
}

export function jumpsOutOf(statement: Statement): Jumps {
  const jumps =
    known.get(statement) ?? OWN[statement.kind] ?? jumpsOutOfAll(childrenOf(statement)) & ~caughtBy(statement);
  known.set(statement, jumps);
  return jumps;
}

export interface Steering {
  /**
   * The statements that hold a sync, or that may jump to where a sync can follow. Each maps to the sync that an error
   * names if the threads disagree there.
   */
  readonly syncOf: Map<Statement, Sync>;
  /**
   * The statements that hold a sync, or may jump over one. Threads may take different ways through all others, and
   * still meet at the next sync.
   */
  readonly decisive: ReadonlySet<Statement>;
}

export function findSteering(flow: Flow): Steering {
  const [syncOf, decisive] = [new Map<Statement, Sync>(), new Set<Statement>()];
  /** `skipping` are the jumps that would pass over a sync from here. */
  const visit = (statement: Statement, following: Sync | undefined, skipping: Jumps): void => {
    const own = flow.firstSync.get(statement);
    const sync = own ?? (jumpsOutOf(statement) ? following : undefined);
    if (!sync) return;
    syncOf.set(statement, sync);
    if (jumpsOutOf(statement) & (skipping | SYNC)) decisive.add(statement);
    const isLoop = statement.kind === 'loop';
    let next = isLoop ? own : following;
    let skipped = isLoop ? (own ? BREAK | RETURN : 0) : skipping & ~caughtBy(statement);
    for (const child of ('body' in statement ? statement.body : []).toReversed()) {
      // In a loop that holds no sync, only a `return` can change which sync comes next.
      if (next || !(jumpsOutOf(child) & RETURN)) visit(child, next, skipped);
      else visit(child, following, 0);
      if ((isLoop || statement.kind === 'block') && flow.firstSync.has(child)) {
        [next, skipped] = [flow.firstSync.get(child), BREAK | CONTINUE | RETURN];
      }
    }
  };
  visit(flow.body, undefined, 0);
  return { syncOf, decisive };
}
