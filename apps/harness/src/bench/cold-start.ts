// The program that times a first sort, in a process that has compiled nothing.
import { sort } from '@gridlaunch/primitives';
import { type ProfileName, randomWords } from '@gridlaunch/testing';
import { openProfile } from '../open-profile.ts';
import { answer } from './apart.ts';
import { checkSortedKeys } from './verify.ts';

await answer(async ({ profile, log2Length }: { profile?: ProfileName; log2Length: number }) => {
  const keys = randomWords(2 ** log2Length);
  using gpu = await openProfile(profile, undefined, false);
  const start = performance.now();
  const sorted = await sort(gpu.upload(keys)).read();
  return { milliseconds: performance.now() - start, problem: checkSortedKeys(keys, sorted) ?? null };
});
