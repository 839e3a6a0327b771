// The best run of consecutive days, as a reduction of structs with an operator that does not commute.
import { createContext, i32, struct, wgsl } from '@gridlaunch/launch-core';
import { binaryOp, reduce } from '@gridlaunch/primitives';

const Run = struct({ total: i32, prefix: i32, suffix: i32, best: i32 });
const join = binaryOp(Run, {
  identity: { total: 0, prefix: 0, suffix: 0, best: 0 },
  code: wgsl`${Run}(
    a.total + b.total,
    max(a.prefix, a.total + b.prefix),
    max(b.suffix, a.suffix + b.total),
    max(max(a.best, b.best), a.suffix + b.prefix))`,
});

const runs = [-2, 1, -3, 4, -1, 2, 1, -5, 4].map((total) => {
  const gain = Math.max(total, 0);
  return { total, prefix: gain, suffix: gain, best: gain };
});

const gpu = await createContext();
console.log(await reduce(gpu.upload(Run, runs), join).field('best').read()); // 6
gpu.dispose();
