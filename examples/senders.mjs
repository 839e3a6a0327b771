import { gpuScheduler, isRaised, just, on, syncWait, thenValue, uponError } from '@gridlaunch/execution';
import { createContext, deviceFn, f32 } from '@gridlaunch/launch-core';

const root = deviceFn({
  params: { x: f32 },
  returns: f32,
  errors: { negative: f32 },
  code: 'if (x < 0.0) { raise(negative, x); } return sqrt(x);',
});

const gpu = await createContext();
const fourthRoot = (x) =>
  on(gpuScheduler(gpu), just(x).pipe(thenValue(root), thenValue(root))).pipe(
    thenValue((result) => result.toFixed(2)),
    uponError((error) => (isRaised(error, 'negative') ? `${error.payload} has none` : Promise.reject(error))),
  );
console.log(...(await syncWait(fourthRoot(81)))); // 3.00
console.log(...(await syncWait(fourthRoot(-4)))); // -4 has none
gpu.dispose();
