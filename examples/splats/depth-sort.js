// The work of a frame, which knows nothing of the renderer.
import { deviceFn, f32, mat, struct, vec, wgsl } from '@gridlaunch/launch-core';
import { counting, mapped, selectIf, sortPairs, zipped } from '@gridlaunch/primitives';

const Vec4 = vec(f32, 4);
/** Planes of the view, each a normal that points inwards and a constant. */
const Planes = struct({ sides: mat(f32, 4, 4), near: Vec4 });

/** How far a sphere's centre is beyond the near plane, or 0 if the sphere lies wholly outside one of the four sides. */
const depthIfVisible = deviceFn({
  name: 'depthIfVisible',
  params: { sphere: Vec4, planes: Planes },
  returns: f32,
  code: /* wgsl */ `
    let centre = vec4(sphere.xyz, 1);
    return select(0, dot(centre, planes.near), all(centre * planes.sides >= vec4(-sphere.w)));`,
});

/**
 * Gives `{ enqueue, dispose }`. `enqueue({ sides, near })` lists the visible `spheres` from back to front in `order`, which
 * is a counted array. Neither the list nor its length ever reaches the host.
 */
export async function depthSorter(gpu, spheres, order) {
  const planes = gpu.scalar(Planes);
  const depths = gpu.alloc(f32, spheres.length);
  const visible = { depth: depths.take(order.count), index: order };
  function cullAndSort() {
    const depth = mapped(spheres, f32, wgsl`${depthIfVisible}(x, ${planes})`);
    // Zipped, each depth is worked out once. As a column, it would be worked out again to be gathered.
    selectIf(zipped({ depth, index: counting(gpu, spheres.length) }), 'x.depth > 0', { out: zipped(visible) });
    sortPairs(visible.depth, order, { descending: true, out: { keys: visible.depth, values: order } });
  }
  await gpu.prepare(cullAndSort);
  // A replay checks no arguments and makes nothing. What changes from frame to frame is in the scalar.
  const frame = gpu.capture(cullAndSort);

  return {
    enqueue(view) {
      planes.write(view);
      frame.launch();
    },
    dispose() {
      for (const each of [frame, planes, depths, visible.depth]) each.dispose();
    },
  };
}
