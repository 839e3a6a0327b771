import {
  createTransientView,
  GPUCommandGraph,
  GPUGroupAggregation,
  GPUHashIndex,
  GPUHashIndexQuery,
  GPUHashJoin,
  GPUScan,
  GPUSort,
  type GraphDataView,
} from '@luma.gl/gpgpu/gpu-core';
import { WebGPUDevice } from '@luma.gl/webgpu';
import type { Peer, PeerJob } from './peer.ts';

type Format = 'uint32' | 'float32';

/** What a job builds its graph from. */
interface Parts {
  readonly graph: GPUCommandGraph;
  input<F extends Format = 'uint32'>(handle: GPUBuffer, length: number, format?: F): GraphDataView<F>;
  /** The job's next result. */
  output<F extends Format = 'uint32'>(length: number, format?: F): GraphDataView<F>;
  scratch(length: number): GraphDataView<'uint32'>;
}

/** The library counts all probes in one word, so it refuses a higher bound at 2^24 rows. */
const MOST_PROBES = 255;

/** An index that is at most half full. */
function indexOf({ graph, scratch }: Parts, keys: GraphDataView<'uint32'>, distinct: number): GPUHashIndex {
  const slots = 2 ** Math.ceil(Math.log2(2 * distinct));
  const [tableKeys, tableValues, maxProbeCount] = [scratch(slots), scratch(slots), Math.min(slots, MOST_PROBES)];
  const index = new GPUHashIndex({ keys, tableKeys, tableValues, statistics: scratch(6), maxProbeCount });
  index.addToGraph(graph);
  return index;
}

export function luma(native: GPUDevice): Omit<Peer, 'library'> {
  const device = new WebGPUDevice({}, native, {} as GPUAdapter, native.adapterInfo);
  const usage = GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC | GPUBufferUsage.COPY_DST;

  /** Builds a job, whose graph `add` fills. */
  function jobOf(add: (parts: Parts) => void): PeerJob {
    const graph = new GPUCommandGraph(device);
    const outputs: GPUBuffer[] = [];
    let views = 0;
    const input: Parts['input'] = (handle, length, format = 'uint32' as never) => {
      const shape = { byteLength: 4 * length, usage };
      const buffer = graph.importBuffer({ id: `view${views++}`, ...shape }, device.createBuffer({ ...shape, handle }));
      return graph.createDataView(buffer, { format, length });
    };
    const output: Parts['output'] = (length, format) => {
      const handle = native.createBuffer({ size: 4 * length, usage });
      outputs.push(handle);
      return input(handle, length, format);
    };
    add({ graph, input, output, scratch: (length) => createTransientView(graph, `view${views++}`, 'uint32', length) });
    const compiled = graph.compile();
    return {
      encoder: () => device.commandEncoder.handle,
      encode: () => compiled.encode(device.commandEncoder, { parameters: undefined }),
      submit: () => device.submit(),
      results: () => outputs,
      destroy() {
        for (const each of [compiled, ...outputs]) each.destroy();
      },
    };
  }

  return {
    scan: (items, length) =>
      jobOf(({ graph, input, output }) =>
        new GPUScan({ input: input(items, length), output: output(length) }).addToGraph(graph),
      ),
    sort: (keys, values, length) =>
      jobOf(({ graph, input, output }) => {
        const outputs = { outputKeys: output(length), outputValues: output(length) };
        new GPUSort({ keys: input(keys, length), values: input(values, length), ...outputs }).addToGraph(graph);
      }),
    // Its aggregation takes only small numbers as keys, so its index first turns each key into its first row.
    group: (givenKeys, items, length, groups) =>
      jobOf((parts) => {
        const { graph, input, output, scratch } = parts;
        const [keys, firsts] = [input(givenKeys, length), scratch(length)];
        const reports = { found: scratch(length), probes: scratch(length), statistics: scratch(4) };
        new GPUHashIndexQuery({ index: indexOf(parts, keys, groups), keys, values: firsts, ...reports }).addToGraph(
          graph,
        );
        new GPUGroupAggregation({ id: 'count', keys: firsts, output: output(length) }).addToGraph(graph);
        const floats = { values: input(items, length, 'float32'), output: output(length, 'float32') };
        new GPUGroupAggregation({ id: 'sum', keys: firsts, operation: 'sum', ...floats }).addToGraph(graph);
      }),
    join: (left, leftLength, right, rightLength) =>
      jobOf((parts) => {
        const { graph, input, output, scratch } = parts;
        const index = indexOf(parts, input(right, rightLength), rightLength);
        const pairs = { outputLeftRows: output(leftLength), outputRightRows: output(leftLength) };
        const reports = { count: scratch(1), overflow: scratch(1), statistics: scratch(4) };
        new GPUHashJoin({ index, keys: input(left, leftLength), ...pairs, ...reports }).addToGraph(graph);
      }),
  };
}
