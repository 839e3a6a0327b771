// Runs one case in each of the ways that work reaches the device, without the case knowing.
import {
  ABI_VERSION,
  type Context,
  type Graph,
  type Plugin,
  type RecordedStream,
  type Stream,
} from '@gridlaunch/launch-core';
import type { Case } from './case.ts';

interface Router {
  /** The stream for a call that names none. */
  streamFor?(name: string): Stream | undefined;
  /** Where graphs go, if algorithms are to be captured. */
  readonly graphs?: Graph[];
  end?(): void;
}

const ALLOCATIONS = /^(alloc|upload|scalar|wrap)$/;
const TRANSFERS = /^(read|write|clearError)$/;

/** Launches go to an extra stream, while reads and writes stay on the default one. */
function onExtraStream(gpu: Context): Router {
  const stream = gpu.stream();
  return { streamFor: (name) => (ALLOCATIONS.test(name) || TRANSFERS.test(name) ? undefined : stream) };
}

/** All calls up to a read or an `await` go into one encoder. */
function recorded(gpu: Context): Router {
  let open: { encoder: GPUCommandEncoder; stream: RecordedStream } | undefined;
  const end = (): void => {
    if (open) gpu.device.queue.submit([open.encoder.finish()]);
    open?.stream.submitted();
    open = undefined;
  };
  const streamFor = (name: string): Stream | undefined => {
    if (name === 'read') end();
    if (name === 'read' || ALLOCATIONS.test(name)) return undefined;
    if (!open) {
      const encoder = gpu.device.createCommandEncoder();
      open = { encoder, stream: gpu.record(encoder) };
      queueMicrotask(end);
    }
    return open.stream;
  };
  return { streamFor, end };
}

function captured(): Router {
  const graphs: Graph[] = [];
  const end = (): void => {
    for (const graph of graphs) graph.dispose();
  };
  return { graphs, end };
}

const MODES = { 'on an extra stream': onExtraStream, recorded, 'as a graph': captured };

const routers = new WeakMap<Context, Router>();

export const modePlugin: Plugin = {
  name: 'mode',
  abiVersion: ABI_VERSION,
  onCall({ context, parent, name }, options) {
    const stream = parent ? undefined : routers.get(context)?.streamFor?.(name);
    return stream && { stream, ...(options as object) };
  },
};

/** Each case, followed by its runs in the other modes. Those do not depend on the profile, so only one has them. */
export function inEveryMode(cases: readonly Case[]): Case[] {
  return cases.flatMap((plain) => [
    plain,
    ...Object.entries(MODES).map(
      ([mode, routerFor]): Case => ({
        ...plain,
        name: `${plain.name} [${mode}]`,
        profiles: ['native'],
        async run(context) {
          const router = routerFor(context.gpu);
          routers.set(context.gpu, router);
          try {
            await plain.run(context);
          } finally {
            routers.delete(context.gpu);
            router.end?.();
          }
        },
      }),
    ),
  ]);
}

type Algorithm = (...args: unknown[]) => unknown;

/** The algorithm, which in the graph mode is captured and replayed. `optionsAt` is where its options stand. */
export function capturable(algorithm: Algorithm, optionsAt = algorithm.length - 1): Algorithm {
  return (...args) => {
    const gpu = (args[0] as { context: Context }).context;
    const graphs = routers.get(gpu)?.graphs;
    // Preparing first makes the call bind a cached plan, whereas in the plain mode it makes one. So both paths are
    // tested.
    if (routers.has(gpu) && !graphs) gpu.prepare(() => algorithm(...args)).catch(() => {});
    if (!graphs) return algorithm(...args);
    const options = args[optionsAt] as { out?: unknown } | undefined;
    const graph = gpu.capture((stream) => algorithm(...args.slice(0, optionsAt), { ...options, stream }));
    graphs.push(graph);
    // The graph runs twice, since a replay must not be misled by what an earlier one left. With `out` it runs once, as
    // that might be its input.
    if (!options?.out) graph.launch().catch(() => {});
    graph.launch();
    return graph.result;
  };
}
