// The temperature of a plate with one hot edge, by Jacobi iteration. One kernel iterates until it has converged.
import '@gridlaunch/launch-core/cooperative';
import { atomic, createContext, defineKernel, f32, inout, u32 } from '@gridlaunch/launch-core';

const SIDE = 32;
const TOLERANCE = 1e-3;

const jacobi = defineKernel({
  name: 'jacobi',
  params: { plate: inout(f32), side: u32, tolerance: f32, lastChange: atomic(u32) },
  code: /* wgsl */ `
    fn main(t: Thread) {
      let cell: u32 = (t.globalId.y + 1) * side + t.globalId.x + 1;
      for (var sweep: u32 = 1; ; sweep++) {
        let next: f32 = (plate[cell - 1] + plate[cell + 1] + plate[cell - side] + plate[cell + side]) / 4;
        gridSync();
        if (abs(next - plate[cell]) > tolerance) { atomicMax(&lastChange[0], sweep); }
        plate[cell] = next;
        gridSync();
        if (atomicLoad(&lastChange[0]) < sweep) { break; }
      }
    }`,
});

function solveOnCpu(start) {
  const isInner = (index) => index > 0 && index < SIDE - 1;
  for (let plate = start, sweeps = 1; ; sweeps++) {
    const next = plate.map((value, cell) =>
      isInner(cell % SIDE) && isInner(Math.floor(cell / SIDE))
        ? (plate[cell - 1] + plate[cell + 1] + plate[cell - SIDE] + plate[cell + SIDE]) / 4
        : value,
    );
    if (next.every((value, cell) => Math.abs(value - plate[cell]) <= TOLERANCE)) return { plate: next, sweeps };
    plate = next;
  }
}

const start = new Float32Array(SIDE * SIDE).fill(100, 0, SIDE);
const gpu = await createContext();
const [plate, lastChange] = [gpu.upload(start), gpu.scalar(u32)];
gpu.launch(
  jacobi,
  { items: [SIDE - 2, SIDE - 2], cooperative: true },
  { plate, side: SIDE, tolerance: TOLERANCE, lastChange },
);
const [result, changed] = await Promise.all([plate.read(), lastChange.read()]);
gpu.dispose();

// Rounding may move the last sweep by a few, each of which changes a cell by about the tolerance.
const expected = solveOnCpu(start);
console.log(Math.abs(changed + 1 - expected.sweeps) <= 3); // true
console.log(result.every((value, cell) => Math.abs(value - expected.plate[cell]) < 5 * TOLERANCE)); // true
console.log(result[(SIDE / 2) * SIDE + SIDE / 2].toFixed(0)); // 23
