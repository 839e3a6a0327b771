import { createContext, u32 } from '@gridlaunch/launch-core';
import { afterAll, expect, test, vi } from 'vitest';
import { globals } from 'webgpu';
import {
  DAMPING,
  GRAVITY,
  HEIGHT,
  HOLE_SPACING,
  HOLES,
  SPEED,
  STIFFNESS,
  WIDTH,
} from '../examples/particles/kernels.js';
import { createRenderer } from '../examples/particles/renderer.js';
import { createSimulation } from '../examples/particles/simulation.js';
import { openPage } from './browser.ts';
import { CHROMIUM } from './matrix.ts';

const CAPACITY = 500;
/** It aims at a corner from close by, and would fill the list long before its first particles die. */
const NOZZLE = { position: [12, 9], angle: -0.7, perStep: 4, life: 200 };
const SCALE = 4;

// The example is written for a browser, which has WebGPU's constants as globals.
Object.assign(globalThis, globals);
const errors = [];
const gpu = await createContext({ onError: (error) => errors.push(error) });
const { device } = gpu;
afterAll(() => gpu.dispose());
const simulation = await createSimulation(gpu, { capacity: CAPACITY, stepsPerFrame: 1 });
const size = [SCALE * WIDTH, SCALE * HEIGHT];
const texture = device.createTexture({
  size,
  format: 'rgba8unorm',
  usage: GPUTextureUsage.COPY_SRC | GPUTextureUsage.RENDER_ATTACHMENT,
});
const draw = createRenderer(device, texture.format, simulation);

let frames = 0;
function runFrame(finish = () => {}) {
  const encoder = device.createCommandEncoder();
  const stream = gpu.record(encoder, () => void simulation.update(NOZZLE));
  finish(encoder);
  device.queue.submit([encoder.finish()]);
  stream.submitted();
  frames++;
}

async function readParticles() {
  const count = simulation.drawArguments.scalarAt(1);
  const reads = Object.values(simulation.columns).map((column) => column.take(count).read());
  const [ids, lives, positions, velocities] = await Promise.all(reads);
  return Array.from(ids, (id, at) => ({ id, life: lives[at], position: positions[at], velocity: velocities[at] }));
}

/** One step with no grid: each particle meets every other. It also counts the contacts between particles. */
function stepOnHost(particles, firstId) {
  let contacts = 0;
  const survivors = particles.filter(({ life }) => life > 1);
  const moved = survivors.map(({ id, life, position: [x, y], velocity: [vx, vy] }) => {
    let [ux, uy] = [vx, vy - GRAVITY];
    const touch = (overlap, nx, ny, [ox, oy] = [0, 0]) => {
      const strength = Math.max(overlap, 0) * (STIFFNESS - DAMPING * ((vx - ox) * nx + (vy - oy) * ny));
      [ux, uy] = [ux + strength * nx, uy + strength * ny];
    };
    touch(0.5 - y, 0, 1);
    touch(0.5 - x, 1, 0);
    touch(x + 0.5 - WIDTH, -1, 0);
    for (const other of particles) {
      const [dx, dy] = [x - other.position[0], y - other.position[1]];
      const gap = Math.hypot(dx, dy);
      if (gap === 0 || gap >= 1) continue;
      touch(1 - gap, dx / gap, dy / gap, other.velocity);
      contacts++;
    }
    return { id, life: life - 1, position: [x + ux, y + uy], velocity: [ux, uy] };
  });
  const [sin, cos] = [Math.sin(NOZZLE.angle), Math.cos(NOZZLE.angle)];
  const born = Array.from({ length: Math.min(NOZZLE.perStep, CAPACITY - moved.length) }, (_, at) => {
    const along = (((firstId + at) % HOLES) - (HOLES - 1) / 2) * HOLE_SPACING;
    const position = [NOZZLE.position[0] - along * cos, NOZZLE.position[1] - along * sin];
    return { id: firstId + at, life: NOZZLE.life, position, velocity: [SPEED * sin, -SPEED * cos] };
  });
  return { expected: [...moved, ...born], contacts, deaths: particles.length - moved.length };
}

const byId = (particles) => particles.toSorted((a, b) => a.id - b.id);
const within = (coordinate, end) => Math.max(0, Math.min(Math.floor(coordinate), end - 1));

test('each step gives what the host gets by testing every pair, as the list fills and particles die', async () => {
  const seen = { contacts: 0, deaths: 0, fullSteps: 0 };
  let particles = [];
  while (frames < 230) {
    const { expected, contacts, deaths } = stepOnHost(particles, frames * NOZZLE.perStep);
    runFrame();
    particles = await readParticles();
    const [found, wanted] = [particles, expected].map(byId);
    const identities = (list) => list.map(({ id, life }) => `${id}:${life}`).join();
    expect(identities(found)).toBe(identities(wanted));
    const [a, b] = [found, wanted].map((list) => list.flatMap(({ position, velocity }) => [...position, ...velocity]));
    // The device computes in f32.
    expect(a.findIndex((number, at) => !(Math.abs(number - b[at]) < 1e-4))).toBe(-1);
    const cells = particles.map(({ position: [x, y] }) => within(y, HEIGHT) * WIDTH + within(x, WIDTH));
    expect(cells.findIndex((cell, at) => cell < cells[at - 1])).toBe(-1);
    seen.contacts += contacts;
    seen.deaths += deaths;
    seen.fullSteps += particles.length === CAPACITY;
  }
  expect(seen.contacts).toBeGreaterThan(10_000);
  expect(Math.min(seen.deaths, seen.fullSteps)).toBeGreaterThan(50);
  expect(errors).toEqual([]);
});

test('the picture has each particle where it is, and nothing else', async () => {
  const buffer = device.createBuffer({
    size: 4 * size[0] * size[1],
    usage: GPUBufferUsage.COPY_SRC | GPUBufferUsage.COPY_DST,
  });
  runFrame((encoder) => {
    draw(encoder, texture.createView());
    encoder.copyTextureToBuffer({ texture }, { buffer, bytesPerRow: 4 * size[0] }, size);
  });
  const [particles, pixels] = await Promise.all([readParticles(), gpu.wrap(buffer, u32).read()]);
  const pixelAt = (x, y) => Math.floor(SCALE * (HEIGHT - y)) * size[0] + Math.floor(SCALE * x);
  const background = pixels[size[0] - 1];
  const inView = particles.filter(({ life, position: [x, y] }) => life >= 60 && x > 0 && y > 0);
  expect(inView.length).toBeGreaterThan(100);
  expect(inView.filter(({ position }) => pixels[pixelAt(...position)] === background)).toEqual([]);
  const isNearOne = (pixel) => {
    const [x, y] = [((pixel % size[0]) + 0.5) / SCALE, HEIGHT - (Math.floor(pixel / size[0]) + 0.5) / SCALE];
    return particles.some(({ position }) => Math.hypot(x - position[0], y - position[1]) < 0.6);
  };
  expect(pixels.findIndex((color, pixel) => color !== background && !isNearOne(pixel))).toBe(-1);
});

test('a steady frame makes no buffer, pipeline or bind group', async () => {
  const makers = ['createBuffer', 'createComputePipeline', 'createComputePipelineAsync', 'createBindGroup'];
  const spies = makers.map((name) => vi.spyOn(device, name));
  for (let frame = 0; frame < 6; frame++) {
    if (frame === 3) for (const spy of spies) spy.mockClear();
    runFrame();
    await gpu.synchronize();
  }
  expect(makers.filter((_, at) => spies[at].mock.calls.length > 0)).toEqual([]);
});

test.runIf(CHROMIUM)('the page runs, and shows its frame time', async () => {
  const { page, errors: logged } = await openPage('examples/particles/');
  await page
    .getByText(/ms a frame/)
    .or(page.getByRole('alert').filter({ hasText: /./ }))
    .waitFor();
  expect([await page.getByRole('alert').textContent(), logged]).toEqual(['', []]);
});
