// Checks of the three.js adapter against the real library, which run both under Node and in a browser.
import { f32, struct, u32, vec } from '@gridlaunch/launch-core';
import { arrayFromThree } from '@gridlaunch/launch-core/three';
import { copy, fill } from '@gridlaunch/primitives';
import * as tsl from 'three/tsl';
import * as three from 'three/webgpu';
import { equal, throws } from '../packages/testing/src/assertions.ts';

const numbers = (Numbers, length) => Numbers.from({ length }, (_, index) => index + 1);
const inRows = (list, size) =>
  Array.from({ length: list.length / size }, (_, row) => [...list.slice(row * size, (row + 1) * size)]);

/** Draws the points onto a row of four pixels, and says which are lit. */
async function litPixels(renderer, geometry) {
  const points = new three.Points(geometry, new three.PointsNodeMaterial());
  const target = new three.RenderTarget(4, 1);
  points.frustumCulled = false;
  renderer.setRenderTarget(target);
  renderer.render(new three.Scene().add(points), new three.OrthographicCamera(0, 4, 1, 0, -1, 1));
  const pixels = await renderer.readRenderTargetPixelsAsync(target, 0, 0, 4, 1);
  return [0, 1, 2, 3].filter((pixel) => pixels[4 * pixel] > 0);
}

export const CHECKS = {
  async 'every kind of attribute gives its items'({ gpu }) {
    for (const Attribute of [
      three.BufferAttribute,
      three.InstancedBufferAttribute,
      three.StorageBufferAttribute,
      three.StorageInstancedBufferAttribute,
    ]) {
      for (const [Numbers, size, name] of [
        [Float32Array, 1, 'f32'],
        [Int32Array, 2, 'vec2<i32>'],
        [Float32Array, 3, 'vec3<f32>'],
        [Uint32Array, 4, 'vec4<u32>'],
        [Int16Array, 3, 'vec3<i32>'],
        [Uint8Array, 1, 'u32'],
        [Float32Array, 16, 'mat4x4<f32>'],
        [Float32Array, 5, 'array<f32, 5>'],
      ]) {
        const attribute = new Attribute(numbers(Numbers, 3 * size), size);
        // three has padded and widened the attribute by the second time.
        for (const array of [arrayFromThree(gpu, attribute), arrayFromThree(gpu, attribute)]) {
          equal([array.type.name, [...(await array.read())].flat(2)], [name, numbers(Array, 3 * size)], Attribute.name);
        }
      }
    }
    equal(await arrayFromThree(gpu, new three.Uint16BufferAttribute([65_535], 1)).read(), [65_535]);
    const colors = new three.BufferAttribute(numbers(Uint8Array, 6), 3, true);
    throws(() => arrayFromThree(gpu, colors), 'unsupported', /\{ type \}/);
    equal(await arrayFromThree(gpu, colors, { type: u32 }).read(), [0x030201, 0x060504]);
    throws(
      () => arrayFromThree(gpu, colors, { type: vec(f32, 3) }),
      'invalid-argument',
      /takes 12 bytes, but an item has 4/,
    );
  },

  async 'an interleaved attribute is written without its neighbours'({ gpu }) {
    const data = new three.InterleavedBuffer(numbers(Float32Array, 10), 5);
    const [position, uv] = [
      [3, 0],
      [2, 3],
    ].map(([size, offset]) => arrayFromThree(gpu, new three.InterleavedBufferAttribute(data, size, offset)));
    fill(position, [0, 0, 0]);
    equal(
      [await position.read(), await uv.read()],
      [
        inRows(Array(6).fill(0), 3),
        [
          [4, 5],
          [9, 10],
        ],
      ],
    );
  },

  async 'TSL and gridlaunch see each other’s writes to a storage node'({ gpu, renderer }) {
    const node = tsl.instancedArray(2, 'vec3');
    const items = arrayFromThree(gpu, node);
    items.write([
      [1, 2, 3],
      [4, 5, 6],
    ]);
    await gpu.flush();
    renderer.compute(
      tsl
        .Fn(() => void node.element(tsl.instanceIndex).mulAssign(2))()
        .compute(2),
    );
    equal(await items.read(), [
      [2, 4, 6],
      [8, 10, 12],
    ]);

    const particles = tsl.instancedArray(2, tsl.struct({ at: 'vec3', id: 'uint' }));
    throws(() => arrayFromThree(gpu, particles), 'unsupported', /\{ type \}/);
    const structs = arrayFromThree(gpu, particles, { type: struct({ at: vec(f32, 3), id: u32 }) });
    renderer.compute(
      tsl
        .Fn(() => void particles.element(tsl.instanceIndex).get('id').assign(tsl.instanceIndex.add(7)))()
        .compute(2),
    );
    equal(
      await structs.read(),
      [7, 8].map((id) => ({ at: [0, 0, 0], id })),
    );
  },

  async 'three draws the positions, the index and the count that the device wrote'({ gpu, renderer }) {
    const geometry = new three.BufferGeometry().setIndex([0, 0, 0]);
    geometry.setAttribute('position', new three.Float32BufferAttribute(12, 3));
    geometry.setIndirect(new three.IndirectStorageBufferAttribute(Uint32Array.of(0, 1, 0, 0, 0), 5));
    const [positions, index, draw] = [geometry.attributes.position, geometry.index, geometry.indirect].map((each) =>
      arrayFromThree(gpu, each),
    );
    positions.write([0, 1, 2, 3].map((pixel) => [pixel + 0.5, 0.5, 0]));
    index.write([3, 1, 0]);
    for (const [count, expected] of [
      [2, [1, 3]],
      [3, [0, 1, 3]],
      [0, []],
    ]) {
      copy(gpu.upload(u32, [count]), draw.subarray(0, 1));
      await gpu.flush();
      equal(await litPixels(renderer, geometry), expected);
    }
  },

  async 'a change on the host before the first render is not lost'({ gpu, renderer }) {
    const position = new three.Float32BufferAttribute([0.5, 0.5, 0], 3);
    const positions = arrayFromThree(gpu, position);
    position.setX(0, 2.5).needsUpdate = true;
    equal(await litPixels(renderer, new three.BufferGeometry().setAttribute('position', position)), [2]);
    equal(await positions.read(), [[2.5, 0.5, 0]]);
  },

  async 'what cannot be shared is refused'({ gpu, renderer }) {
    const position = new three.Float32BufferAttribute(3, 3);
    const geometry = new three.BufferGeometry().setAttribute('position', position);
    await litPixels(renderer, geometry);
    throws(() => arrayFromThree(gpu, position), 'invalid-argument', /before the first render/);
    throws(() => arrayFromThree(gpu, geometry), 'invalid-argument', /Pass an attribute/);
    throws(() => arrayFromThree(gpu, position, { type: 'vec3' }), 'invalid-argument', /type is "vec3"/);
  },
};
