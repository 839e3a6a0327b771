// Draws the particles with plain WebGPU, straight from the simulation's arrays.
import { HEIGHT, WIDTH } from './kernels.js';

const SHADER = /* wgsl */ `
struct Corner {
  @builtin(position) position: vec4f,
  @location(0) offset: vec2f,
  @location(1) color: vec3f,
}

@vertex fn place(
  @builtin(vertex_index) vertex: u32, @location(0) position: vec2f, @location(1) velocity: vec2f, @location(2) life: u32
) -> Corner {
  let offset = vec2f(vec2(vertex % 2, vertex / 2)) * 2 - 1;
  let radius = 0.55 * min(1, f32(life) / 60);
  let onScreen = (position + offset * radius) / vec2(${WIDTH}, ${HEIGHT}) * 2 - 1;
  let color = mix(vec3(0.1, 0.4, 0.9), vec3(1.0, 0.9, 0.6), saturate(2.5 * length(velocity)));
  return Corner(vec4(onScreen, 0, 1), offset, color);
}

@fragment fn shade(corner: Corner) -> @location(0) vec4f {
  let square = dot(corner.offset, corner.offset);
  if (square > 1) { discard; }
  return vec4(corner.color * (1 - 0.4 * square), 1);
}`;

/** Gives a function that adds a render pass to an encoder. */
export function createRenderer(device, format, { columns, drawArguments }) {
  const attributes = [
    [columns.position, 'float32x2'],
    [columns.velocity, 'float32x2'],
    [columns.life, 'uint32'],
  ];
  const module = device.createShaderModule({ code: SHADER });
  const buffers = attributes.map(([{ stride }, format], shaderLocation) => ({
    arrayStride: stride,
    stepMode: 'instance',
    attributes: [{ shaderLocation, format, offset: 0 }],
  }));
  const pipeline = device.createRenderPipeline({
    layout: 'auto',
    vertex: { module, buffers },
    fragment: { module, targets: [{ format }] },
    primitive: { topology: 'triangle-strip' },
  });

  return (encoder, view) => {
    const clearValue = [0.02, 0.03, 0.06, 1];
    const pass = encoder.beginRenderPass({
      colorAttachments: [{ view, clearValue, loadOp: 'clear', storeOp: 'store' }],
    });
    pass.setPipeline(pipeline);
    for (const [slot, [column]] of attributes.entries()) pass.setVertexBuffer(slot, column.buffer, column.byteOffset);
    pass.drawIndirect(drawArguments.buffer, drawArguments.byteOffset);
    pass.end();
  };
}
