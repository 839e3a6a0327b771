// The program that times an algorithm's first call, in a process that has not compiled its kernels.
import { createContext } from '@gridlaunch/launch-core';
import { type ProfileName, withMembers } from '@gridlaunch/testing';
import { openProfile } from '../open-profile.ts';
import { answer } from './apart.ts';
import { withFixture } from './fixture.ts';
import { poison } from './measure.ts';
import { workloadNamed } from './workloads.ts';

export interface FirstCallQuestion {
  readonly profile: ProfileName | undefined;
  readonly workload: string;
  readonly log2Length: number;
}

await answer(async ({ profile, workload, log2Length }: FirstCallQuestion) => {
  using owner = await openProfile(profile);
  let sources: string[] = [];
  const device = withMembers(owner.device, {
    createShaderModule(descriptor) {
      sources.push(descriptor.code);
      return owner.device.createShaderModule(descriptor);
    },
  });
  using gpu = await createContext({ device });
  return await withFixture(gpu, log2Length, async (fixture) => {
    const trial = workloadNamed(workload).setUp(fixture);
    await poison(fixture, trial);
    sources = [];
    const start = performance.now();
    trial.enqueue();
    await gpu.synchronize();
    const own = {
      milliseconds: performance.now() - start,
      modules: sources.length,
      wgslBytes: sources.join('').length,
    };
    return { ...own, problem: (await trial.verify()) ?? null };
  });
});
