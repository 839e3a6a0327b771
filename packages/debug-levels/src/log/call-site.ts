import type { CallRecord } from '@gridlaunch/launch-core/abi';

/** Holding the error is cheap. Its stack is written out only if someone asks. */
const traces = new WeakMap<CallRecord, Error>();

const FRAMES = 24;
const LIBRARY_FILE = /@gridlaunch[/\\_+]|[/\\]packages[/\\][\w-]+[/\\]dist[/\\]/;
const METHOD = /^(launch|read|write)$/;

export function noteCallSite(call: CallRecord): void {
  if (call.parent) return;
  const settings = Error as { stackTraceLimit?: number };
  const limit = settings.stackTraceLimit;
  settings.stackTraceLimit = FRAMES;
  traces.set(call, new Error());
  settings.stackTraceLimit = limit;
}

export function outermost(call: CallRecord): CallRecord {
  return call.parent ? outermost(call.parent) : call;
}

/**
 * Parses a stack as V8, Firefox or Safari writes it. A function's name is stripped of its receiver, and of a number
 * that a bundler added.
 */
function framesOf({ stack = '' }: Error): { name: string; place: string }[] {
  return stack.split('\n').flatMap((line) => {
    const [, name = '', place] =
      /^\s+at (?:(.*?) \()?(.*:\d+:\d+)\)?$/.exec(line) ?? /^(.*?)@(.*:\d+:\d+)$/.exec(line) ?? [];
    return place ? [{ name: name.replace(/^.*[. ]|\$?\d+$/g, ''), place }] : [];
  });
}

/** Where the program made the call. In a bundle all frames are of one file, so they are told apart by name too. */
export function callSiteOf(call: CallRecord): string | undefined {
  const { name } = outermost(call);
  const frames = framesOf(traces.get(outermost(call)) ?? new Error());
  const entry = frames.findIndex((frame) => frame.name === name || METHOD.test(frame.name));
  return frames.slice(Math.max(entry, 0) + 1).find(({ place }) => !LIBRARY_FILE.test(place))?.place;
}
