import { u32 } from '@gridlaunch/launch-core';
import type { Fixture } from '../fixture.ts';
import { keepBusy, tellTime } from '../measure.ts';
import { CONTESTS, type Start } from './contests.ts';
import type { Peer, PeerJob } from './peer.ts';

/** As for gridlaunch, both timestamps are in the work's own submission, so the span has no wait for the host. */
async function timeRuns({ gpu }: Fixture, job: PeerJob, repeats: number): Promise<number> {
  const { device } = gpu;
  const querySet = device.createQuerySet({ type: 'timestamp', count: 2 });
  using stamps = gpu.alloc(u32, 4, { usage: GPUBufferUsage.QUERY_RESOLVE });
  const stamp = (endOfPassWriteIndex: number): void =>
    job.encoder().beginComputePass({ timestampWrites: { querySet, endOfPassWriteIndex } }).end();
  const run = (): void => {
    job.reset?.();
    stamp(0);
    job.encode();
    stamp(1);
    job.encoder().resolveQuerySet(querySet, 0, 2, stamps.buffer, 0);
    job.submit();
  };
  await keepBusy(gpu, run);
  const samples: number[] = [];
  while (samples.length < repeats) {
    if (samples.length === repeats - 1) for (const buffer of job.results()) job.encoder().clearBuffer(buffer);
    run();
    const [before = 0n, after = 0n] = new BigUint64Array((await stamps.read()).buffer);
    samples.push(Number(after - before) / 1e6);
  }
  querySet.destroy();
  return tellTime(console.error, samples);
}

/** The median milliseconds. Throws if the library fails, or its last result is wrong. */
export async function timePeer(fixture: Fixture, peer: Peer, workload: string, repeats: number): Promise<number> {
  const { gpu } = fixture;
  await gpu.synchronize();
  const { job, check } = (CONTESTS[workload] as Start)(peer, fixture);
  try {
    await gpu.synchronize();
    const milliseconds = await timeRuns(fixture, job, repeats);
    const results = await Promise.all(job.results().map((buffer) => gpu.wrap(buffer, u32).read()));
    const problem = check(results as [Uint32Array, Uint32Array]);
    if (problem) throw new Error(problem);
    return milliseconds;
  } finally {
    job.destroy();
    job.submit();
  }
}
