// One step of a split kernel: a dispatch that goes on from the sync which the step before it reached.
//
// `gl_syncState` starts with three records, each of the highest and the inverted lowest sync that any thread
// reached. A step reads one, fills the next, and clears the third for the step after it. No step waits for anything.

import { SPLIT_MAIN } from '../user-code/user-program.ts';
import type { Tokens } from '../user-code/variables.ts';
import type { FlatToken } from '../wgsl/flatten.ts';
import { codeAt } from './code.ts';
import type { Storage } from './storage.ts';

export const TURNS = 3;
/** The saved variables follow these. */
export const CONTROL_WORDS = 8;
/** A record holds this in place of a sync's number once a thread has reached the end of `main`. */
const FINISHED = 0xffff_ffff;
/** The records before the first step, which say that every thread stands at the kernel's start. */
export const FIRST_RECORDS = [0, 0xffff_ffff, 0, 0, 0, 0];

export interface StepNeeds {
  /** Whether the threads past `items` run the kernel too. */
  readonly allThreads: boolean;
  readonly takesThread: boolean;
}

export function stepCode(origin: FlatToken, storage: Storage, { allThreads, takesThread }: StepNeeds): Tokens {
  const { threadWords, workgroupWords, saveGlobals, restoreGlobals } = storage;
  return codeAt(origin) /* wgsl */`
    const gl_syncFinished = ${FINISHED}u;
    struct gl_syncThread { local: u32, size: u32, own: u32, threads: u32, group: u32 }
    var<private> gl_syncSelf: gl_syncThread;
    // The highest and the lowest sync at which this thread stands.
    var<private> gl_syncReached: vec2u;
    var<workgroup> gl_syncVotes: array<atomic<u32>, 2>;
    var<workgroup> gl_syncNews: vec2u;

    // Neighbouring threads have neighbouring words, so that their accesses coalesce.
    fn gl_syncOwn(word: u32) -> u32 { return gl_syncSelf.own + word * gl_syncSelf.threads; }
    fn gl_syncShared(word: u32) -> u32 { return gl_syncSelf.group + word; }
    fn gl_syncLoad(at: u32) -> u32 { return atomicLoad(&gl_syncState[at]); }
    fn gl_syncStore(at: u32, word: u32) { atomicStore(&gl_syncState[at], word); }

    fn gl_syncLoadUniform(word: u32) -> u32 {
      if (gl_syncSelf.local == 0) { gl_syncNews.x = gl_syncLoad(gl_syncShared(word)); }
      return workgroupUniformLoad(&gl_syncNews).x;
    }

    // Gives the highest x and the lowest y of all the workgroup's threads.
    fn gl_syncRange(own: vec2u) -> vec2u {
      atomicMax(&gl_syncVotes[0], own.x);
      atomicMax(&gl_syncVotes[1], ~own.y);
      workgroupBarrier();
      if (gl_syncSelf.local == 0) { gl_syncNews = vec2(atomicExchange(&gl_syncVotes[0], 0), ~atomicExchange(&gl_syncVotes[1], 0)); }
      return workgroupUniformLoad(&gl_syncNews);
    }

    fn gl_syncAgree(value: u32, sync: u32, parted: ptr<function, bool>) -> u32 {
      let range = gl_syncRange(vec2(value));
      *parted = range.x != range.y;
      if (*parted) { gl_syncReached = vec2(gl_syncFinished, sync); }
      return range.x;
    }

    fn main(gl_syncT: Thread) {
      let gl_syncSize = gl_syncT.workgroupSize.x * gl_syncT.workgroupSize.y * gl_syncT.workgroupSize.z;
      let gl_syncThreads = gl_syncSize * gl_syncT.workgroupCount.x * gl_syncT.workgroupCount.y * gl_syncT.workgroupCount.z;
      gl_syncSelf = gl_syncThread(
        gl_syncT.local, gl_syncSize, ${CONTROL_WORDS} + gl_syncT.workgroup * gl_syncSize + gl_syncT.local, gl_syncThreads,
        ${CONTROL_WORDS} + ${threadWords} * gl_syncThreads + ${workgroupWords} * gl_syncT.workgroup);
      if (gl_syncT.local == 0) { gl_syncNews = vec2(gl_syncLoad(2 * gl_syncTurn), ~gl_syncLoad(2 * gl_syncTurn + 1)); }
      var gl_syncRecord = workgroupUniformLoad(&gl_syncNews);

      if (gl_syncRecord.x == gl_syncRecord.y && gl_syncRecord.x != gl_syncFinished) {
        if (gl_syncRecord.x != 0) { ${restoreGlobals} workgroupBarrier(); }
        gl_syncReached = vec2(0, gl_syncFinished);
        if (${allThreads ? 'true' : 'gl_syncT.inRange'}) {
          gl_syncReached = vec2(gl_syncFinished);
          ${SPLIT_MAIN}(gl_group, ${takesThread ? 'gl_syncT, ' : ''} gl_syncRecord.x);
        }
        gl_syncRecord = gl_syncRange(gl_syncReached);
        if (gl_syncRecord.x != gl_syncFinished) { ${saveGlobals} }
      } else if (gl_syncT.workgroup != 0) {
        return;
      }

      if (gl_syncT.local != 0) { return; }
      atomicMax(&gl_syncState[(2 * gl_syncTurn + 2) % ${2 * TURNS}], gl_syncRecord.x);
      atomicMax(&gl_syncState[(2 * gl_syncTurn + 3) % ${2 * TURNS}], ~gl_syncRecord.y);
      if (gl_syncT.workgroup != 0) { return; }
      gl_syncStore((2 * gl_syncTurn + 4) % ${2 * TURNS}, 0);
      gl_syncStore((2 * gl_syncTurn + 5) % ${2 * TURNS}, 0);
    }`;
}
