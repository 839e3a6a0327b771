// Sums a host array that is larger than any one buffer. Two lanes take chunks in turn, so one uploads while the
// other's chunk is on the device.
import { enqueue, gpuScheduler, just, on, repeatUntil, syncWait, thenValue, whenAll } from '@gridlaunch/execution';
import { createContext, u64 } from '@gridlaunch/launch-core';
import { sum } from '@gridlaunch/primitives';

const CHUNK = 1 << 22;

/** A sender of the total. Each run of it needs a sender of its own. */
function streamedSum(gpu, data, onProgress) {
  let [next, done, total] = [0, 0, 0n];
  const lane = just().pipe(
    enqueue(() => {
      const chunk = data.subarray(next, next + CHUNK);
      next += chunk.length;
      return [sum(gpu.upload(chunk), { as: u64 }), chunk.length];
    }),
    thenValue((subtotal, length) => {
      total += subtotal;
      done += length;
      onProgress(done / data.length);
    }),
    // The end of each iteration frees its chunk.
    repeatUntil(() => next === data.length),
  );
  return on(gpuScheduler(gpu), whenAll(lane, lane)).pipe(thenValue(() => total));
}

// With WebGPU's default limits, a buffer has at most 256 MiB.
const gpu = await createContext({ limits: {} });
const data = new Uint32Array(gpu.limits.maxBufferSize / 4 + 1_000_000);
let expected = 0;
for (let index = 0; index < data.length; index++) {
  data[index] = Math.imul(index, 2_654_435_761) >>> 12;
  expected += data[index];
}

const progress = [];
const [total] = await syncWait(streamedSum(gpu, data, (part) => progress.push(part)));
console.log(total === BigInt(expected), progress.length, progress.at(-1)); // true 17 1
console.log(gpu.memory.peak < 3 * 4 * CHUNK, gpu.memory.used); // true 0

const controller = new AbortController();
const untilAQuarter = streamedSum(gpu, data, (part) => part > 0.25 && controller.abort());
const { name } = await syncWait(untilAQuarter, { signal: controller.signal }).catch((error) => error);
console.log(name, gpu.memory.used); // AbortError 0
gpu.dispose();
