// The check that every case's modules go through must be able to fail.
import { expect, test } from 'vitest';
import { judgeInNode } from './judges.ts';
import { doubledIn, problemsUnderNaga } from './naga.ts';

const moduleOf = (body, head = '') => `${head}
  @group(0) @binding(0) var<storage, read_write> y: array<u32>;
  @compute @workgroup_size(4) fn main() { ${body} }`;

const TWO_LISTS = 'let a = array<Word, 2>(y[0], y[1]); let b = array<u32, 2>(y[2], y[3]); y[0] = a[y[1]] + b[y[1]];';
const ALIASED = moduleOf(TWO_LISTS, 'alias Word = u32;');

test('an alias that makes HLSL define a constructor twice is found, and is cured by expanding it', () => {
  expect(problemsUnderNaga(ALIASED)).toEqual(['Its HLSL defines Constructarray2_uint_(uint, uint) twice.']);
  expect(problemsUnderNaga(moduleOf(TWO_LISTS.replace('Word', 'u32')))).toEqual([]);
});

test('what Dawn accepts and naga refuses is found', () => {
  const shuffling = (distance) => moduleOf(`y[0] = subgroupShuffleUp(y[1], ${distance});`, 'enable subgroups;');
  expect(problemsUnderNaga(shuffling('1'))).toEqual([expect.stringContaining('invalid')]);
  expect(problemsUnderNaga(shuffling('1u'))).toEqual([]);
});

test('overrides are no problem, with or without a default', () => {
  expect(problemsUnderNaga(moduleOf('y[0] = a + b;', '@id(1) override a: u32; override b = 2u;'))).toEqual([]);
});

test('definitions are told apart in the layout of MSL too, and an overload is no double', () => {
  const half = (type, name) => `${type} half(\n    ${type} ${name}\n) {\n    return half(${name});\n}\n`;
  expect(doubledIn(half('uint', 'a') + half('metal::uint2', 'a'))).toEqual([]);
  expect(doubledIn(`${half('uint', 'a')}struct S {\n};\n${half('uint', 'b')}struct S {\n};`)).toEqual([
    'struct S',
    'half(uint)',
  ]);
});

test('a case fails if it makes such a module, and only then', async () => {
  const { judge, close } = await judgeInNode({ build: 'none' });
  const verdictOn = (code) => {
    async function run({ gpu: { device } }) {
      device.pushErrorScope('validation');
      device.createShaderModule({ label: 'mine', code });
      await device.popErrorScope();
    }
    return judge({ profile: 'native', testCase: { name: 'a module', run } });
  };
  expect(await verdictOn(ALIASED)).toEqual({ status: 'failed', reason: expect.stringMatching(/module mine.*twice/) });
  expect(await verdictOn(moduleOf('y[0] = 1;'))).toMatchObject({ status: 'passed' });
  expect(await verdictOn('what Dawn refuses too')).toMatchObject({ status: 'passed' });
  close();
});
