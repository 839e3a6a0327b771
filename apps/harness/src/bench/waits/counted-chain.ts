// Five algorithms in a row whose length is a count on the device, beside the same with a length on the host.
import { type Context, type DeviceScalar, type U32, u32 } from '@gridlaunch/launch-core';
import { adjacentDifference, type Input, inclusiveSum, max, sort, transform } from '@gridlaunch/primitives';
import { randomWords } from '@gridlaunch/testing';
import { median } from '../../median.ts';
import { type Contender, measureInTurns } from '../in-turns.ts';
import { type Comparison, comparisonOf } from './comparison.ts';

/** The running total of the differences gives the sorted keys back, so this is half the largest key. */
function chain(keys: Input<U32>): DeviceScalar<U32> {
  return max(inclusiveSum(adjacentDifference(sort(transform(keys, u32, 'x / 2')))));
}

export function measureCountedChain(gpu: Context, log2Length: number, repeats: number): Promise<Comparison[]> {
  return gpu.scope(async () => {
    const keys = gpu.upload(randomWords(2 ** log2Length).map((word) => word >>> 1));
    const inputs = [keys.take(gpu.scalar(u32, keys.length)), keys];
    const way = (run: () => Promise<number>): Contender<number> => ({
      prepare: (start) => keys.write([2 ** 31 + 2 * start], { offset: keys.length - 1 }),
      run,
      verify: (start, found) => (found === 2 ** 30 + start ? undefined : `the result is ${found}`),
    });
    const onHost = inputs.map((input) => way(() => gpu.scope(() => chain(input).read())));
    const rows = [comparisonOf('counted-chain-wall', log2Length, await measureInTurns(gpu, onHost, repeats))];
    if (!gpu.features.has('timestamp-query')) return rows;

    const times = inputs.map((): number[] => []);
    const timed = (input: Input<U32>, at: number): Promise<number> =>
      gpu.scope(async () => {
        let result: DeviceScalar<U32> | undefined;
        const milliseconds = gpu.time(() => {
          result = chain(input);
        });
        times[at]?.push(await milliseconds);
        return (result as DeviceScalar<U32>).read();
      });
    const checked = await measureInTurns(
      gpu,
      inputs.map((input, at) => way(() => timed(input, at))),
      repeats,
    );
    const onDevice = checked.map(({ problem }, at) => {
      const samples = (times[at] as number[]).slice(-repeats);
      return { milliseconds: median(samples), samples, problem };
    });
    return [...rows, comparisonOf('counted-chain-gpu', log2Length, onDevice)];
  });
}
