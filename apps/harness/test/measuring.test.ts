// The commands that measure. No test reads their timings.
import { expect, test } from 'vitest';
import { inTurn } from '../../../test/matrix.ts';
import { COSTS } from '../src/bench/costs.ts';
import { WORKLOADS } from '../src/bench/workloads.ts';
import { report } from './command-line.ts';

test('bench gives the median of its samples', async () => {
  const { status, stderr, result } = await report('bench --filter reduce --sizes 14 --repeats 3 --no-cub');
  expect(status, stderr).toBe(0);
  expect(result.rows.map(({ samples }) => samples.length)).toEqual([3, 3]);
  for (const { milliseconds, samples } of result.rows) expect(milliseconds).toBe(samples.toSorted((a, b) => a - b)[1]);
});

async function bench(names) {
  const { status, stderr, result } = await report(`bench --filter ${names} --sizes 14 --repeats 1 --no-cub`);
  expect(status, stderr).toBe(0);
  return result;
}

const NAMES = WORKLOADS.map(({ name }) => name);

test('bench has every workload', () => {
  expect(NAMES.join(' ')).toBe(
    'copy reduce reduce-wrapping reduce-f32 fused-dot transform gather gather-unchecked ' +
      'exclusive-sum exclusive-sum-wrapping exclusive-sum-f32 histogram-256 ' +
      'select-half partition-half sum-by-key run-length-encode reduce-by-key ' +
      ['', '-f32', '-anded', '-sorted', '-equal'].map((keys) => `sort-keys${keys} `).join('') +
      'sort-pairs sort-columns sort-keys-counted argsort-f32 merge-sort merge-halves top-100 top-50-of-rows ' +
      'top-8-of-rows lower-bound set-union ' +
      ['keys', 'pairs', 'doubles', 'timestamps', 'zipf', 'few', 'prefixed'].map((keys) => `sort-${keys}-64 `).join('') +
      'copy-64 multiply-add-64 divide-64 push-half ' +
      'segmented-reduce segmented-sort segmented-reduce-rows' +
      ['-tiny', '-skewed', '-single'].map((shape) => ` segmented-reduce${shape} segmented-sort${shape}`).join('') +
      ' reduce-doubles-64 reduce-f32-exact exclusive-sum-f32-exact' +
      ' fill random expand-even expand-skewed cull-and-sort' +
      ' group-by-thousand group-by-million group-by-distinct group-by-skewed group-by-colliding join-unique quantiles-f32',
  );
});

// Each workload compiles kernels of its own, so they take turns.
test('bench verifies each workload', async () => {
  const [copy, ...others] = NAMES;
  const names = [copy, ...inTurn(others, 3)];
  const result = await bench(names);
  expect(result.rows.map(({ workload }) => workload)).toEqual(names);
  for (const { problem, milliseconds, samples, versusCopy, versusCub } of result.rows) {
    expect([problem, versusCub, milliseconds]).toEqual([null, null, samples[0]]);
    expect(versusCopy).toBe(result.rows[0].milliseconds / milliseconds);
  }
});

const problemsIn = (rows) => rows.map(({ problem }) => problem);

/** These take the longest, so they take turns. Each is what its rows must be. */
const SLOW_COSTS = {
  'sort-cost': (result) =>
    expect(result.sortCost.map(({ what, problem }) => `${what} ${problem}`)).toEqual(
      ['call', 'call-by-hand', 'cold-start', 'end-to-end', 'javascript'].map((what) => `${what} null`),
    ),
  'memory-cost': ({ memoryCost }) => expect(problemsIn(memoryCost)).toEqual(new Array(20).fill(null)),
  'text-cost': ({ textCost }) => expect(problemsIn(textCost)).toEqual(new Array(26).fill(null)),
};

test('bench verifies what launches, chains, frames, waits and other libraries cost', async () => {
  const result = await bench(COSTS.map(({ name }) => name).filter((name) => !(name in SLOW_COSTS)));
  expect(result.launchCost.map(({ way, problem }) => [way, problem])).toEqual([
    ['by-hand', null],
    ['launch', null],
    ['graph', null],
  ]);
  expect(result.chainCost.map(({ steps, problem }) => [steps, problem])).toEqual([
    [1, null],
    [100, null],
  ]);
  expect(result.frameCost.map(({ what, made, problem }) => [what, made, problem])).toEqual([
    ['particles', 0, null],
    ['splats', 0, null],
  ]);
  const waits = [...result.waitCost, ...result.firstCost, ...result.payoffCost];
  expect([waits.length, waits.filter(({ problem }) => problem)]).toEqual([9, []]);
  expect(result.firstCost[0].wgslBytes).toBeGreaterThan(1000);
  expect(result.peerCost.map((row) => [row.workload, row.library, row.problem, row.peerProblem])).toEqual(
    ['exclusive-sum', 'sort-keys', 'sort-pairs'].flatMap((workload) =>
      ['playcanvas', 'luma.gl'].map((library) => [workload, library, null, null]),
    ),
  );
});

test.each(inTurn(Object.keys(SLOW_COSTS), 3))('bench verifies %s', async (name) => SLOW_COSTS[name](await bench(name)));

test('targets measures those of the sizes that it is given, and lists the rest', async () => {
  const { status, stderr, result } = await report('targets --sizes 16 --repeats 1');
  expect(status, stderr).toBe(0);
  const rates = result.verdicts.filter(({ bound, what }) => bound === 'least' && what !== 'end-to-end');
  expect(rates.filter(({ met }) => met !== null).map(({ what, log2Length }) => `${what} ${log2Length}`)).toEqual([
    'exclusive-sum 16',
    'sort-keys 16',
    'sort-pairs 16',
  ]);
  expect(rates).toHaveLength(119);
});

test('tune gives the fastest of the policies that it tried, and verifies it', async () => {
  const { status, stderr, result } = await report('tune --filter reduce --sizes 14 --repeats 1');
  expect(status, stderr).toBe(0);
  const [{ tuning, tried, problem }] = result.rows;
  const lastStage = tried.slice(-7).toSorted((a, b) => a.milliseconds - b.milliseconds);
  expect([result.rows.length, tried.length, problem, tuning]).toEqual([1, 24, null, lastStage[0].tuning]);
  expect(tried.map((each) => each.tuning)).toContainEqual({ version: 1, reduce: { threads: 256, quads: 8 } });
});

test('demo finds the known figures of the flights', async () => {
  const { status, stderr, result } = await report('demo');
  expect(status, stderr).toBe(0);
  expect(result).toMatchObject({
    flights: 3_000_000,
    totalDelay: 20_003_603,
    origins: 229,
    bytesUp: 24_000_000,
    problem: null,
  });
  expect(result.airports[0]).toEqual({ code: 'ORD', delay: 1_542_589, flights: 166_341 });
});
