import { createContext, defineKernel, f32, i32, output, u32, vec, wgsl } from '@gridlaunch/launch-core';
import { arrayFromArrow, columnsFromArrow, listsFromArrow, toArrow } from '@gridlaunch/launch-core/arrow';
import { counting, selectFlagged, selectIf, sort } from '@gridlaunch/primitives';
import { randomWords } from '@gridlaunch/testing';
import * as arrow from 'apache-arrow';
import { describe, expect, test } from 'vitest';
import { contextForFile, expectRefusal } from './adapters.ts';
import {
  isThere,
  item,
  randomBitmap,
  randomData,
  randomLists,
  rowsOf,
  SHAPES,
  TYPES,
  throughBytes,
} from './arrow-columns.ts';

const gpu = await contextForFile();
const { Int32, List, makeData, Vector, vectorFromArray } = arrow;

const bytesOf = (column) =>
  column.data.flatMap(({ values, length }) => [...Buffer.from(values.slice(0, length).buffer)]);

describe.each(TYPES)('a column of %s', (name, type) => {
  test.each(SHAPES)('goes in and out with its bits: %s', async (_, shape) => {
    const column = shape(new Vector([randomData(type, 101)]));
    const array = arrayFromArrow(gpu, column);
    expect(array.type.name).toBe(name);
    expect([...(await array.read())]).toEqual([...column]);
    const back = await toArrow(array);
    expect(String(back.type)).toBe(String(type));
    expect(bytesOf(throughBytes(back))).toEqual(bytesOf(column));
  });

  test.each(SHAPES)('keeps its nulls as flags: %s', async (_, shape) => {
    const column = shape(new Vector([randomData(type, 101, randomBitmap(2))]));
    const parts = arrayFromArrow(gpu, column, { validity: true });
    expect([...(await parts.validity.read())]).toEqual([...column].map(isThere));
    expect([...throughBytes(await toArrow(parts))]).toEqual([...column]);
  });
});

const { Decimal, Dictionary, Utf8 } = arrow;
const TIMES = [
  new arrow.DateDay(),
  new arrow.DateMillisecond(),
  new arrow.TimeSecond(),
  new arrow.TimeNanosecond(),
  new arrow.TimestampNanosecond('Europe/Paris'),
  new arrow.DurationMicrosecond(),
].map((type) => [String(type), type]);

function decimals(type, integers, nullBitmap) {
  const words = integers.flatMap((integer) =>
    Array.from({ length: type.bitWidth / 32 }, (_, word) => Number(BigInt.asUintN(32, integer >> BigInt(32 * word)))),
  );
  return new Vector([makeData({ type, data: Uint32Array.from(words), nullBitmap })]);
}

/** For each row, its number among the 101 that a column had before it was shaped, or null. */
const survivors = (shape) => [
  ...shape(
    new Vector([
      makeData({ type: new Int32(), data: Int32Array.from(Array(101).keys()), nullBitmap: randomBitmap(2) }),
    ]),
  ),
];
const withNulls = async (values, validity) => {
  const flags = await validity.read();
  return Array.from(values, (value, row) => (flags[row] ? value : null));
};

/** Requires that the device gets `stored(row)` for each row, and that the column comes back with its type. */
async function expectRoundTrip(whole, shape, itemName, stored) {
  const column = shape(whole);
  const expected = survivors(shape).map((row) => (row === null ? null : stored(row)));
  const parts = arrayFromArrow(gpu, column, { validity: true });
  const back = throughBytes(await toArrow(parts, { type: column.type }));
  expect([parts.values.type.name, String(back.type)]).toEqual([itemName, String(whole.type)]);
  for (const { values, validity } of [parts, arrayFromArrow(gpu, back, { validity: true })]) {
    expect(await withNulls(await values.read(), validity)).toEqual(expected);
  }
  return [back, column];
}

describe.each(SHAPES)('in and out with nulls, %s:', (_, shape) => {
  test.each(TIMES)('%s keeps the integers that Arrow stores', async (_, type) => {
    const data = randomData(type, 101, randomBitmap(2));
    await expectRoundTrip(
      new Vector([data]),
      shape,
      `i${8 * data.values.BYTES_PER_ELEMENT}`,
      (row) => data.values[row],
    );
  });

  test('booleans are flags', async () => {
    const whole = new Vector([
      makeData({ type: new arrow.Bool(), length: 101, data: randomBitmap(5), nullBitmap: randomBitmap(2) }),
    ]);
    const [back, column] = await expectRoundTrip(whole, shape, 'u32', (row) => Number(whole.get(row)));
    expect([...back]).toEqual([...column]);
  });

  test.each([
    [32, 9],
    [64, 18],
    [128, 19],
    [256, 76],
  ])('decimals of %i bits are unscaled', async (bits, precision) => {
    const integers = [...new BigInt64Array(randomWords(202).buffer)].map(
      (integer) => integer % 10n ** BigInt(precision),
    );
    const whole = decimals(new Decimal(2, precision, bits), integers, randomBitmap(2));
    const [back, column] = await expectRoundTrip(whole, shape, 'i64', (row) => integers[row]);
    expect([...back].map(String)).toEqual([...column].map(String));
  });

  const WORDS = ['', 'b', 'a', 'ab', 'B', 'é', '🛫', 'a string too long to be held within its view', null];
  const texts = Array.from(randomWords(101), (word) => WORDS[word % WORDS.length]);
  test.each(
    [new Utf8(), new arrow.LargeUtf8(), new arrow.Utf8View(), new Dictionary(new Utf8(), new arrow.Int8())].map(
      (type) => [String(type), type],
    ),
  )('%s gives codes in the order of the strings', async (_, type) => {
    const column = shape(vectorFromArray(texts, type));
    const parts = arrayFromArrow(gpu, column, { validity: true });
    const { codes, dictionary, validity } = parts;
    expect(dictionary).toEqual([...new Set(dictionary)].sort());
    expect(
      await withNulls(
        Array.from(await codes.read(), (code) => dictionary[code]),
        validity,
      ),
    ).toEqual([...column]);
    const back = await toArrow(parts, { type });
    expect([String(back.type), [...back]]).toEqual([String(type), [...column]]);
    const sorted = throughBytes(await toArrow({ codes: sort(selectFlagged(codes, validity)), dictionary }));
    expect([...sorted]).toEqual([...column].filter((text) => text !== null).sort());
  });
});

describe('a dictionary', () => {
  const coded = (entries, indices, keys = new Int32()) =>
    new Vector([
      makeData({ type: new Dictionary(entries.type, keys), dictionary: entries, data: keys.ArrayType.from(indices) }),
    ]);
  const strings = (...texts) => vectorFromArray(texts, new Utf8());

  test('may differ from chunk to chunk, and have repeated, null and unused entries', async () => {
    const column = coded(strings('z', 'm', 'z'), [2, 1, 0]).concat(
      coded(strings('a', null).concat(strings('m', 'q')), [2, 1, 0]),
    );
    const { codes, dictionary, validity } = arrayFromArrow(gpu, column, { validity: true });
    expect([dictionary, await withNulls(await codes.read(), validity)]).toEqual([
      ['a', 'm', 'q', 'z'],
      [3, 1, 3, 1, null, 0],
    ]);
    expectRefusal(() => arrayFromArrow(gpu, column), 'invalid-argument', /row 4 is null/);
    expectRefusal(() => arrayFromArrow(gpu, coded(strings('a'), [0, 1])), 'invalid-argument', /row 1 has the index 1/);
  });

  test.each([
    [new arrow.Float64(), [NaN, 0, -0, -1.5], [-1.5, -0, 0, NaN]],
    [new arrow.Float16(), [10, 9, -2, 0.5], [-2, 0.5, 9, 10]],
    [new arrow.Int64(), [2n ** 60n + 1n, 2n ** 60n, 9n, -1n], [-1n, 9n, 2n ** 60n, 2n ** 60n + 1n]],
  ])('may hold numbers: %#', async (type, entries, ordered) => {
    const column = coded(vectorFromArray(entries, type), [0n, 1n, 2n, 3n], new arrow.Int64());
    const parts = arrayFromArrow(gpu, column);
    expect([parts.dictionary, [...(await parts.codes.read())]]).toEqual([
      ordered,
      entries.map((entry) => ordered.findIndex((each) => Object.is(each, entry))),
    ]);
    expect([...(await toArrow(parts, { type }))]).toEqual(entries);
    expect([...throughBytes(await toArrow(parts))]).toEqual(entries);
  });

  test('tells strings apart by all their bytes, and refuses bad ones', () => {
    const bytes = (...data) =>
      new Vector([
        makeData({ type: new Utf8(), data: Uint8Array.from(data), valueOffsets: Int32Array.of(0, 1, data.length) }),
      ]);
    expect(arrayFromArrow(gpu, bytes(97, 0xef, 0xbb, 0xbf, 97)).dictionary).toEqual(['a', '\ufeffa']);
    expectRefusal(() => arrayFromArrow(gpu, bytes(97, 0xff)), 'invalid-argument', /row 1 is not valid UTF-8/);
  });
});

test('a decimal past 64 bits is refused, unless it is null or outside the slice', async () => {
  const [least, most] = [-(2n ** 63n), 2n ** 63n - 1n];
  for (const beyond of [least - 1n, most + 1n, 2n ** 64n, -(2n ** 200n)]) {
    const column = (bitmap) => decimals(new Decimal(0, 76, 256), [least, most, beyond], bitmap);
    expectRefusal(() => arrayFromArrow(gpu, column()), 'invalid-argument', /row 2 does not fit in 64 bits/);
    expect([...(await arrayFromArrow(gpu, column().slice(0, 2)).read())]).toEqual([least, most]);
    expect([...(await arrayFromArrow(gpu, column(Uint8Array.of(3)), { validity: true }).validity.read())]).toEqual([
      1, 1, 0,
    ]);
  }
});

test('toArrow converts to another type only what that holds exactly', async () => {
  const convert = (values, type) => toArrow(gpu.upload(values), { type, label: 'price' });
  expect([...(await convert(Int32Array.of(-5), new arrow.TimestampSecond()))]).toEqual([-5000]);
  expect([...(await convert(Float64Array.of(0.5, NaN, -Infinity), new arrow.Float16()))]).toEqual([
    0.5,
    NaN,
    -Infinity,
  ]);
  expect([...(await convert(BigInt64Array.of(2n ** 53n), new arrow.Float64()))]).toEqual([2 ** 53]);
  const skipping = { values: gpu.upload(i32, [300, 3]), validity: gpu.upload(u32, [0, 1]) };
  expect([...(await toArrow(skipping, { type: new arrow.Int8() }))]).toEqual([null, 3]);
  for (const [values, type] of [
    [Float64Array.of(1, 0.1), new arrow.Float32()],
    [Float32Array.of(1, 2049), new arrow.Float16()],
    [Float64Array.of(1, 1.5), new arrow.TimestampMillisecond()],
    [Float64Array.of(1, NaN), new Int32()],
    [BigInt64Array.of(1n, 2n ** 53n + 1n), new arrow.Float64()],
    [BigInt64Array.of(1n, 2n ** 31n), new arrow.DateDay()],
    [BigUint64Array.of(1n, 2n ** 63n), new arrow.DurationSecond()],
    [Int32Array.of(999, -1000), new Decimal(2, 3)],
    [Int32Array.of(1, -1), new arrow.Uint64()],
    [Uint32Array.of(1, 2), new arrow.Bool()],
  ]) {
    await expect(convert(values, type)).rejects.toThrow(/^toArrow \(price\): value 1 is .* cannot hold/);
  }
  await expect(convert(Float64Array.of(1), new Decimal(2, 9))).rejects.toThrow(/unscaled integer/);
  await expect(convert(Int32Array.of(1), new Utf8())).rejects.toThrow(/Pass \{ codes, dictionary \}/);
  const codes = gpu.upload(u32, [200]);
  await expect(toArrow({ codes, dictionary: ['a'] })).rejects.toThrow(/codes\[0\] is 200/);
  const narrow = { type: new Dictionary(new Utf8(), new arrow.Int8()) };
  await expect(toArrow({ codes, dictionary: Array(201).fill('a') }, narrow)).rejects.toThrow(/200, which Int8 cannot/);
  expectRefusal(() => toArrow(codes, { type: u32 }), 'invalid-argument', /Pass one of Arrow's types/);
});

describe('columnsFromArrow', () => {
  const batch = new arrow.Table({
    city: vectorFromArray(['Oslo', 'Bern'], new Utf8()),
    dispose: vectorFromArray([true, false]),
    'unit price': vectorFromArray([1.5, null]),
    tags: vectorFromArray([['b'], ['a', 'b']], new List(item(new Utf8()))),
    blob: vectorFromArray([Uint8Array.of(1), Uint8Array.of(2)], new arrow.Binary()),
  });
  const table = batch.concat(batch).slice(1);

  test('gives each named column in its own shape, and frees them together', async () => {
    const own = await createContext({ device: gpu.device });
    const columns = columnsFromArrow(own, table, ['tags', 'city', 'dispose', 'unit price'], {
      validity: ['unit price'],
    });
    expect(Object.keys(columns)).toEqual(['tags', 'city', 'dispose', 'unit price']);
    for (const [name, column] of Object.entries(columns)) {
      expect(rowsOf(await toArrow(column))).toEqual(
        rowsOf(table.getChild(name)).map((row) => (name === 'dispose' ? Number(row) : row)),
      );
    }
    expect((await columns.read()).city).toEqual({ codes: Uint32Array.of(0, 1, 0), dictionary: ['Bern', 'Oslo'] });
    columns[Symbol.dispose]();
    expectRefusal(() => columnsFromArrow(own, table), 'invalid-argument', /row 0 of column "unit price" is null/);
    expectRefusal(
      () => columnsFromArrow(own, table, undefined, { validity: true }),
      'unsupported',
      /column "blob" has the type Binary/,
    );
    await own.synchronize();
    expect(own.memory.used).toBe(0);
    own.dispose();
  });

  test('takes a record batch, and a table with no rows', async () => {
    expect(Object.keys(columnsFromArrow(gpu, batch.select(['city', 'tags']).batches[0]))).toEqual(['city', 'tags']);
    const { city, tags } = columnsFromArrow(gpu, new arrow.Table(table.schema), ['city', 'tags']);
    expect([city.dictionary, city.codes.length, [...(await tags.offsets.read())]]).toEqual([[], 0, [0]]);
  });

  test('refuses what is no table, and names that are not those of one column', () => {
    expectRefusal(() => columnsFromArrow(gpu, table, ['town']), 'invalid-argument', /no column named "town".* city, /);
    expectRefusal(() => columnsFromArrow(gpu, table, 'city'), 'invalid-argument', /names is "city"/);
    expectRefusal(
      () => columnsFromArrow(gpu, table.selectAt([0, 0])),
      'invalid-argument',
      /2 columns are named "city"/,
    );
    expectRefusal(() => columnsFromArrow(gpu, table.getChild('city')), 'invalid-argument', /Pass a Table/);
  });
});

describe('a column with nulls', () => {
  const column = vectorFromArray([5, 4, null, 3, null, 1, 2], new Int32());

  test('is refused, unless the slice has none', async () => {
    const call = () => arrayFromArrow(gpu, column.slice(5).concat(column), { label: 'delay' });
    expectRefusal(call, 'invalid-argument', /^arrayFromArrow \(delay\): row 4 is null, and 1 more.* validity: true/);
    expectRefusal(() => arrayFromArrow(gpu, column.slice(3)), 'invalid-argument', /row 1 is null\. /);
    expect([...(await arrayFromArrow(gpu, column.slice(5)).read())]).toEqual([1, 2]);
  });

  test('loses them to selectFlagged, and a counted result is a column of its live items', async () => {
    const { values, validity } = arrayFromArrow(gpu, column, { validity: true });
    expect([...(await toArrow(sort(selectFlagged(values, validity))))]).toEqual([1, 2, 3, 4, 5]);
  });
});

test('results own their memory and nothing else, and have the usage asked for', async () => {
  const own = await createContext({ device: gpu.device });
  const halves = new arrow.Float16();
  const results = [
    arrayFromArrow(own, new Vector([randomData(halves, 9)])),
    arrayFromArrow(own, new Vector([randomData(halves, 9)]), { validity: true }),
    listsFromArrow(own, randomLists('List', halves, true), { validity: true }),
  ];
  for (const result of results) await toArrow(result);
  expect(own.memory.used).toBeGreaterThan(0);
  for (const result of results) result.dispose();
  await own.synchronize();
  expect(own.memory.used).toBe(0);
  const vertices = arrayFromArrow(own, vectorFromArray([1]), { usage: GPUBufferUsage.VERTEX });
  expect(vertices.buffer.usage & GPUBufferUsage.VERTEX).toBe(GPUBufferUsage.VERTEX);
  own.dispose();
});

describe('it refuses', () => {
  test.each([
    [vectorFromArray([Uint8Array.of(1)], new arrow.Binary()), /type Binary.* Convert it/],
    [vectorFromArray([], new arrow.Dictionary(new arrow.Binary(), new Int32())), /dictionary of the column .* Binary/],
    [vectorFromArray([], new arrow.IntervalDayTime()), /type Interval/],
    [vectorFromArray([null], new arrow.Null()), /type Null/],
    [vectorFromArray([{ x: 1 }]), /type Struct.* children/],
    [vectorFromArray([[1]]), /type List<Float64>.* listsFromArrow/],
  ])('a column of another type: %#', (column, message) =>
    expectRefusal(() => arrayFromArrow(gpu, column), 'unsupported', message),
  );

  test('lists of other things, and arguments that are no columns', () => {
    const numbers = vectorFromArray([1]);
    expectRefusal(() => listsFromArrow(gpu, numbers), 'unsupported', /use arrayFromArrow/);
    expectRefusal(() => listsFromArrow(gpu, vectorFromArray([[{ x: 1 }]])), 'unsupported', /lists has the type Struct/);
    expectRefusal(() => listsFromArrow(gpu, vectorFromArray([[[1]]])), 'unsupported', /lists has the type List/);
    const table = new arrow.Table({ numbers });
    expectRefusal(() => arrayFromArrow(gpu, table.getChild('typo')), 'invalid-argument', /column is null.*getChild/);
    expectRefusal(() => arrayFromArrow(gpu, table), 'invalid-argument', /column is a Table/);
    expectRefusal(() => arrayFromArrow(numbers), 'invalid-argument', /Pass the context/);
    expectRefusal(() => arrayFromArrow(gpu, numbers, { validity: 1 }), 'invalid-argument', /validity is 1/);
    expectRefusal(() => arrayFromArrow(gpu, numbers, { nulls: true }), 'invalid-argument', /no option named "nulls"/);
  });

  test('to make a column of what cannot be one', async () => {
    const values = gpu.upload(i32, [1, 2, 3]);
    const words = (...items) => gpu.upload(i32, items);
    expectRefusal(() => toArrow(gpu.alloc(vec(f32, 2), 1)), 'unsupported', /^toArrow: values is .* vec2<f32>/);
    expectRefusal(() => toArrow(counting(gpu, 3)), 'invalid-argument', /use copy/);
    expectRefusal(() => toArrow(gpu.scalar(u32)), 'invalid-argument', /a DeviceScalar/);
    expectRefusal(() => toArrow({ values, keys: values }), 'invalid-argument', /no part named "keys"/);
    expectRefusal(() => toArrow({ values, validity: gpu.alloc(f32, 3) }), 'unsupported', /Use one of u32, i32/);
    expectRefusal(() => toArrow({ values, listValidity: values }), 'invalid-argument', /Pass offsets too/);
    for (const [parts, message] of [
      [{ validity: words(1, 1) }, 'validity has 2 flags. Pass 3.'],
      [{ validity: selectIf(values, wgsl`x > 2`) }, 'validity has 1 flags.'],
      [{ offsets: words(0, 3), listValidity: words(1, 1) }, 'listValidity has 2 flags. Pass 1.'],
      [{ offsets: words(0, 2, 1) }, 'offsets[2] is 1.'],
      [{ offsets: words(-1, 2) }, 'offsets[0] is -1.'],
      [{ offsets: words(0, 4) }, 'offsets[1] is 4.'],
      [{ offsets: words() }, 'there are no offsets.'],
    ]) {
      await expect(toArrow({ values, ...parts })).rejects.toThrow(`toArrow: ${message}`);
    }
  });

  test('to make a column of what a failed launch left', async () => {
    const y = gpu.alloc(u32, 1);
    const code = 'fn main(t: Thread) { y[0] = 1; raise(stop); }';
    const failing = defineKernel({ name: 'failing', params: { y: output(u32) }, errors: { stop: null }, code });
    gpu.launch(failing, { items: 1 }, { y });
    await expect(toArrow({ values: gpu.alloc(f32, 1), validity: y })).rejects.toMatchObject({ raised: 'stop' });
  });
});
