import type { Runtime } from '../context/runtime.ts';
import { runScope } from '../memory/scope.ts';
import type { Stream } from '../stream/stream.ts';
import { Collector } from './collector.ts';

export function prepare(runtime: Runtime, work: (stream: Stream) => unknown): Promise<void> {
  const collector = new Collector(runtime, 'prepare');
  const outer = runtime.rehearsal;
  runtime.rehearsal = collector;
  try {
    runScope(runtime, () => void collector.collect(work));
  } finally {
    runtime.rehearsal = outer;
    collector.keeper.release();
  }
  return collector.compiled();
}
