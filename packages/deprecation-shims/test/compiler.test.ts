import { join } from 'node:path';
import * as primitives from '@gridlaunch/primitives';
import { beforeAll, describe, expect, test } from 'vitest';
import { compileStatements } from '../../../test/compile.ts';
import { packedProject } from '../../../test/packed.ts';
import { ALGORITHM_CALLS, CUB_CALLS, VALUES } from './calls.ts';

const { folder } = packedProject('launch-core', 'primitives', 'deprecation-shims');

const HATCH = 'gridlaunch-ignore-runtime-debug-sync';
const preamble = (shims) => `${shims}
  import { type Context, type CountedArray, type DeviceArray, type DeviceScalar, type U32, type U64, defineKernel, u32, u64 } from '@gridlaunch/launch-core';
  import * as p from '@gridlaunch/primitives';
  declare const gpu: Context;
  const kernel = defineKernel({ name: 'k', params: {}, code: '' });
  const flagged = { label: 'a', debugSynchronous: true };
  const plain = { label: 'a' };
  ${VALUES}`;
const WITH_CUB = preamble("import * as cub from '@gridlaunch/deprecation-shims/cub';");

const CALLS = ['gpu.launch(kernel, { items: 1 }, {}, O)', ...Object.values(ALGORITHM_CALLS)];
const withOptions = (...choices) => CALLS.flatMap((call) => choices.map((options) => call.replace(/\bO\b/, options)));
const cubCalls = (rest) =>
  CUB_CALLS.map(([name, args, , options]) => `cub.${name}(${args}, ${options ?? 'plain'}${rest})`);
const typed = (rest) => [
  `is<DeviceScalar<U64>>()(cub.DeviceReduce.Sum(x, { as: u64 }${rest}))`,
  `is<DeviceArray<U32>>()(cub.DeviceRadixSort.SortKeys(x, undefined${rest}))`,
  `is<CountedArray<U32>>()(cub.DeviceMergeSort.SortPairs(p.unique(x), x, 'a < b', {}${rest}).values)`,
  `is<DeviceArray<U32>>()(cub.DeviceHistogram.MultiHistogramRange(x, [0, 1], { channels: 2 }${rest})[1])`,
];

const FLAGGED = [
  ...withOptions('{ debugSynchronous: true }', '{ debug_synchronous: false }', 'flagged', '{ ...flagged }'),
  ...cubCalls(', true'),
  'cub.DeviceReduce.Sum(x, undefined, false)',
  'cub.DeviceReduce.Sum(x, flagged)',
  'cub.DeviceReduce.Sum(x, {}, flagged.debugSynchronous)',
];
const PLAIN = [
  ...withOptions('plain'),
  ...cubCalls(''),
  ...typed(''),
  'is<DeviceScalar<U64>>()(p.sum(x, { as: u64 }))',
];
const WRONG = [
  'cub.DeviceReduce.Sum([1])',
  'cub.DeviceScan.InclusiveSum(x, { out: 1 })',
  'p.sort(x, { debugSync: true })',
];

const compile = (head, statements, customConditions = []) =>
  compileStatements(head, statements, { path: join(folder, 'statements.mts'), customConditions });
const complaints = (messages, statements) =>
  statements.filter((each) => messages.get(each)).map((each) => each + messages.get(each));
const advises = (message) =>
  /was removed\. .*@gridlaunch\/debug-levels.*gridlaunch-ignore-runtime-debug-sync/.test(message);

test('the calls are of every algorithm', () => {
  const others =
    /^(workgroup.*|aggregate|atomicAddFloat|binaryOp|ops|cast|constant|counting|mapped|permuted|philox|random|reversed|strided|texels|zipped)$/;
  expect(Object.keys(ALGORITHM_CALLS).sort()).toEqual(
    Object.keys(primitives)
      .filter((name) => !others.test(name))
      .sort(),
  );
});

describe.each([[[]], [[HATCH]]])('with the conditions %o', (conditions) => {
  const isOpen = conditions.length > 0;
  let messages = new Map();
  beforeAll(() => {
    messages = compile(WITH_CUB, [...FLAGGED, ...PLAIN, ...WRONG, ...typed(', true')], conditions);
  });

  test('calls without the flag compile, with their types intact', () => {
    expect(complaints(messages, PLAIN)).toEqual([]);
    expect(WRONG.filter((each) => !messages.get(each))).toEqual([]);
  });

  test(
    isOpen ? 'calls with it compile too' : 'each call with it fails, and is told the replacement and the hatch',
    () => {
      const all = [...FLAGGED, ...typed(', true')];
      if (isOpen) expect(complaints(messages, all)).toEqual([]);
      else
        expect(all.filter((each) => !advises(messages.get(each))).map((each) => each + messages.get(each))).toEqual([]);
    },
  );
});

test('the package alone, without /cub, is enough', () => {
  const statement = 'p.sort(x, flagged)';
  expect(advises(compile(preamble("import '@gridlaunch/deprecation-shims';"), [statement]).get(statement))).toBe(true);
  expect(compile(preamble(''), [statement]).get(statement)).toBe('');
});
