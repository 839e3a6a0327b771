import { arrayFromThree } from '@gridlaunch/launch-core/three';
import { Frustum, Matrix4 } from 'three/webgpu';
import { depthSorter } from './depth-sort.js';

/**
 * Gives `{ update, dispose }`. Call `update` before each render: it lists the visible splats of `mesh` from back to front,
 * and sets how many are drawn.
 */
export async function splatSorter(gpu, mesh, camera) {
  const arrays = gpu.scope(() => {
    // The second word of an indirect draw is its number of instances. Here it is also the count of the list.
    const count = arrayFromThree(gpu, mesh.geometry.indirect).scalarAt(1);
    return [arrayFromThree(gpu, mesh.storage.spheres), arrayFromThree(gpu, mesh.storage.order).take(count)];
  });
  const sorter = await depthSorter(gpu, ...arrays);
  const [frustum, toClip] = [new Frustum(), new Matrix4()];

  return {
    update() {
      mesh.updateMatrixWorld();
      camera.updateMatrixWorld();
      toClip.copy(camera.projectionMatrix).multiply(camera.matrixWorldInverse).multiply(mesh.matrixWorld);
      frustum.setFromProjectionMatrix(toClip, camera.coordinateSystem);
      const planes = frustum.planes.map(({ normal, constant }) => [...normal, constant]);

      // An encoder of our own is submitted at once, so the render that follows needs no await to come after it.
      const encoder = gpu.device.createCommandEncoder();
      const frame = gpu.record(encoder, () => sorter.enqueue({ sides: planes.slice(0, 4), near: planes[5] }));
      gpu.device.queue.submit([encoder.finish()]);
      frame.submitted();
    },
    dispose() {
      for (const each of [sorter, ...arrays]) each.dispose();
    },
  };
}
