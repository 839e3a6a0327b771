// Times one small read in each host that is named, beside a bare `mapAsync`: `npm run read-latency -- firefox`.
import { findTarget } from './targets.mjs';
import { installAndBuild } from './workspace.mjs';

const HOSTS = ['firefox', 'chromium', 'deno'];

const SOURCE = `
  import { createContext, u32 } from '@gridlaunch/launch-core';

  async function medianMilliseconds(work) {
    const samples = [];
    while (samples.length < 31) {
      const start = performance.now();
      await work();
      samples.push(performance.now() - start);
    }
    return samples.sort((a, b) => a - b)[15];
  }

  async function answer() {
    const gpu = await createContext();
    const { device } = gpu;
    const scalar = gpu.scalar(u32, 7);
    const from = device.createBuffer({ size: 4, usage: GPUBufferUsage.COPY_SRC });
    const to = device.createBuffer({ size: 4, usage: GPUBufferUsage.COPY_DST | GPUBufferUsage.MAP_READ });
    async function byHand() {
      const encoder = device.createCommandEncoder();
      encoder.copyBufferToBuffer(from, 0, to, 0, 4);
      device.queue.submit([encoder.finish()]);
      await to.mapAsync(GPUMapMode.READ);
      to.unmap();
    }
    return [await medianMilliseconds(() => scalar.read()), await medianMilliseconds(byHand)];
  }`;

const names = process.argv.length > 2 ? process.argv.slice(2) : HOSTS;
if (!names.every((name) => HOSTS.includes(name))) {
  console.error(`Usage: npm run read-latency -- [${HOSTS.join('] [')}]`);
  process.exit(2);
}

installAndBuild({ forCases: true });
// It needs esbuild, which has only now been installed.
const { Remote } = await import('./remote.mjs');
for (const name of names) {
  const remote = await Remote.open(findTarget(name), SOURCE);
  const [read, byHand] = await remote.ask({}).finally(() => remote.close());
  console.log(`${name}: a read takes ${read.toFixed(1)} ms, and a bare mapAsync ${byHand.toFixed(1)} ms.`);
}
