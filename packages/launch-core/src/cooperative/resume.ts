// Makes the statements that run from a sync to the end of `main`. The author's blocks, and so the scopes of all names,
// stay as they were.
import type { Tokens } from '../user-code/variables.ts';
import { codeAt } from './code.ts';
import type { Sync } from './flow.ts';
import { BREAK, jumpsOutOfAll } from './jumps.ts';
import type { Block, Loop, Statement } from './parse.ts';
import type { Storage } from './storage.ts';

/**
 * Makes a block that the author did not write. It has no tokens of its own, so it is always written out from its
 * statements.
 */
function block(body: readonly Statement[]): Block {
  return { kind: 'block', body, tokens: [] };
}

function plain(tokens: Tokens): Statement {
  return { kind: 'other', tokens };
}

/** The rest of a round is a loop of its own, so that `break` and `continue` mean what they did. The whole loop follows. */
function finishLoop(sync: Sync, depth: number, loop: Loop, body: readonly Statement[]): Statement[] {
  const code = codeAt(sync.token);
  const round: Loop = { kind: 'loop', body, continuing: loop.continuing, condition: code`true`, tokens: [] };
  if (loop.condition.length === 0 && !(jumpsOutOfAll(body) & BREAK)) return [round, loop];
  const goesOn = code`gl_syncGoesOn${depth}`;
  const note = plain(code`${goesOn} = ${loop.condition.length > 0 ? code`!(${loop.condition})` : 'true'};`);
  const continuing = { ...block([...loop.continuing.body, note]), tokens: [...loop.continuing.tokens, ...note.tokens] };
  return [
    plain(code`var ${goesOn} = false;`),
    { ...round, continuing },
    { kind: 'if', condition: goesOn, body: [block([loop])], tokens: [] },
  ];
}

/** Makes the statements that run from the sync to the end of the statement at `depth` in its path. */
export function resumeAt(sync: Sync, storage: Storage, depth = 0): Block {
  const statement = sync.path[depth] as Statement;
  if (statement.kind === 'sync') return block([]);
  const inner = resumeAt(sync, storage, depth + 1);
  if (statement.kind === 'if') return inner;
  if (statement.kind === 'switch') {
    const code = codeAt(sync.token);
    // The rest of the clause stays in a `switch`, so that a `break` in it means what it did.
    return block([{ kind: 'switch', condition: code`0`, labels: [code`default`], body: [inner], tokens: [] }]);
  }
  const { body } = statement as Block | Loop;
  const at = body.indexOf(sync.path[depth + 1] as Statement);
  const restored = body
    .slice(0, at)
    .flatMap((earlier) =>
      earlier.kind === 'variable' && sync.live.has(earlier) ? [plain(storage.restore(sync, earlier))] : [],
    );
  const rest = [...restored, inner, ...body.slice(at + 1)];
  return block(statement.kind === 'loop' ? finishLoop(sync, depth, statement, rest) : rest);
}
