import type { Stream } from '../api/streams.ts';
import type { Runtime } from '../launch/runtime.ts';
import { DataScope } from '../launch/scope.ts';
import { Collector } from './collector.ts';

export function prepare(runtime: Runtime, work: (stream: Stream) => unknown): Promise<void> {
  const collector = new Collector(runtime, 'prepare');
  const scope = new DataScope(runtime.ambient.scope);
  runtime.within({ scope, preparing: collector }, () => {
    try {
      collector.collect(work);
    } finally {
      scope.close();
      collector.blocks.release();
    }
  });
  return collector.compiled();
}
