import { f32, vec, wgsl } from '@gridlaunch/launch-core';
import { arrayFromThree } from '@gridlaunch/launch-core/three';
import { argsort, mapped } from '@gridlaunch/primitives';
import { Matrix4 } from 'three/webgpu';

/**
 * Gives a function that puts the index of `points` in order, farthest from the camera first. Call it before each render.
 * `gpu` comes from `contextFromThree`, and the points must not have been rendered yet.
 */
export async function depthSorter(gpu, points, camera) {
  const positions = arrayFromThree(gpu, points.geometry.getAttribute('position'));
  const order = arrayFromThree(gpu, points.geometry.index);

  const modelView = new Matrix4();
  function enqueue() {
    points.updateMatrixWorld();
    camera.updateMatrixWorld();
    const { elements } = modelView.multiplyMatrices(camera.matrixWorldInverse, points.matrixWorld);
    // The camera looks down its negative z axis, so the farthest point has the lowest z.
    const towardsCamera = vec(f32, 3)([elements[2], elements[6], elements[10]]);
    gpu.scope(() => {
      argsort(mapped(positions, f32, wgsl`dot(x, ${towardsCamera})`), { out: order });
    });
  }
  await gpu.prepare(enqueue);

  // An encoder of our own is submitted at once, so the render that follows needs no await to come after it.
  return function sortByDepth() {
    const encoder = gpu.device.createCommandEncoder();
    const stream = gpu.record(encoder, enqueue);
    gpu.device.queue.submit([encoder.finish()]);
    stream.submitted();
  };
}
