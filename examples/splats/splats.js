import { Matrix4, Quaternion, Vector3 } from 'three/webgpu';

/** A splat is drawn out to this many standard deviations. */
export const REACH = 3;

/**
 * Lays out splats as the device reads them. `splatAt(index)` gives `position`, `scale` (the standard deviations along its
 * axes), `rotation` (a quaternion w, x, y, z) and `color` (red, green, blue and opacity, from 0 to 1).
 */
export function packSplats(count, splatAt) {
  const spheres = new Float32Array(4 * count);
  const [diagonals, others] = [new Float32Array(4 * count), new Float32Array(4 * count)];
  const colors = new Uint8ClampedArray(4 * count);
  const [axes, transposed, turn, size, origin] = [
    new Matrix4(),
    new Matrix4(),
    new Quaternion(),
    new Vector3(),
    new Vector3(),
  ];
  for (let index = 0; index < count; index++) {
    const { position, scale, rotation, color } = splatAt(index);
    turn.set(rotation[1], rotation[2], rotation[3], rotation[0]).normalize();
    axes.compose(origin, turn, size.fromArray(scale));
    const covariance = axes.multiply(transposed.copy(axes).transpose()).elements;
    const at = 4 * index;
    spheres.set([...position, REACH * Math.max(...scale.map(Math.abs))], at);
    diagonals.set([covariance[0], covariance[5], covariance[10]], at);
    others.set([covariance[1], covariance[2], covariance[6]], at);
    colors.set(
      color.map((channel) => 255 * channel),
      at,
    );
    const numbers =
      spheres[at] + spheres[at + 1] + spheres[at + 2] + diagonals[at] + diagonals[at + 1] + diagonals[at + 2];
    if (!Number.isFinite(numbers) || color.some(Number.isNaN))
      throw new Error(`splat ${index} has a number that is not finite.`);
  }
  return { count, spheres, diagonals, others, colors: new Uint32Array(colors.buffer) };
}
