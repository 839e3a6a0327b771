// Cases for the tests of the processes that `check` starts.
import { level } from '@gridlaunch/debug-levels';
import { u32 } from '@gridlaunch/launch-core';
import { BUILDS } from '@gridlaunch/testing';

const profiles = ['native'];

/** Fails, so as to report what its process is. */
async function tell({ gpu }) {
  await import('@gridlaunch/deprecation-shims');
  try {
    gpu.alloc(u32, 1, { debugSynchronous: true });
  } catch {
    throw new Error(`${level} refuses`);
  }
  throw new Error(`${level} ignores`);
}

export default [
  { name: 'its-own process', profiles, builds: BUILDS, run: tell },
  { name: 'fatal', profiles, run: () => process.kill(process.pid, 'SIGKILL') },
  { name: 'after a fatal one', profiles, run: ({ gpu }) => gpu.synchronize() },
];
