import { join } from 'node:path';
import { PerspectiveCamera, RenderTarget, Scene, Vector3 } from 'three/webgpu';
import { build } from 'vite';
import { expect, test, vi } from 'vitest';
import { makeCloud } from '../examples/three-points/cloud.js';
import { depthSorter } from '../examples/three-points/depth-sort.js';
import { ROOT } from './node.ts';
import { rendererUnderNode } from './three-renderer.ts';

const [COUNT, SIDE] = [1_000_000, 1024];
/** Depths are `f32` on the device. */
const ROUNDING = 1e-5;
/** A rasteriser may round a position to this much of a pixel, as SwiftShader does. */
const SUBPIXEL = 1 / 16;

const { renderer, gpu } = await rendererUnderNode(SIDE);
const { device } = gpu;

const points = makeCloud(COUNT);
const [positions, colors] = ['position', 'color'].map((name) => points.geometry.getAttribute(name).array);
const scene = new Scene().add(points);
const camera = new PerspectiveCamera(45);
const target = new RenderTarget(SIDE, SIDE);
renderer.setRenderTarget(target);
const sortByDepth = await depthSorter(gpu, points, camera);

function moveTo(frame) {
  camera.position.set(11 * Math.sin(2 * frame), 3 - frame, 11 * Math.cos(2 * frame));
  camera.lookAt(0, 0, 0);
  points.rotation.x = 0.3 * frame;
}

function drawFrame(frame) {
  moveTo(frame);
  sortByDepth();
  renderer.render(scene, camera);
}

/** Where each point is, worked out on the CPU: its distance in front of the camera, and its place in pixels. */
function project() {
  const [depths, xs, ys] = [0, 1, 2].map(() => new Float64Array(COUNT));
  const point = new Vector3();
  for (let index = 0; index < COUNT; index++) {
    point
      .fromArray(positions, 3 * index)
      .applyMatrix4(points.matrixWorld)
      .applyMatrix4(camera.matrixWorldInverse);
    depths[index] = -point.z;
    point.applyMatrix4(camera.projectionMatrix);
    [xs[index], ys[index]] = [((1 + point.x) * SIDE) / 2, ((1 - point.y) * SIDE) / 2];
  }
  return { depths, xs, ys };
}

/** Blends from back to front. A pixel is `unsure` if the rasteriser's rounding may add or drop one of its points. */
function paint({ depths, xs, ys }) {
  const [picture, unsure] = [new Float64Array(3 * SIDE * SIDE), new Uint8Array(SIDE * SIDE)];
  const lastDepths = new Float64Array(SIDE * SIDE).fill(Number.POSITIVE_INFINITY);
  const pixelAt = (x, y) => Math.floor(y) * SIDE + Math.floor(x);
  const { opacity } = points.material;
  for (const index of Uint32Array.from(depths.keys()).sort((a, b) => depths[b] - depths[a])) {
    const [x, y] = [xs[index], ys[index]];
    const pixel = pixelAt(x, y);
    if (pixelAt(x - SUBPIXEL, y - SUBPIXEL) !== pixelAt(x + SUBPIXEL, y + SUBPIXEL)) {
      for (const dx of [-SUBPIXEL, SUBPIXEL])
        for (const dy of [-SUBPIXEL, SUBPIXEL]) unsure[pixelAt(x + dx, y + dy)] = 1;
    }
    if (lastDepths[pixel] - depths[index] < ROUNDING) unsure[pixel] = 1;
    lastDepths[pixel] = depths[index];
    for (let channel = 0; channel < 3; channel++) {
      picture[3 * pixel + channel] += opacity * (colors[3 * index + channel] - picture[3 * pixel + channel]);
    }
  }
  return { picture, sure: [...unsure.keys()].filter((pixel) => !unsure[pixel] && Number.isFinite(lastDepths[pixel])) };
}

/** How many of the pixels that have points differ from the CPU's by more than the rounding of 8-bit blending. */
async function comparePicture(projection) {
  const { picture, sure } = paint(projection);
  const drawn = await renderer.readRenderTargetPixelsAsync(target, 0, 0, SIDE, SIDE);
  const differs = (pixel) =>
    [0, 1, 2].some((at) => Math.abs(drawn[4 * pixel + at] - 255 * picture[3 * pixel + at]) > 3);
  return { compared: sure.length, wrong: sure.filter(differs).length };
}

test.each([0, 1, 2])("in frame %i, three's index runs from back to front, and the picture shows it", async (frame) => {
  drawFrame(frame);
  const projection = project();
  const { depths } = projection;
  const order = new Uint32Array(await renderer.getArrayBufferAsync(points.geometry.index));
  expect(order.length).toBe(COUNT);
  expect(order.toSorted().findIndex((index, at) => index !== at)).toBe(-1);
  expect(order.findIndex((index, at) => at > 0 && depths[index] > depths[order[at - 1]] + ROUNDING)).toBe(-1);
  const { compared, wrong } = await comparePicture(projection);
  expect(compared).toBeGreaterThan(20_000);
  expect(wrong).toBe(0);
});

test('without the sort, the picture is wrong', async () => {
  moveTo(3);
  renderer.render(scene, camera);
  const { compared, wrong } = await comparePicture(project());
  expect(wrong).toBeGreaterThan(compared / 10);
});

test('frames create no buffer or shader, and read back only the word that says that they ran', async () => {
  drawFrame(0);
  await gpu.synchronize();
  const creations = ['createBuffer', 'createShaderModule'].map((name) => vi.spyOn(device, name));
  const mapping = vi.spyOn(GPUBuffer.prototype, 'mapAsync');
  const seen = () => ({
    created: creations.flatMap(({ mock }) => mock.calls).length,
    mappedBytes: mapping.mock.calls.map(([, , size], at) => size ?? mapping.mock.contexts[at].size),
  });
  for (let frame = 1; frame <= 3; frame++) {
    drawFrame(frame);
    await gpu.synchronize();
  }
  expect(seen()).toEqual({ created: 0, mappedBytes: [4, 4, 4] });
  // A real read-back would have been seen.
  await renderer.getArrayBufferAsync(points.geometry.index);
  expect(seen()).toEqual({ created: 1, mappedBytes: [4, 4, 4, 4 * COUNT] });
});

test('the page builds, with the sort in it', async () => {
  const root = join(ROOT, 'examples/three-points');
  const { output } = await build({
    root,
    configFile: false,
    logLevel: 'error',
    build: { write: false, minify: false },
  });
  expect(output.find(({ isEntry }) => isEntry).code).toContain('function sortByDepth');
});
