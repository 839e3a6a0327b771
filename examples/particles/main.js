// From the repository's root, after a build: npx vite examples/particles
import { createContext } from '@gridlaunch/launch-core';
import { HEIGHT, WIDTH } from './kernels.js';
import { createRenderer } from './renderer.js';
import { createSimulation } from './simulation.js';

function say(id, text) {
  document.getElementById(id).textContent = text;
}
const report = (error) => say('problem', error.message);

async function start() {
  const gpu = await createContext({ onError: report });
  const { device } = gpu;
  const canvas = document.querySelector('canvas');
  const surface = canvas.getContext('webgpu');
  const format = navigator.gpu.getPreferredCanvasFormat();
  surface.configure({ device, format });

  const simulation = await createSimulation(gpu, { capacity: 20_000, stepsPerFrame: 2 });
  const draw = createRenderer(device, format, simulation);

  const position = [WIDTH / 2, 0.85 * HEIGHT];
  canvas.addEventListener('pointermove', ({ offsetX }) => {
    position[0] = WIDTH * (0.1 + (0.8 * offsetX) / canvas.clientWidth);
  });

  let [frames, spent, since] = [0, 0, performance.now()];
  let angle = 0;
  function frame() {
    angle += 0.007;
    const encoder = device.createCommandEncoder();
    const before = performance.now();
    const stream = gpu.record(encoder, () => {
      simulation.update({ position, angle: 1.2 * Math.sin(angle), perStep: 4, life: 4000 });
    });
    spent += performance.now() - before;
    draw(encoder, surface.getCurrentTexture().createView());
    device.queue.submit([encoder.finish()]);
    stream.submitted();

    frames++;
    if (before - since > 500) {
      say(
        'times',
        `${((before - since) / frames).toFixed(1)} ms a frame, with ${(spent / frames).toFixed(2)} ms on the host to record the simulation`,
      );
      [frames, spent, since] = [0, 0, before];
    }
    requestAnimationFrame(frame);
  }
  requestAnimationFrame(frame);
}

start().catch(report);
