import { GPUCommandGraph, GPUScan, GPUSort, type GraphDataView } from '@luma.gl/gpgpu/gpu-core';
import { WebGPUDevice } from '@luma.gl/webgpu';
import type { Peer, PeerJob } from './peer.ts';

type Views = [GraphDataView<'uint32'>, GraphDataView<'uint32'>];

export function luma(native: GPUDevice): Omit<Peer, 'library'> {
  const device = new WebGPUDevice({}, native, {} as GPUAdapter, native.adapterInfo);

  /**
   * Builds a job. `add` puts the algorithm in a graph, given a view of each input and of an output of the same size.
   */
  const jobOf = (
    inputs: readonly GPUBuffer[],
    length: number,
    add: (graph: GPUCommandGraph, inputs: Views, outputs: Views) => void,
  ): PeerJob => {
    const graph = new GPUCommandGraph(device);
    const shape = {
      byteLength: 4 * length,
      usage: GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC | GPUBufferUsage.COPY_DST,
    };
    const outputs = inputs.map(() => native.createBuffer({ size: shape.byteLength, usage: shape.usage }));
    const viewsOf = (name: string, handles: readonly GPUBuffer[]): Views =>
      handles.map((handle, index) => {
        const buffer = graph.importBuffer({ id: name + index, ...shape }, device.createBuffer({ ...shape, handle }));
        return graph.createDataView(buffer, { format: 'uint32', length });
      }) as Views;
    add(graph, viewsOf('input', inputs), viewsOf('output', outputs));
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
  };

  return {
    scan: (items, length) =>
      jobOf([items], length, (graph, [input], [output]) => new GPUScan({ input, output }).addToGraph(graph)),
    sort: (givenKeys, givenValues, length) =>
      jobOf([givenKeys, givenValues], length, (graph, [keys, values], [outputKeys, outputValues]) =>
        new GPUSort({ keys, values, outputKeys, outputValues }).addToGraph(graph),
      ),
  };
}
