// The forms that docs/from-cuda.md gives for calls of Thrust and CUB that have no function of their own.
import { u32, wgsl } from '@gridlaunch/launch-core';
import { cases, equal } from '@gridlaunch/testing';
import { small as p, readAll } from './properties.ts';

export default cases({
  async 'calls that are made of others'({ gpu }) {
    const of = (...items) => gpu.upload(u32, items);
    const [x, flag, at] = [of(1, 4, 9, 16), of(1, 0, 0, 1), of(3, 9, 9, 0)];

    const y = of(0, 0, 0, 0);
    p.forEach(p.zipped({ y, at, flag }), wgsl`if (x.flag != 0) { x.y = ${x}[x.at]; }`);
    equal(await y.read(), [16, 0, 0, 1], 'gather_if');
    const kept = p.selectFlagged({ x, at }, flag);
    equal(await p.scatter(kept.x, kept.at, of(7, 7, 7, 7)).read(), [16, 7, 7, 1], 'scatter_if');

    p.adjacentDifference(p.reversed(x), 'b - a', { out: p.reversed(y) });
    equal(await y.read(), [3, 5, 7, 16], 'SubtractRight');
    const isPartitioned = (items) => p.isSorted(p.mapped(items, u32, 'u32(!(x < 5))'));
    equal(await readAll([isPartitioned(x), isPartitioned(of(4, 9, 16, 1))]), [1, 0], 'is_partitioned');

    const [a, b] = [p.zipped({ key: of(1, 3), value: of(10, 30) }), p.zipped({ key: of(2, 3), value: of(21, 31) })];
    const [key, value, count] = [of(0, 0, 0, 0), of(0, 0, 0, 0), gpu.scalar(u32)];
    p.setUnion(a, b, 'a.key < b.key', { out: p.zipped({ key, value }).take(count) });
    equal(await readAll([key, value, count]), [[1, 2, 3, 0], [10, 21, 30, 0], 3], 'set_union_by_key');
  },
});
