import { deviceFn, f32, mat, u32, vec, wgsl } from '@gridlaunch/launch-core';
import { arrayFromThree } from '@gridlaunch/launch-core/three';
import { counting, mapped, selectIf, sortPairs } from '@gridlaunch/primitives';
import { Frustum, Matrix4 } from 'three/webgpu';

const [Vec4, Mat4] = [vec(f32, 4), mat(f32, 4, 4)];

/** How far a sphere's centre is beyond the near plane, or 0 if the sphere lies wholly outside one of the four sides. */
const depthIfVisible = deviceFn({
  name: 'depthIfVisible',
  params: { sphere: Vec4, sides: Mat4, near: Vec4 },
  returns: f32,
  code: /* wgsl */ `
    let centre = vec4(sphere.xyz, 1);
    return select(0, dot(centre, near), all(centre * sides >= vec4(-sphere.w)));`,
});

/**
 * Gives `{ update, dispose }`. Call `update` before each render: it lists the visible splats of `mesh` from back to front,
 * and sets how many are drawn. Neither the list nor its length ever reaches the host.
 */
export async function splatSorter(gpu, mesh, camera) {
  const arrays = gpu.scope(() => {
    const spheres = arrayFromThree(gpu, mesh.storage.spheres);
    // The second word of an indirect draw is its number of instances. Here it is also the count of both lists.
    const count = arrayFromThree(gpu, mesh.geometry.indirect).scalarAt(1);
    const depths = gpu.alloc(f32, spheres.length).take(count);
    const indices = gpu.alloc(u32, spheres.length).take(count);
    return { spheres, depths, indices, order: arrayFromThree(gpu, mesh.storage.order).take(count) };
  });
  const { spheres, depths, indices, order } = arrays;
  const [frustum, toClip] = [new Frustum(), new Matrix4()];

  function enqueue() {
    mesh.updateMatrixWorld();
    camera.updateMatrixWorld();
    toClip.copy(camera.projectionMatrix).multiply(camera.matrixWorldInverse).multiply(mesh.matrixWorld);
    frustum.setFromProjectionMatrix(toClip, camera.coordinateSystem);
    const planes = frustum.planes.map(({ normal, constant }) => [...normal, constant]);
    gpu.scope(() => {
      const depth = mapped(spheres, f32, wgsl`${depthIfVisible}(x, ${Mat4(planes.slice(0, 4))}, ${Vec4(planes[5])})`);
      const index = counting(gpu, spheres.length);
      selectIf({ depth, index }, 'x.depth > 0', { out: { depth: depths, index: indices } });
      sortPairs(depths, indices, { descending: true, out: { keys: depths, values: order } });
    });
  }
  await gpu.prepare(enqueue);

  return {
    // An encoder of our own is submitted at once, so the render that follows needs no await to come after it.
    update() {
      const encoder = gpu.device.createCommandEncoder();
      const frame = gpu.record(encoder, enqueue);
      gpu.device.queue.submit([encoder.finish()]);
      frame.submitted();
    },
    dispose() {
      for (const array of Object.values(arrays)) array.dispose();
    },
  };
}
