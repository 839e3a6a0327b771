import { contextFromThree } from '@gridlaunch/launch-core/three';
import { WebGPURenderer } from 'three/webgpu';
import { afterAll, expect, vi } from 'vitest';
import { create } from 'webgpu';
import './adapters.ts';

/** A renderer with a context, for one file of tests, which fail if either has an error that none of them awaited. */
export async function rendererUnderNode(side) {
  // three asks a browser for these, though it draws only to render targets here.
  vi.stubGlobal('self', { requestAnimationFrame() {}, cancelAnimationFrame() {} });
  // three makes its own device, which has WebGPU's default limits.
  vi.stubGlobal('navigator', { gpu: create([]), userAgent: 'Node' });
  const renderer = new WebGPURenderer({ canvas: { width: side, height: side, style: {} } });
  const errors = [];
  renderer.onError = (error) => errors.push(error);
  const gpu = await contextFromThree(renderer, { onError: renderer.onError });
  afterAll(async () => {
    await gpu.synchronize();
    gpu.dispose();
    expect(errors).toEqual([]);
  });
  return { renderer, gpu, errors };
}
