import { f32, u32, vec, wgsl } from '@gridlaunch/launch-core';
import { argsort, mapped } from '@gridlaunch/primitives';
import { Matrix4 } from 'three/webgpu';

/**
 * Gives a function that puts the index of `points` in order, farthest from the camera first. Call it before each render.
 * `gpu` is a context on the renderer's device.
 */
export async function depthSorter(gpu, renderer, points, camera) {
  const { index, attributes } = points.geometry;
  const { backend } = renderer;
  // three would make these buffers at the first render, and then without the usage STORAGE for the positions.
  backend.createStorageAttribute(attributes.position);
  backend.createIndexAttribute(index);
  // It pads a storage attribute's three components to four, as WGSL does.
  const positions = gpu.wrap(backend.get(attributes.position).buffer, vec(f32, 3));
  const order = gpu.wrap(backend.get(index).buffer, u32);

  const modelView = new Matrix4();
  function enqueue(stream) {
    points.updateMatrixWorld();
    camera.updateMatrixWorld();
    const { elements } = modelView.multiplyMatrices(camera.matrixWorldInverse, points.matrixWorld);
    // The camera looks down its negative z axis, so the farthest point has the lowest z.
    const towardsCamera = vec(f32, 3)([elements[2], elements[6], elements[10]]);
    gpu.scope(() => {
      argsort(mapped(positions, f32, wgsl`dot(x, ${towardsCamera})`), { out: order, stream });
    });
  }
  await gpu.prepare(enqueue);

  // An encoder of our own is submitted at once, so the render that follows needs no await to come after it.
  return function sortByDepth() {
    const encoder = gpu.device.createCommandEncoder();
    const stream = gpu.record(encoder);
    enqueue(stream);
    gpu.device.queue.submit([encoder.finish()]);
    stream.submitted();
  };
}
