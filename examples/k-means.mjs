// Lloyd's algorithm, to convergence. The host looks at the device only once in many iterations.
import { bulk, enqueue, gpuScheduler, just, on, repeatUntil, syncWait } from '@gridlaunch/execution';
import {
  atomic,
  bool,
  createContext,
  defineKernel,
  deviceFn,
  i32,
  inout,
  input,
  u32,
  vec,
} from '@gridlaunch/launch-core';
import { fill, sum } from '@gridlaunch/primitives';

const [N, K] = [20_000, 12];
const Point = vec(i32, 2);

// With whole coordinates the sums are exact in any order, so the CPU must find the very same means.
const assign = defineKernel({
  name: 'assign',
  params: { points: input(Point), means: input(Point), totals: atomic(i32) },
  code: /* wgsl */ `
    fn distanceTo(point: vec2i, mean: u32) -> i32 { return dot(point - means[mean], point - means[mean]); }
    fn main(t: Thread) {
      let point = points[t.index];
      var nearest = 0u;
      for (var mean = 1u; mean < countOf(means); mean++) {
        if (distanceTo(point, mean) < distanceTo(point, nearest)) { nearest = mean; }
      }
      for (var part = 0u; part < 3; part++) { atomicAdd(&totals[3 * nearest + part], vec3(point, 1)[part]); }
    }`,
});

const update = defineKernel({
  name: 'update',
  params: { means: inout(Point), totals: input(i32), moved: inout(u32) },
  code: /* wgsl */ `
    fn main(t: Thread) {
      let total = vec3(totals[3 * t.index], totals[3 * t.index + 1], totals[3 * t.index + 2]);
      let mean = select(means[t.index], total.xy / total.z, total.z > 0);
      moved[t.index] = u32(any(mean != means[t.index]));
      means[t.index] = mean;
    }`,
});

const noneMoved = deviceFn({ params: { moved: u32 }, returns: bool, code: 'moved == 0' });

function onCpu(points) {
  for (let means = points.slice(0, K); ; ) {
    const totals = means.map(() => [0, 0, 0]);
    for (const [x, y] of points) {
      const distances = means.map(([a, b]) => (x - a) ** 2 + (y - b) ** 2);
      const nearest = distances.indexOf(Math.min(...distances));
      totals[nearest] = totals[nearest].map((total, part) => total + [x, y, 1][part]);
    }
    const next = totals.map(([x, y, count], mean) =>
      count ? [Math.trunc(x / count), Math.trunc(y / count)] : means[mean],
    );
    if (next.join() === means.join()) return means;
    means = next;
  }
}

let seed = 1;
const coordinate = () => {
  seed = (seed * 48_271) % 2_147_483_647;
  return seed % 10_000;
};
const hostPoints = Array.from({ length: N }, () => [coordinate(), coordinate()]);

const gpu = await createContext();
const [points, means] = [gpu.upload(Point, hostPoints), gpu.upload(Point, hostPoints.slice(0, K))];
const [totals, moved] = [gpu.alloc(i32, 3 * K), gpu.alloc(u32, K)];

const kMeans = just().pipe(
  enqueue(() => [points, means, fill(totals, 0)]),
  bulk(N, assign),
  enqueue(() => [means, totals, moved]),
  bulk(K, update),
  enqueue(() => sum(moved)),
  repeatUntil(noneMoved),
);
await syncWait(on(gpuScheduler(gpu), kMeans));

console.log((await means.read()).join() === onCpu(hostPoints).join()); // true
gpu.dispose();
