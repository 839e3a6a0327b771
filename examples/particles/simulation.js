// Particles that are born, collide and die. How many there are is known only to the device.
import { u32 } from '@gridlaunch/launch-core';
import { keyOffsets, mapped, sortPairs } from '@gridlaunch/primitives';
import { advance, cellOf, emit, HEIGHT, HOLES, Nozzle, Particle, WIDTH } from './kernels.js';

const CELLS = WIDTH * HEIGHT;

export async function createSimulation(gpu, { capacity, stepsPerFrame }) {
  const eachField = (make) =>
    Object.fromEntries(Object.entries(Particle.fields).map(([name, type]) => [name, make(name, type)]));
  // Between steps, the particles are columns in the order of their cells. The renderer reads them as vertex buffers.
  const columns = eachField((_, type) => gpu.alloc(type, capacity, { usage: GPUBufferUsage.VERTEX }));
  const cellStarts = gpu.alloc(u32, CELLS + 1);
  // Four vertices for each instance. The number of instances is the number of particles.
  const drawArguments = gpu.upload(u32, [4, 0, 0, 0], { usage: GPUBufferUsage.INDIRECT });
  const count = drawArguments.scalarAt(1);
  const live = { keys: gpu.alloc(u32, capacity).take(count), values: eachField((name) => columns[name].take(count)) };
  const next = gpu.alloc(Particle, capacity).take(gpu.scalar(u32));
  const nozzle = gpu.scalar(Nozzle);

  function runStep(step) {
    next.count.write(0);
    // For so few particles, idle threads cost less than the indirect dispatch of { items: count } would.
    gpu.launch(advance, { items: capacity }, { ...columns, count, cellStarts, next });
    gpu.launch(emit, { items: HOLES }, { nozzle, step, next });
    const fields = eachField((name, type) => mapped(next, type, `x.${name}`));
    const options = { endBit: Math.log2(CELLS), out: live };
    sortPairs(mapped(next, u32, cellOf), fields, options);
    keyOffsets(live.keys, CELLS, { out: cellStarts });
  }

  function runFrame() {
    for (let step = 0; step < stepsPerFrame; step++) gpu.scope(() => runStep(step));
  }
  await gpu.prepare(runFrame);
  // A replay checks no arguments and makes nothing, and it succeeds or fails as one.
  const frame = gpu.capture(runFrame);

  let firstId = 0;
  return {
    columns,
    drawArguments,
    /** Enqueues one frame. `angle` is from straight down, and `perStep` is at most the number of holes. */
    update({ position, angle, perStep, life }) {
      nozzle.write({ position, direction: [Math.sin(angle), -Math.cos(angle)], firstId, perStep, life });
      firstId = (firstId + perStep * stepsPerFrame) % 2 ** 32;
      return frame.launch();
    },
  };
}
