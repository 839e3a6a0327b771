import type { Cell } from '../bench/algorithms.ts';
import { chooseSizes, largestSize, repeatsOf, withFixture } from '../bench/fixture.ts';
import { choose, workloadsNamed } from '../bench/workloads.ts';
import { type Finding, type Session, UsageError } from '../command.ts';
import { table } from '../table.ts';
import { SEARCHES, type Search } from './candidates.ts';
import { type Swept, sweep } from './sweep.ts';

function describe(rows: readonly (Cell & Swept)[]): string {
  const cells = rows.map(({ workload, log2Length, milliseconds, versusBuiltIn, tuning, problem }) => [
    workload,
    `2^${log2Length}`,
    milliseconds.toFixed(4),
    versusBuiltIn.toFixed(2),
    JSON.stringify(tuning),
    problem ? `WRONG: ${problem}` : 'right',
  ]);
  return table([['workload', 'items', 'ms', '× built in', 'best tuning', 'result'], ...cells]);
}

export async function tune(session: Session): Promise<Finding> {
  const { gpu, settings, progress } = session;
  const workloads = workloadsNamed(choose(settings.filter ?? '', Object.keys(SEARCHES)));
  const sizes = chooseSizes(session, [24]);
  if (sizes.some((size) => size > largestSize(gpu))) {
    throw new UsageError(`The largest size that this device can bind is ${largestSize(gpu)}.`);
  }
  const rows: (Cell & Swept)[] = [];
  for (const log2Length of sizes) {
    await withFixture(gpu, log2Length, async (fixture) => {
      for (const workload of workloads.filter(({ itemBytes }) => log2Length <= largestSize(gpu, itemBytes))) {
        progress(`${workload.name} at 2^${log2Length}`);
        const swept = await sweep(fixture, workload, SEARCHES[workload.name] as Search, repeatsOf(session));
        progress(
          `  ${swept.versusBuiltIn.toFixed(2)} times the built-in policy's rate: ${JSON.stringify(swept.tuning)}`,
        );
        rows.push({ workload: workload.name, log2Length, ...swept });
      }
    });
  }
  const profile = settings.profiles?.[0] ?? 'native';
  return { ok: rows.every(({ problem }) => !problem), result: { profile, rows }, text: describe(rows) };
}
