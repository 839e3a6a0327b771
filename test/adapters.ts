// What the tests of other libraries share.
import { createContext, GridlaunchError } from '@gridlaunch/launch-core';
import { afterAll, expect } from 'vitest';
import { globals } from 'webgpu';

// TypeGPU and three.js expect a browser's globals, such as GPUBufferUsage.
Object.assign(globalThis, globals);

/** A context for one file of tests, which fail if it has a failure that none of them awaited. */
export async function contextForFile(options) {
  const unheard = [];
  const gpu = await createContext({ ...options, onError: (error) => unheard.push(error) });
  afterAll(async () => {
    await gpu.synchronize();
    gpu.dispose();
    expect(unheard).toEqual([]);
  });
  return gpu;
}

/** Requires that the call throws, and does not merely reject. */
export function expectRefusal(call, code, message) {
  expect(call).toThrow(GridlaunchError);
  expect(call).toThrow(expect.objectContaining({ code, message: expect.stringMatching(message) }));
}
