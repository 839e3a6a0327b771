import { type Finding, type Session, UsageError } from '../command.ts';
import { type Cell, cellsAt, describeRows } from './algorithms.ts';
import { benchAlgorithms } from './beside-cub.ts';
import { type Checked, COSTS } from './costs.ts';
import { chooseSizes, largestSize, repeatsOf, runsAt } from './fixture.ts';
import { warmMillisecondsFor } from './measure.ts';
import { choose, WORKLOADS, workloadsNamed } from './workloads.ts';

function cellsOf(session: Session, chosen: readonly string[]): Cell[] {
  const { gpu, settings } = session;
  const [workloads, sizes] = [workloadsNamed(chosen), chooseSizes(session, [20, 24, 28])];
  const unbound = workloads.find((each) => !sizes.some((size) => runsAt(gpu, each, size)));
  if (unbound && settings.filter) {
    throw new UsageError(
      `The largest size of ${unbound.name} that this device can bind is ${largestSize(gpu, unbound.itemBytes)}.`,
    );
  }
  return cellsAt(gpu, workloads, sizes);
}

export async function bench(session: Session): Promise<Finding> {
  const { gpu, settings, progress } = session;
  const chosen = choose(
    settings.filter ?? '',
    [...WORKLOADS, ...COSTS].map(({ name }) => name),
  );
  const cells = cellsOf(session, chosen);
  const costs: Record<string, readonly Checked[]> = {};
  const sections: string[] = [];
  for (const { name, field, run } of COSTS) {
    costs[field] = [];
    if (!chosen.includes(name)) continue;
    progress(name);
    const [rows, text] = await run(session);
    costs[field] = rows;
    sections.push(text);
  }
  const { rows, cub, torch } = await benchAlgorithms(session, cells);
  const warmMilliseconds = warmMillisecondsFor(gpu);
  if (rows.length > 0) sections.unshift(describeRows(rows, repeatsOf(session), warmMilliseconds, cub, torch));
  const profile = settings.profiles?.[0] ?? 'native';
  return {
    ok:
      cub.status !== 'failed' &&
      torch.status !== 'failed' &&
      [rows, ...Object.values(costs)].flat().every(({ problem }) => !problem),
    result: {
      profile,
      warmMilliseconds,
      cub: { status: cub.status, note: cub.note },
      torch: { status: torch.status, note: torch.note },
      rows,
      ...costs,
    },
    text: sections.join('\n\n'),
  };
}
