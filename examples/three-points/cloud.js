import { BufferAttribute, BufferGeometry, Color, Points, PointsNodeMaterial } from 'three/webgpu';

/** A knot of translucent points. It looks solid only if they are drawn from back to front. */
export function makeCloud(count) {
  const [positions, colors] = [new Float32Array(3 * count), new Float32Array(3 * count)];
  const color = new Color();
  for (let index = 0; index < count; index++) {
    const turn = (2 * Math.PI * index) / count;
    // A spiral over a ball around the knot's centre line.
    const [around, up] = [index * 2.399963, 2 * ((index * 0.754878) % 1) - 1];
    const [ring, across] = [2 + Math.cos(3 * turn), 0.45 * Math.sqrt(1 - up * up)];
    const x = ring * Math.cos(2 * turn) + across * Math.cos(around);
    const y = ring * Math.sin(2 * turn) + 0.45 * up;
    positions.set([x, y, Math.sin(3 * turn) + across * Math.sin(around)], 3 * index);
    color.setHSL(index / count, 0.9, 0.3 + 0.25 * up).toArray(colors, 3 * index);
  }
  const geometry = new BufferGeometry();
  geometry.setAttribute('position', new BufferAttribute(positions, 3));
  geometry.setAttribute('color', new BufferAttribute(colors, 3));
  // The index is the order of drawing.
  const order = Uint32Array.from({ length: count }, (_, index) => index);
  geometry.setIndex(new BufferAttribute(order, 1));
  const material = new PointsNodeMaterial({ vertexColors: true, transparent: true, opacity: 0.6, depthWrite: false });
  return new Points(geometry, material);
}
