import {
  DataUtils,
  HalfFloatType,
  LinearSRGBColorSpace,
  PerspectiveCamera,
  Quaternion,
  RenderTarget,
  Scene,
  Vector3,
} from 'three/webgpu';
import { expect, test, vi } from 'vitest';
import { splatSorter } from '../examples/splats/cull-and-sort.js';
import { readSplats } from '../examples/splats/files.js';
import { splatMesh } from '../examples/splats/mesh.js';
import { packSplats } from '../examples/splats/splats.js';
import { randomWords } from '../packages/testing/src/inputs.ts';
import { openPage } from './browser.ts';
import { CHROMIUM } from './matrix.ts';
import { rendererUnderNode } from './three-renderer.ts';

const [COUNT, WIDTH, HEIGHT] = [6000, 64, 48];
const { renderer, gpu } = await rendererUnderNode(WIDTH);

/** Splats in a cube that the camera stands in. Their colours and rotations are whole bytes, as in a .splat file. */
const SPLATS = Array.from({ length: COUNT }, (_, index) => {
  const words = Array.from(randomWords(14, 7919 * index));
  return {
    position: words.slice(0, 3).map((word) => Math.fround(20 * (word / 2 ** 32) - 10)),
    scale: words.slice(3, 6).map((word) => Math.fround(0.02 + 0.3 * (word / 2 ** 32) ** 2)),
    color: words.slice(6, 10).map((word) => (1 + (word % 254)) / 255),
    rotation: words.slice(10).map((word) => (word % 256) - 128),
  };
});
const packed = packSplats(COUNT, (index) => SPLATS[index]);
const mesh = splatMesh(packed);
const scene = new Scene().add(mesh);
const camera = new PerspectiveCamera(50, WIDTH / HEIGHT, 0.5, 100);
const target = new RenderTarget(WIDTH, HEIGHT, { type: HalfFloatType });
renderer.outputColorSpace = LinearSRGBColorSpace;
renderer.setRenderTarget(target);
const sorter = await splatSorter(gpu, mesh, camera);

function drawFrame(position, lookAt) {
  camera.position.fromArray(position);
  camera.lookAt(...lookAt);
  mesh.rotation.x += 0.4;
  sorter.update();
  renderer.render(scene, camera);
}

const inView = (point) => new Vector3(...point).applyMatrix4(mesh.matrixWorld).applyMatrix4(camera.matrixWorldInverse);
const HALF_HEIGHT = Math.tan((camera.fov * Math.PI) / 360);
const HALF_WIDTH = HALF_HEIGHT * camera.aspect;

/** How far the splat is from being culled. It is negative if it is. */
function marginOf({ position, scale }) {
  const { x, y, z } = inView(position);
  const inside = (offset, half) => (-z * half - Math.abs(offset)) / Math.hypot(1, half) + 3 * Math.max(...scale);
  return Math.min(-z - camera.near, inside(x, HALF_WIDTH), inside(y, HALF_HEIGHT));
}

/** Blends the splats in order. A splat's covariance on the screen is summed from how far each of its axes reaches there. */
function paint(order) {
  const picture = new Float64Array(3 * WIDTH * HEIGHT);
  const focal = HEIGHT / 2 / HALF_HEIGHT;
  for (const { position, scale, rotation, color } of order.map((index) => SPLATS[index])) {
    const centre = inView(position);
    const turn = new Quaternion(...rotation.slice(1), rotation[0]).normalize();
    const slope = (offset, half) => Math.max(-1.3 * half, Math.min(offset / -centre.z, 1.3 * half));
    let [xx, xy, yy] = [0.3, 0, 0.3];
    for (const [axis, size] of scale.entries()) {
      const tip = new Vector3()
        .setComponent(axis, size)
        .applyQuaternion(turn)
        .add(new Vector3(...position));
      const step = inView(tip)
        .sub(centre)
        .multiplyScalar(focal / -centre.z);
      const [dx, dy] = [step.x + slope(centre.x, HALF_WIDTH) * step.z, step.y + slope(centre.y, HALF_HEIGHT) * step.z];
      [xx, xy, yy] = [xx + dx * dx, xy + dx * dy, yy + dy * dy];
    }
    for (let pixel = 0; pixel < WIDTH * HEIGHT; pixel++) {
      const dx = (pixel % WIDTH) + 0.5 - WIDTH / 2 + (focal * centre.x) / centre.z;
      const dy = HEIGHT / 2 - Math.floor(pixel / WIDTH) - 0.5 + (focal * centre.y) / centre.z;
      const alpha =
        color[3] * Math.exp((-0.5 * (yy * dx * dx - 2 * xy * dx * dy + xx * dy * dy)) / (xx * yy - xy * xy));
      for (const channel of [0, 1, 2])
        picture[3 * pixel + channel] += alpha * (color[channel] - picture[3 * pixel + channel]);
    }
  }
  return picture;
}

test.each([
  ['from inside', [1, 2, 3], [5, 0, -9], [100, 1500]],
  ['from afar', [0, 5, 50], [0, 0, 0], [COUNT, COUNT]],
  ['looking away', [0, 0, 30], [0, 0, 99], [0, 0]],
])('%s, exactly the visible splats are drawn, from back to front', async (_, position, lookAt, [least, most]) => {
  drawFrame(position, lookAt);
  const [, count] = new Uint32Array(await renderer.getArrayBufferAsync(mesh.geometry.indirect));
  const order = [...new Uint32Array(await renderer.getArrayBufferAsync(mesh.storage.order.value), 0, count)];
  const drawn = new Set(order);
  expect([drawn.size, count >= least, count <= most]).toEqual([count, true, true]);
  // The device computes in f32.
  expect(SPLATS.filter((splat, index) => marginOf(splat) * (drawn.has(index) ? 1 : -1) < -1e-4)).toEqual([]);
  const depths = order.map((index) => -inView(SPLATS[index].position).z);
  expect(depths.findIndex((depth, at) => depth > depths[at - 1] + 1e-4)).toBe(-1);

  const pixels = await renderer.readRenderTargetPixelsAsync(target, 0, 0, WIDTH, HEIGHT);
  const errors = paint(order).map((value, at) =>
    Math.abs(value - DataUtils.fromHalfFloat(pixels[at + Math.floor(at / 3)])),
  );
  // A splat ends at three deviations, where 1% of it is left.
  expect(Math.max(...errors)).toBeLessThan(0.04);
});

test('a steady frame makes no buffer, pipeline or bind group', async () => {
  const makers = [
    'createBuffer',
    'createShaderModule',
    'createComputePipeline',
    'createComputePipelineAsync',
    'createBindGroup',
  ];
  const spies = makers.map((name) => vi.spyOn(gpu.device, name));
  for (let frame = 0; frame < 6; frame++) {
    if (frame === 3) for (const spy of spies) spy.mockClear();
    drawFrame([frame, 2, 3], [5, 0, -9]);
    await gpu.synchronize();
  }
  expect(makers.filter((_, at) => spies[at].mock.calls.length > 0)).toEqual([]);
});

const SOME = SPLATS.slice(0, 50);

function splatBytes() {
  const rows = SOME.map(({ position, scale, color, rotation }) => [
    Buffer.from(Float32Array.of(...position, ...scale).buffer),
    Buffer.of(...color.map((channel) => Math.round(255 * channel)), ...rotation.map((part) => part + 128)),
  ]);
  return Buffer.concat(rows.flat());
}

function plyBytes(edit = (header) => header) {
  const names = 'x y z nx f_dc_0 f_dc_1 f_dc_2 opacity scale_0 scale_1 scale_2 rot_0 rot_1 rot_2 rot_3'.split(' ');
  const lines = [
    'ply',
    'format binary_little_endian 1.0',
    'comment café',
    `element vertex ${SOME.length}`,
    'property uchar label',
  ];
  const header = [...lines, ...names.map((name) => `property float ${name}`), 'end_header\n'].join('\n');
  const rows = SOME.map(({ position, scale, color: [red, green, blue, alpha], rotation }) => {
    const harmonics = [red, green, blue].map((channel) => (channel - 0.5) / 0.28209479);
    const floats = Float32Array.of(
      ...position,
      0,
      ...harmonics,
      Math.log(alpha / (1 - alpha)),
      ...scale.map(Math.log),
      ...rotation,
    );
    return [Buffer.of(7), Buffer.from(floats.buffer)];
  });
  return Buffer.concat([Buffer.from(edit(header)), ...rows.flat()]);
}

test.each([
  ['a.splat', splatBytes()],
  ['a.PLY', plyBytes()],
  ['crlf.ply', plyBytes((header) => header.replaceAll('\n', '\r\n'))],
  ['mixed.ply', plyBytes((header) => header.replace('\n', '\r\n'))],
  ['cr.ply', plyBytes((header) => header.replaceAll('\n', '\r'))],
  ['trailing-spaces.ply', plyBytes((header) => header.replaceAll('\n', '  \n'))],
  ['blank-before-rows.ply', plyBytes((header) => `${header} \n`)],
  ['blank-after-rows.ply', Buffer.concat([plyBytes(), Buffer.from('\n')])],
])('%s gives the splats that were written to it', async (name, bytes) => {
  const { count, colors, ...floats } = await readSplats(new File([bytes], name));
  expect([count, colors]).toEqual([SOME.length, packed.colors.slice(0, SOME.length)]);
  for (const [part, numbers] of Object.entries(floats)) {
    expect(numbers.findIndex((number, at) => !(Math.abs(number - packed[part][at]) < 1e-6))).toBe(-1);
  }
});

test.each([
  ['a.png', /neither a .splat nor a .ply/, splatBytes()],
  ['a.splat', /is empty/, Buffer.of()],
  [
    'a.ply',
    /no splats/,
    plyBytes((header) => header.replace('vertex 50', 'vertex 0').replace('end_', 'element more 1\nend_')),
  ],
  ['a.ply', /3 bytes more than its header says/, plyBytes((header) => `${header}abc`)],
  ['a.splat', /1599 bytes are not whole splats/, splatBytes().subarray(1)],
  ['a.splat', /splat 1 has a number that is not finite/, splatBytes().fill(255, 32, 36)],
  ['a.ply', /no whole PLY header/, plyBytes().subarray(0, 100)],
  ['a.ply', /ends after 49 of its 50/, plyBytes().subarray(0, -1)],
  ['a.ply', /not binary/, plyBytes((header) => header.replace('binary_little_endian', 'ascii'))],
  ['a.ply', /lacks the floats opacity/, plyBytes((header) => header.replace('opacity', 'alpha'))],
  ['a.ply', /Compressed splats/, plyBytes((header) => header.replace('vertex', 'chunk'))],
  ['a.ply', /the type list/, plyBytes((header) => header.replace('uchar', 'list uchar int'))],
])('a damaged %s gets a clear message: %s', async (name, message, bytes) => {
  await expect(readSplats(new File([bytes], name))).rejects.toThrow(
    new RegExp(`^Cannot open ${name}: .*${message.source}`),
  );
});

test.runIf(CHROMIUM)(
  'the page shows its frame time, opens a dropped file, and goes on after a damaged one',
  async () => {
    const { page, errors } = await openPage('examples/splats/?splats=2000');
    const drop = (name, bytes) =>
      page.evaluate(
        ([name, bytes]) => {
          const dataTransfer = new DataTransfer();
          dataTransfer.items.add(new File([Uint8Array.from(bytes)], name));
          dispatchEvent(new DragEvent('drop', { dataTransfer }));
        },
        [name, [...bytes]],
      );
    await page.getByText(/ms a frame/).waitFor();
    await drop('cut.splat', splatBytes().subarray(1));
    await page.getByText(/Cannot open cut.splat/).waitFor();
    await drop('whole.ply', plyBytes());
    await page.getByText('whole.ply: 50 splats').waitFor();
    await page.evaluate(() => document.getElementById('times').replaceChildren());
    await page.getByText(/ms a frame/).waitFor();
    expect([await page.getByRole('alert').textContent(), errors]).toEqual(['', []]);
  },
);
