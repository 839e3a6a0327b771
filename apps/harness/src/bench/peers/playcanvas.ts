import { ComputeRadixSort, StorageBuffer, WebgpuGraphicsDevice } from 'playcanvas';
// PlayCanvas does not export its scan, so it is imported by its path.
import { PrefixSumKernel } from 'playcanvas/build/playcanvas/src/scene/graphics/prefix-sum-kernel.js';
import type { Peer, PeerJob } from './peer.ts';

/** What the engine's types leave out. */
interface Internals {
  initFromGpuDevice(adapter: { info: GPUAdapterInfo }, device: GPUDevice): void;
  getCommandEncoder(): GPUCommandEncoder;
  submit(): void;
}

const bufferOf = (storage: StorageBuffer | null): GPUBuffer => (storage as StorageBuffer).impl.buffer;

export function playcanvas(device: GPUDevice): Omit<Peer, 'library'> {
  const canvas = { width: 1, height: 1, getContext: () => null } as unknown as HTMLCanvasElement;
  const engine = new WebgpuGraphicsDevice(canvas);
  const internals = engine as unknown as Internals;
  internals.initFromGpuDevice({ info: device.adapterInfo }, device);
  const commands: Pick<PeerJob, 'encoder' | 'submit'> = {
    encoder: () => internals.getCommandEncoder(),
    submit: () => internals.submit(),
  };
  const fill = (storage: StorageBuffer, from: GPUBuffer, length: number): StorageBuffer => {
    commands.encoder().copyBufferToBuffer(from, 0, bufferOf(storage), 0, 4 * length);
    return storage;
  };
  // Its sort loads four keys at a time, and would miss the last ones of a buffer that ends among them.
  const copyOf = (from: GPUBuffer, length: number): StorageBuffer => {
    const usage = GPUBufferUsage.COPY_SRC | GPUBufferUsage.COPY_DST;
    return fill(new StorageBuffer(engine, 16 * Math.ceil(length / 4), usage), from, length);
  };

  return {
    scan(items, length) {
      const [kernel, data] = [new PrefixSumKernel(engine as never), copyOf(items, length)];
      kernel.resize(data as never, length);
      return {
        ...commands,
        // PlayCanvas scans only in place, so each run needs the input again.
        reset: () => fill(data, items, length),
        encode: () => kernel.dispatch(engine as never),
        results: () => [bufferOf(data)],
        destroy() {
          for (const each of [kernel, data]) each.destroy();
        },
      };
    },
    sort(keys, values, length, needed) {
      const sorter = new ComputeRadixSort(engine);
      const [ownKeys, ownValues] = [copyOf(keys, length), needed ? copyOf(values, length) : undefined];
      return {
        ...commands,
        encode: () => sorter.sort(ownKeys, length, 32, ownValues),
        results: () => [bufferOf(sorter.sortedKeys), bufferOf(sorter.sortedIndices)],
        destroy() {
          for (const each of [sorter, ownKeys, ownValues]) each?.destroy();
        },
      };
    },
  };
}
