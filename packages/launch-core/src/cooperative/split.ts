// Makes, of a kernel with syncs, one whose every dispatch runs from one sync to the next.
import type { Site } from '../errors/error.ts';
import type { WorkgroupMemory } from '../kernel/workgroup-memory.ts';
import { u32 } from '../types/scalars.ts';
import { UserCode } from '../user-code/user-code.ts';
import { SPLIT_MAIN, UserProgram } from '../user-code/user-program.ts';
import type { UserUsage } from '../user-code/user-usage.ts';
import { splitAtCommas, type Tokens } from '../user-code/variables.ts';
import type { Declaration } from '../wgsl/declarations.ts';
import type { FlatToken } from '../wgsl/flatten.ts';
import { codeAt } from './code.ts';
import { convergenceOf, WITHOUT_BARRIERS } from './convergence.ts';
import { Flow, type Sync } from './flow.ts';
import { findSteering } from './jumps.ts';
import { parseBody } from './parse.ts';
import { resumeAt } from './resume.ts';
import { stepCode } from './step.wgsl.ts';
import { Storage } from './storage.ts';
import { uniformityOf } from './uniformity.ts';
import { CopyWriter } from './write.ts';

export interface Split {
  readonly original: UserCode;
  /** The split kernel's code. It has two more parameters: `gl_syncState` and `gl_syncTurn`. */
  readonly code: UserCode;
  readonly flow: Flow;
  readonly storage: Storage;
}

/** `key` tells this split from any other. */
export function split(site: Site, key: string, original: UserCode, usage: UserUsage, memory: WorkgroupMemory): Split {
  const { program } = original;
  const main = program.main as Declaration;
  const { tokens, closers } = main;
  const name = main.name as FlatToken;
  const nameAt = tokens.indexOf(name);
  const bodyAt = tokens.findIndex(({ text }) => text === '{');
  const [thread] = splitAtCommas(tokens.slice(nameAt + 2, closers.get(nameAt + 1)));

  const flow = new Flow(site, parseBody(site, tokens.slice(bodyAt)), usage.syncs);
  const hasBarriers = usage.collective.has(main);
  const steering = findSteering(flow);
  const { runsTogether, uniformAt } = hasBarriers
    ? convergenceOf(program, usage, flow, steering, uniformityOf(program, flow, steering, thread?.[0]?.text))
    : WITHOUT_BARRIERS;
  const storage = new Storage(site, program, usage.reached, memory, flow, uniformAt);

  const code = codeAt(name);
  const copyFrom = (sync?: Sync): Tokens =>
    new CopyWriter(flow, storage, steering, runsTogether, sync).write(sync ? resumeAt(sync, storage) : flow.body);
  const body = code`${tokens.slice(0, nameAt)} ${SPLIT_MAIN}(${thread ? code`${thread},` : []} gl_syncAt: u32) {
    var gl_syncParted = false;
    var gl_syncJump = 0u;
    switch gl_syncAt {
      default: ${copyFrom()}
      ${flow.syncs.flatMap((sync) => code`case ${sync.number}: ${copyFrom(sync)}`)}
    }
  }`;
  const step = stepCode(name, storage, {
    allThreads: hasBarriers || storage.usesWorkgroupMemory,
    takesThread: !!thread,
  });
  const replaced = new Set(tokens);
  const others = program.kernel.parts.map((part) => part.filter((token) => !replaced.has(token)));
  const kernel = { ...program.kernel, parts: [...others, [...body], [...step]] };
  const slots = [
    ...program.slots,
    { name: 'gl_syncState', access: 'atomic', type: u32 } as const,
    { name: 'gl_syncTurn', access: 'value', type: u32 } as const,
  ];
  return {
    original,
    flow,
    storage,
    code: new UserCode(key, original.name, new UserProgram([kernel, ...program.units.slice(1)], slots)),
  };
}
