import { gpuScheduler, just, on, syncWait, thenValue } from '@gridlaunch/execution';
import { bool, defineKernel, f32, i32, output, u32, wgsl } from '@gridlaunch/launch-core';
import { arrayFromTgpu, deviceFnFromTgpu, typeFromTgpu } from '@gridlaunch/launch-core/typegpu';
import { binaryOp, inclusiveScan, mergeSort, reduce, selectIf, transform } from '@gridlaunch/primitives';
import { randomIntegers, randomWords } from '@gridlaunch/testing';
import { d, std, tgpu } from 'typegpu';
import { expect, test } from 'vitest';
import { contextForFile, expectRefusal } from './adapters.ts';

const gpu = await contextForFile();
const root = tgpu.initFromDevice({ device: gpu.device });
const LENGTH = 10_000;
const fn = (args, result, body) => deviceFnFromTgpu(tgpu.fn(args, result)(body));

test('an operator of structs, which does not commute, reduces and scans', async () => {
  const Line = d.struct({ slope: d.u32, offset: d.u32 });
  const apply = (line: d.Infer<typeof Line>, x: number): number => {
    'use gpu';
    return line.slope * x + line.offset;
  };
  const code = fn([Line, Line], Line, (first, second) => {
    'use gpu';
    return Line({ slope: first.slope * second.slope, offset: apply(second, first.offset) });
  });
  const lines = Array.from(randomWords(LENGTH), (word) => ({ slope: (word | 1) >>> 0, offset: word >>> 7 }));
  let [slope, offset] = [1, 0];
  const expected = lines.map((line) => {
    [slope, offset] = [Math.imul(slope, line.slope) >>> 0, (Math.imul(offset, line.slope) + line.offset) >>> 0];
    return { slope, offset };
  });

  const compose = binaryOp(typeFromTgpu(Line), { identity: { slope: 1, offset: 0 }, code });
  const array = arrayFromTgpu(gpu, root.createReadonly(d.arrayOf(Line, LENGTH), lines));
  expect(await reduce(array, compose).read()).toEqual(expected.at(-1));
  expect(await inclusiveScan(array, compose).read()).toEqual(expected);
});

test('a predicate brings its helpers, constants and slots, and takes run-time values through a template', async () => {
  const settings = { mask: 0xff };
  const allowed = tgpu.const(d.arrayOf(d.i32, 3), [1, 2, 6]);
  const modulus = tgpu.slot(2);
  const remainder = tgpu.fn([d.i32], d.i32)`(x) { return x % modulus; }`.$uses({ modulus });
  const isChosen = tgpu.fn(
    [d.i32, d.i32],
    d.bool,
  )((x, least) => {
    'use gpu';
    for (const wanted of allowed.$) if (remainder(x & settings.mask) === wanted) return x >= least;
    return false;
  });
  const chosen = deviceFnFromTgpu(isChosen.with(modulus, 7));
  const numbers = randomIntegers(LENGTH);
  for (const least of [0, -1e9]) {
    const selected = await selectIf(gpu.upload(numbers), wgsl`${chosen}(x, ${i32(least)})`).read();
    expect(selected).toEqual(numbers.filter((x) => [1, 2, 6].includes((x & 0xff) % 7) && x >= least));
  }
});

test('a predicate and a comparison take nested structs', async () => {
  const Place = d.struct({ at: d.vec3i, floor: d.u32 });
  const Guest = d.struct({ id: d.u32, place: Place });
  const distance = (place) => {
    'use gpu';
    return std.dot(place.at, place.at);
  };
  const isUpstairs = fn([Guest], d.bool, (guest) => {
    'use gpu';
    return guest.place.floor > 1;
  });
  const isNearer = fn([Guest, Guest], d.bool, (a, b) => {
    'use gpu';
    return distance(a.place) < distance(b.place);
  });
  const guests = Array.from(randomWords(LENGTH), (word, id) => ({
    id,
    place: { at: [0, 4, 8].map((shift) => ((word >>> shift) & 15) - 8), floor: word >>> 30 },
  }));
  const squared = ({ place: { at } }) => at[0] ** 2 + at[1] ** 2 + at[2] ** 2;
  const expected = guests.filter(({ place }) => place.floor > 1).sort((a, b) => squared(a) - squared(b));
  const upstairs = selectIf(gpu.upload(typeFromTgpu(Guest), guests), isUpstairs);
  expect(await mergeSort(upstairs, isNearer).read()).toEqual(expected);
});

test('continuations pass a struct along on the device', async () => {
  const Division = d.struct({ quotient: d.u32, rest: d.u32 });
  const divide = fn([d.u32, d.u32], Division, (a, b) => {
    'use gpu';
    return Division({ quotient: d.u32(a / b), rest: a % b });
  });
  const spread = fn([Division], d.vec2f, ({ quotient, rest }) => {
    'use gpu';
    return d.vec2f(quotient, rest).mul(0.5);
  });
  const sender = just(u32(47), u32(5)).pipe(thenValue(divide), thenValue(spread));
  expect(await syncWait(on(gpuScheduler(gpu), sender))).toEqual([[4.5, 1]]);
});

test("functions keep their names and private structs apart from each other's and from the kernel's", async () => {
  const scaledBy = (factor) => {
    const Pair = d.struct({ low: d.f32, high: d.f32 });
    const arg0 = (x) => {
      'use gpu';
      return Pair({ low: x, high: x * factor });
    };
    const main = tgpu.fn(
      [d.f32],
      d.f32,
    )((x) => {
      'use gpu';
      return arg0(x).high;
    });
    return deviceFnFromTgpu(main);
  };
  const seven = fn([], d.f32, () => {
    'use gpu';
    return 7;
  });
  const nothing = fn([d.f32], undefined, () => {
    'use gpu';
  });
  const code = wgsl`struct Pair { unrelated: u32 }
    fn main(t: Thread) { ${nothing}(1); y[Pair().unrelated] = ${scaledBy(2)}(1) + ${scaledBy(10)}(${seven}()); }`;
  const y = gpu.alloc(f32, 1);
  gpu.launch(defineKernel({ name: 'mix', params: { y: output(f32) }, code }), { items: 1 }, { y });
  expect([...(await y.read())]).toEqual([72]);
  expect([scaledBy(2).name, scaledBy(2).returns, nothing.returns]).toEqual(['main', f32, undefined]);
});

test.runIf(gpu.features.has('shader-f16'))('a function may use halves', async () => {
  const quarter = fn([d.f32], d.f32, (x) => {
    'use gpu';
    return d.f32(d.f16(x) * d.f16(0.25));
  });
  expect([...(await transform(gpu.upload(f32, [1, 6]), f32, quarter).read())]).toEqual([0.25, 1.5]);
});

test('a function of the wrong signature is refused by the algorithm', () => {
  const positive = fn([d.f32], d.bool, (x) => {
    'use gpu';
    return x > 0;
  });
  expect(positive.returns).toBe(bool);
  expectRefusal(() => selectIf(gpu.upload(u32, [1]), positive), 'invalid-argument', /signature \(f32\) -> bool/);
});

test('what cannot be a device function is refused', () => {
  const limit = root.createUniform(d.f32, 1);
  const belowLimit = (x) => {
    'use gpu';
    return x < limit.$;
  };
  const untranslatable = (x) => {
    'use gpu';
    return Date.now() > x;
  };
  expectRefusal(() => deviceFnFromTgpu(belowLimit), 'invalid-argument', /^deviceFnFromTgpu: .* no schemas.* tgpu\.fn/);
  expectRefusal(() => deviceFnFromTgpu('x > 1'), 'invalid-argument', /the function is "x > 1"/);
  expectRefusal(() => fn([d.f32], d.bool, belowLimit), 'unsupported', /uses a buffer.* a parameter/);
  expectRefusal(() => fn([d.f32], d.bool, untranslatable), 'compile-failed', /fn:untranslatable: .*now/);
  expectRefusal(() => fn([d.f32], d.bool, Number.isFinite), 'compile-failed', /unplugin-typegpu/);
  expectRefusal(() => fn([d.f32, d.bool], d.f32, '(x, y) { return x; }'), 'unsupported', /arg1 is TypeGPU's bool/);
});

test('WGSL that the device refuses fails the launch, and names the function', async () => {
  const broken = deviceFnFromTgpu(tgpu.fn([d.f32], d.f32)`(x) { return missing(x); }`.$name('broken'));
  await expect(transform(gpu.upload(f32, [1]), f32, broken).read()).rejects.toMatchObject({
    code: 'compile-failed',
    location: { source: 'broken', text: expect.stringContaining('return missing(x)') },
  });
});
