import { syncEnabled } from '@gridlaunch/debug-levels';
import { f32, i32, struct, u8, u16, u32, vec } from '@gridlaunch/launch-core';
import { cases, ensure, equal, equalUnlessChecked, indices, POISON, randomWords, throws } from '@gridlaunch/testing';
import { append, copy, fill, rawBuffer, readRaw, USAGE, watch } from './kernels.ts';

export default cases({
  async 'new arrays are zeros, also from used memory'({ open }) {
    const gpu = await open();
    for (let round = 0; round < 4; round++) {
      using y = gpu.alloc(u32, 1000);
      using scalar = gpu.scalar(u32);
      const reads = Promise.all([y.read(), scalar.read()]);
      for (const data of [y, scalar]) gpu.launch(fill, { items: data.length ?? 1 }, { y: data, word: POISON });
      equal(await reads, [new Uint32Array(1000), 0]);
      if (round % 2) await gpu.synchronize();
    }
  },

  async 'writes, launches and reads take effect in call order, at every size of write'({ gpu }) {
    for (const length of [1, 4096, 4097, 300_000]) {
      using y = gpu.alloc(u32, length);
      await gpu.synchronize();
      const data = new Uint32Array(length);
      const reads = [1, 2, 3].flatMap((first) => {
        y.write(data.fill(first));
        data.fill(POISON);
        const before = y.read();
        gpu.launch(append, { items: length }, { y, digit: 7 });
        return [before, y.read()];
      });
      const expected = [1, 17, 2, 27, 3, 37].map((word) => new Uint32Array(length).fill(word));
      equal(await Promise.all(reads), expected, `${length} items`);
    }
  },

  async 'an upload copies its data at the call'({ gpu }) {
    const data = indices(50_000);
    const array = gpu.upload(data);
    data.fill(0);
    equal(await array.read(), indices(50_000));
  },

  async 'reads that are issued together share one submission'({ openDevice }) {
    const gpu = await openDevice();
    const arrays = [1, 2, 3, 4].map((word) => gpu.upload(u32, [word]));
    const submissions = watch(gpu.device.queue, 'submit');
    for (const y of arrays) gpu.launch(append, { items: 1 }, { y, digit: 0 });
    equal(await Promise.all(arrays.map((y) => y.read())), [[10], [20], [30], [40]]);
    equal(submissions.length, syncEnabled ? 4 : 1);
  },

  async 'a read longer than one batch can carry'({ gpu }) {
    const data = randomWords(17_000_003);
    using array = gpu.upload(data);
    equal(await array.subarray(1).read(), data.subarray(1));
  },

  async 'parts of an array share its storage'({ gpu }) {
    const whole = gpu.upload(indices(10));
    const part = whole.subarray(2, 8).subarray(1, 5);
    part.write([70, 71], { offset: 1 });
    part.scalarAt(3).write(72);
    whole.take(1).reinterpret(i32).write([-1]);
    equal(await whole.read(), [2 ** 32 - 1, 1, 2, 3, 70, 71, 72, 7, 8, 9]);
    equal([part.length, part.byteOffset - whole.byteOffset, await whole.subarray(10).read()], [4, 12, []]);
  },

  async 'writes of packed items leave the rest of their words'({ gpu }) {
    for (const type of [u8, u16]) {
      for (const [offset, values] of [
        [1, [91]],
        [3, [91, 92, 93]],
        [4, [91, 92, 93, 94]],
        [8, [91]],
      ]) {
        const expected = [1, 2, 3, 4, 5, 6, 7, 8, 9];
        const array = gpu.upload(type, expected);
        array.write(values, { offset });
        expected.splice(offset, values.length, ...values);
        equal(await array.read(), expected, `${type.name} from ${offset}`);
        equal(await array.subarray(offset, offset + values.length).read(), values);
      }
    }
  },

  async 'a field of a struct is a scalar'({ gpu }) {
    const record = gpu.scalar(struct({ at: vec(f32, 3), count: u32 }), { at: [1, 2, 3], count: 2 });
    record.field('at').write([4, 5, 6]);
    equal(await record.read(), { at: [4, 5, 6], count: 2 });
    equal(await gpu.upload(indices(5)).take(record.field('count')).read(), [0, 1]);
    throws(() => record.field('toString'), 'invalid-argument', /at, count/);
  },

  async 'a counted array follows its count, up to its capacity'({ gpu }) {
    const count = gpu.scalar(u32, 2);
    const counted = gpu.upload(indices(5)).take(count);
    const reads = [2, 0, 5].map((live) => count.write(live) && counted.read());
    equal(await Promise.all(reads), [[0, 1], [], indices(5)]);
    count.write(2 ** 32 - 1);
    await equalUnlessChecked(counted.read(), indices(5));
    equal([counted.capacity, 'length' in counted], [5, false]);
  },

  async 'a wrapped buffer with an offset and a stride'({ gpu }) {
    const buffer = rawBuffer(gpu.device, indices(12));
    const column = gpu.wrap(buffer, u32, { byteOffset: 8, stride: 12 });
    equal(await column.read(), [2, 5, 8, 11]);
    column.write([20, 50]);
    gpu.launch(copy, { items: 2 }, { x: gpu.wrap(buffer, u32, { length: 2 }), y: column.subarray(2) });
    await gpu.flush();
    equal(new Uint32Array(await readRaw(gpu.device, buffer)), [0, 1, 20, 3, 4, 50, 6, 7, 0, 9, 10, 1]);
  },

  async 'tightly packed vectors in a wrapped buffer'({ gpu }) {
    const buffer = rawBuffer(gpu.device, Float32Array.of(1, 2, 3, 4, 5, 6));
    const points = gpu.wrap(buffer, vec(f32, 3), { stride: 12 });
    equal(await points.read(), [
      [1, 2, 3],
      [4, 5, 6],
    ]);
    points.write([[7, 8, 9]]);
    equal(await gpu.wrap(buffer, f32).read(), [7, 8, 9, 4, 5, 6]);
  },

  async 'an array can have more usages'({ gpu }) {
    const { buffer } = gpu.alloc(u32, 4, { usage: USAGE.VERTEX | USAGE.INDIRECT });
    equal(buffer.usage & (USAGE.ALL | USAGE.VERTEX | USAGE.INDIRECT), USAGE.ALL | USAGE.VERTEX | USAGE.INDIRECT);
  },

  async 'an array larger than a buffer lies in chunks'({ openDevice }) {
    const gpu = await openDevice({ limits: {} });
    const edge = gpu.limits.maxBufferSize / 4;
    const array = gpu.alloc(u32, edge + 10);
    equal(
      array.chunks.map(({ begin, length }) => [begin, length]),
      [
        [0, edge],
        [edge, 10],
      ],
    );
    throws(() => array.buffer, 'unsupported', /2 buffers.*chunks/);
    array.write([1, 2, 3, 4], { offset: edge - 2 });
    gpu.launch(fill, { items: 1 }, { y: array.subarray(edge + 2), word: 5 });
    equal(await array.subarray(edge - 3, edge + 4).read(), [0, 1, 2, 3, 4, 5, 0]);
    throws(
      () => gpu.launch(fill, { items: 1 }, { y: array.subarray(0, edge), word: 5 }),
      'unsupported',
      /maxStorageBufferBindingSize/,
    );
  },

  async 'wrong indices, layouts and usages are refused, and change nothing'({ gpu }) {
    const array = gpu.upload(indices(4));
    const buffer = rawBuffer(gpu.device, indices(4));
    const mapped = gpu.device.createBuffer({ size: 4, usage: USAGE.ALL, mappedAtCreation: true });
    const only = (usage) => gpu.wrap(rawBuffer(gpu.device, indices(1), usage), u32);
    const wrong = [
      [() => array.subarray(0, 5), /end is 5/],
      [() => array.subarray(3, 2), /begin is 3/],
      [() => array.subarray(-1), /begin is -1/],
      [() => array.scalarAt(4), /index is 4/],
      [() => array.take(5), /count is 5/],
      [() => array.take(gpu.scalar(i32)), /DeviceScalar of i32/],
      [() => array.write([9, 9], { offset: 3 }), /2 items do not fit from offset 3/],
      [() => array.write([9, 0.5]), /data\[1\]/],
      [() => array.read({ offset: 1 }), /"offset"/],
      [() => array.reinterpret(u16), /laid out differently/],
      [() => gpu.alloc(u32, 1, { usage: USAGE.MAP_READ }), /cannot be mapped/],
      [() => gpu.wrap(array, u32), /GPUBuffer/],
      [() => gpu.wrap(buffer, u32, { length: 5 }), /at most 4/],
      [() => gpu.wrap(buffer, u32, { byteOffset: 2 }), /multiple of 4/],
      [() => gpu.wrap(buffer, vec(u32, 2), { stride: 4 }), /at least 8/],
      [() => gpu.wrap(mapped, u32).read(), /is mapped/],
      [() => only(USAGE.STORAGE).read(), /COPY_SRC/],
      [() => only(USAGE.STORAGE).write([1]), /COPY_DST/],
      [() => gpu.launch(fill, { items: 1 }, { y: only(USAGE.COPY_SRC), word: 1 }), /y lacks the usage STORAGE/],
    ];
    for (const [call, pattern] of wrong) throws(call, 'invalid-argument', pattern);
    equal(await array.read(), indices(4));
    ensure(mapped.mapState === 'mapped', 'the mapped buffer is left alone');
  },
});
