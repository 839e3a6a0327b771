import { expect, test } from 'vitest';
import { verdictsOf } from '../src/targets/verdicts.ts';

const row = (workload, milliseconds, more = {}) => ({ workload, log2Length: 24, milliseconds, problem: null, ...more });
const peer = (library, peerMilliseconds) => row('sort-pairs', 1, { library, peerMilliseconds });

const VERDICTS = verdictsOf({
  rows: [
    row('reduce', 1, { cubMilliseconds: 0.89 }),
    row('exclusive-sum', 1, { cubMilliseconds: 0.9 }),
    row('merge-sort', 1, { cubMilliseconds: 2, problem: 'key 1 is out of order' }),
    row('sort-keys', 10, { cubMilliseconds: null }),
    row('sort-pairs', 1, { cubMilliseconds: 2 }),
    row('top-100', 2),
    row('top-8-of-rows', 2, { torchMilliseconds: 5 }),
  ],
  capped: [row('sort-pairs', 4)],
  peerCost: [peer('playcanvas', 1.5), peer('luma.gl', 5), peer('broken', null)],
  sortCost: [
    { what: 'call', log2Length: 13, milliseconds: 0.045, problem: null },
    { what: 'call-by-hand', log2Length: 13, milliseconds: 0.03, problem: null },
    { what: 'cold-start', log2Length: 16, milliseconds: 1, problem: null },
    { what: 'end-to-end', log2Length: 24, milliseconds: 100, problem: null },
    { what: 'javascript', log2Length: 24, milliseconds: 2500, problem: null },
  ],
  waitCost: [
    { what: 'read', log2Length: 24, milliseconds: 10, baseMilliseconds: 8, problem: null },
    { what: 'write', log2Length: 24, milliseconds: 1, baseMilliseconds: 8, problem: 'word 0 differs' },
  ],
  frameCost: [{ what: 'splats', length: 300_000, milliseconds: 0.1, made: 2, problem: null }],
  firstCost: [row('reduce', 80, { log2Length: 20 })],
  portable: { rows: [row('exclusive-sum', 2)], peerCost: [peer('playcanvas', 1), peer('luma.gl', 3)] },
});

test.each([
  ['a rate on its target', 'reduce', '× CUB', 0.89, true],
  ['a rate below it', 'exclusive-sum', '× CUB', 0.9, false],
  ['a wrong result', 'merge-sort', '× CUB', null, null],
  ['a rate without CUB', 'sort-keys', '× CUB', null, null],
  ['the faster library', 'sort-pairs', '× the faster library', 1.5, false],
  ['top-k', 'top-100', '× reduce', 0.5, false],
  ['top-k of rows', 'top-8-of-rows', '× torch.topk', 2.5, true],
  ['a sort in little workgroup memory', 'sort-pairs', '× CUB, in 32 KiB', 0.5, false],
  ['the portable scan', 'exclusive-sum', '× CUB, portable', 0.45, false],
  ['the portable sort', 'sort-pairs', '× luma.gl, portable', 3, true],
  ['a sort with its transfers', 'end-to-end', '× JavaScript', 25, true],
  ['a time on its bound', 'call', 'µs', 45, false],
  ['a time beside that by hand', 'call', '× by hand', 1.5, true],
  ['a transfer', 'read', '× the other way', 1.25, false],
  ['a wrong transfer', 'write', '× the other way', null, null],
  ['a frame’s time', 'frame-of-splats', 'ms on the host', 0.1, true],
  ['a frame that makes something', 'frame-of-splats', 'objects made', 2, false],
  ['a frame that did not run', 'frame-of-particles', 'objects made', null, null],
  ['a first call', 'reduce', 'ms, first call', 80, true],
  ['a time of another size', 'cold-start', 'ms', null, null],
])('%s', (_, what, unit, measured, met) => {
  const found = VERDICTS.filter((each) => each.what === what && each.unit === unit);
  expect(found.find(({ log2Length }) => log2Length === 24) ?? found[0]).toMatchObject({ measured, met });
});
