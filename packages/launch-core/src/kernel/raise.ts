// How `raise` reaches the host. Of the threads that raise, the lowest wins, whatever their order in time. Word 0 of the
// report has the winner's rank, inverted so that zero is none. Word 1 carries a gate's word through the dispatch.
import { GridlaunchError, type Site } from '../errors/error.ts';
import type { TypeNames } from '../wgsl/type-names.ts';
import type { RaisedError } from '../wgsl/usage.ts';

const GATE_BYTE = 4;
export const FIRST_WORD = 2;

/** How a dispatch tells the host that a thread raised. */
export interface RaiseReport {
  readonly byteLength: number;
  /** The byte of the report that carries a gate's flag through the dispatch. A raise sets that flag to 1. */
  readonly gateByte: number;
  errorIn(site: Site, report: ArrayBuffer): GridlaunchError;
}

/** A way to say, in the report's words from `FIRST_WORD` on, what the winner raised. */
export interface Raising {
  wordCount(raises: readonly RaisedError[]): number;
  /** Declares a function for each `raise`, and `gl_report()`, which each thread calls at its end. */
  functions(raises: readonly RaisedError[], types: TypeNames): string;
  read(raises: readonly RaisedError[], words: Uint32Array): { raise: RaisedError; thread: number; payload?: unknown };
}

/** A thread keeps its first raise in `gl_message`. `statements` report that, unless a lower thread is known to have raised. */
export function reportFunction(words: number, statements: string): string {
  return /* wgsl */ `
var<private> gl_message: array<u32, ${words}>;
fn gl_hasRaised() -> bool { return gl_message[0] != 0; }
fn gl_report(rank: u32) {
  if (!gl_hasRaised() || atomicMax(&gl_raised[0], ~rank) > ~rank) { return; }
  atomicStore(&gl_raised[${GATE_BYTE / 4}], 1);
  ${statements}
}`;
}

/** For errors without payloads, in a grid of one dimension. Each has a word for the lowest thread that raised it. */
export const WITHOUT_MESSAGES: Raising = {
  wordCount: (raises) => FIRST_WORD + raises.length,
  functions: (raises) =>
    raises.reduce(
      (code, _, index) =>
        /* wgsl */ `${code} fn gl_raise${index}() { if (!gl_hasRaised()) { gl_message[0] = ${FIRST_WORD + index}; } }`,
      reportFunction(1, /* wgsl */ `atomicMax(&gl_raised[gl_message[0]], ~rank);`),
    ),
  read: (raises, words) => ({
    raise: raises.find((_, index) => words[FIRST_WORD + index] === words[0]) as RaisedError,
    thread: ~(words[0] as number) >>> 0,
  }),
};

export function raiseReport(raising: Raising, raises: readonly RaisedError[]): RaiseReport {
  return {
    byteLength: 4 * raising.wordCount(raises),
    gateByte: GATE_BYTE,
    errorIn(site, report) {
      const { raise, thread, payload } = raising.read(raises, new Uint32Array(report));
      const { problem, fix, ...details } = raise.explain(payload, thread);
      return new GridlaunchError(site, 'device-raised', problem, fix, {
        raised: raise.name,
        payload,
        thread,
        ...details,
      });
    },
  };
}
