import { Color, Quaternion, Vector3 } from 'three/webgpu';
import { packSplats } from './splats.js';

const UP = new Vector3(0, 0, 1);

function centreLine(turn) {
  const ring = 2 + Math.cos(3 * turn);
  return new Vector3(ring * Math.cos(2 * turn), ring * Math.sin(2 * turn), Math.sin(3 * turn));
}

/** A knotted tube, whose skin is flat splats. It looks solid only if they are drawn from back to front. */
export function generateSplats(count) {
  const width = 6 / Math.sqrt(count);
  const [color, rotation] = [new Color(), new Quaternion()];
  return packSplats(count, (index) => {
    const [turn, around] = [(2 * Math.PI * index) / count, index * 2.399963];
    const centre = centreLine(turn);
    const along = centreLine(turn + 0.001)
      .sub(centre)
      .normalize();
    const normal = along.clone().cross(UP).normalize().applyAxisAngle(along, around);
    const { x, y, z, w } = rotation.setFromUnitVectors(UP, normal);
    const stripe = Math.sin(40 * turn + 2 * around) > 0 ? 0.12 : 0;
    color.setHSL(index / count, 0.85, 0.36 + 0.2 * normal.y + stripe);
    return {
      position: centre.addScaledVector(normal, 0.45).toArray(),
      scale: [width, width, width / 10],
      rotation: [w, x, y, z],
      color: [...color, 0.8],
    };
  });
}
