// Draws each splat as one instance of a square, stretched over the ellipse that its Gaussian projects to.
import {
  cameraProjectionMatrix,
  Fn,
  instancedArray,
  instanceIndex,
  modelViewMatrix,
  positionGeometry,
  screenSize,
  uvec4,
  varying,
  vec2,
  vec3,
  vec4,
} from 'three/tsl';
import { DoubleSide, IndirectStorageBufferAttribute, Mesh, NodeMaterial, PlaneGeometry } from 'three/webgpu';
import { REACH } from './splats.js';

/** This variance, in square pixels, keeps the smallest splats from falling between pixels. Scenes are trained with it. */
const BLUR = 0.3;

function materialFor({ order, spheres, diagonals, others, colors }) {
  const [splat, corner] = [order.element(instanceIndex), positionGeometry.xy];
  const material = new NodeMaterial();
  Object.assign(material, { transparent: true, depthWrite: false, side: DoubleSide, forceSinglePass: true });

  material.vertexNode = Fn(() => {
    const view = modelViewMatrix.mul(vec4(spheres.element(splat).xyz, 1));
    const [d, o] = [diagonals.element(splat), others.element(splat)];
    const covariance = (a, b) =>
      a.dot(vec3(vec3(d.x, o.x, o.y).dot(b), vec3(o.x, d.y, o.z).dot(b), vec3(o.y, o.z, d.z).dot(b)));

    // These say how far the splat moves on the screen for a step in the model. Far outside the screen that is limited.
    const zoom = vec2(cameraProjectionMatrix.element(0).x, cameraProjectionMatrix.element(1).y);
    const slope = view.xy.div(view.z.negate()).mul(zoom).clamp(-1.3, 1.3).div(zoom);
    const pixels = zoom.mul(screenSize).div(view.z.mul(-2));
    const across = vec4(1, 0, slope.x, 0).mul(pixels.x).mul(modelViewMatrix).xyz;
    const up = vec4(0, 1, slope.y, 0).mul(pixels.y).mul(modelViewMatrix).xyz;

    // The Cholesky factor of the covariance on the screen takes a unit circle to the ellipse.
    const width = covariance(across, across).add(BLUR).sqrt();
    const shear = covariance(across, up).div(width);
    const height = covariance(up, up).add(BLUR).sub(shear.mul(shear)).max(0).sqrt();
    const offset = vec2(width.mul(corner.x), vec2(shear, height).dot(corner));
    const clip = cameraProjectionMatrix.mul(view);
    return vec4(clip.xy.add(offset.mul(clip.w).mul(2).div(screenSize)), clip.zw);
  })();

  const bytes = uvec4(colors.element(splat))
    .shiftRight(uvec4(0, 8, 16, 24))
    .bitAnd(uvec4(255));
  const [color, place] = [varying(vec4(bytes).div(255)), varying(corner)];
  material.fragmentNode = vec4(color.rgb, color.a.mul(place.dot(place).mul(-0.5).exp()));
  return material;
}

/** A mesh whose `storage.order` lists the splats to draw, and whose indirect draw says how many those are. */
export function splatMesh({ count, spheres, diagonals, others, colors }) {
  const storage = {
    order: instancedArray(count, 'uint'),
    spheres: instancedArray(spheres, 'vec4'),
    diagonals: instancedArray(diagonals, 'vec4'),
    others: instancedArray(others, 'vec4'),
    colors: instancedArray(colors, 'uint'),
  };
  const geometry = new PlaneGeometry(2 * REACH, 2 * REACH);
  geometry.setIndirect(new IndirectStorageBufferAttribute(Uint32Array.of(geometry.index.count, 0, 0, 0, 0), 5));
  const mesh = new Mesh(geometry, materialFor(storage));
  function dispose() {
    for (const each of [
      geometry,
      geometry.indirect,
      mesh.material,
      ...Object.values(storage).map(({ value }) => value),
    ])
      each.dispose();
  }
  return Object.assign(mesh, { storage, dispose, frustumCulled: false });
}
