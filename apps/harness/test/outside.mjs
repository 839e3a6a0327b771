// A third party's cases, for the tests of `check --cases`.
import { u32 } from '@gridlaunch/launch-core';
import { sum } from '@gridlaunch/primitives';

const expectSum =
  (expected) =>
  async ({ gpu }) => {
    const total = await sum(gpu.upload(u32, [1, 2, 3])).read();
    if (total !== expected) throw new Error(`the sum is ${total}`);
  };

export default [
  { name: 'third party, right', run: expectSum(6) },
  { name: 'third party, wrong', run: expectSum(7) },
  { name: 'third party, out of reach', needs: ['no-such-feature'], run: expectSum(6) },
];
