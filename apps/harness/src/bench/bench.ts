import type { Context } from '@gridlaunch/launch-core';
import { type Finding, messageOf, type Session, UsageError } from '../command.ts';
import { adapterOf } from '../report.ts';
import { table } from '../table.ts';
import { type CubRun, hasNvcc, timeCub } from './cub.ts';
import { describeLaunchCost, measureLaunchCost } from './launch-cost.ts';
import { type Measurement, measure, WARM_MILLISECONDS } from './measure.ts';
import { createFixture, WORKLOADS } from './workloads.ts';

interface Measured extends Measurement {
  readonly workload: string;
  readonly log2Length: number;
}

interface Row extends Measured {
  /** Rates as multiples of the others', so more is faster. */
  readonly versusCopy: number;
  readonly cubMilliseconds: number | null;
  readonly versusCub: number | null;
}

interface CubOutcome {
  readonly status: 'measured' | 'absent' | 'failed';
  readonly note: string;
  readonly run?: CubRun;
}

const LAUNCH_COST = 'launch-cost';

function chooseSizes(gpu: Context, wanted: readonly number[] | undefined): readonly number[] {
  const largest = Math.floor(Math.log2(Math.min(gpu.limits.maxStorageBufferBindingSize, gpu.limits.maxBufferSize) / 4));
  if (wanted?.some((size) => size > largest))
    throw new UsageError(`The largest size that this device can bind is ${largest}.`);
  return wanted ?? (adapterOf(gpu).software ? [16] : [20, 24, 28].filter((size) => size <= largest));
}

async function compareWithCub(
  { gpu, settings, progress }: Session,
  sizes: readonly number[],
  repeats: number,
): Promise<CubOutcome> {
  if (!settings.withCub) return { status: 'absent', note: 'left out' };
  if (adapterOf(gpu).vendor !== 'nvidia') return { status: 'absent', note: 'the adapter is not an NVIDIA GPU' };
  if (!(await hasNvcc())) return { status: 'absent', note: 'nvcc is not on the PATH' };
  progress('Compiling and timing CUB');
  try {
    const run = await timeCub(sizes, repeats);
    return { status: 'measured', note: `${run.version} on ${run.device}`, run };
  } catch (error) {
    return { status: 'failed', note: messageOf(error) };
  }
}

function describe(rows: readonly Row[], repeats: number, cub: CubOutcome): string {
  const rate = (log2Length: number, milliseconds: number | null): string =>
    milliseconds ? String(Number((2 ** log2Length / milliseconds / 1e6).toPrecision(3))) : '-';
  const cells = rows.map((row) => [
    row.workload,
    `2^${row.log2Length}`,
    row.milliseconds.toFixed(4),
    rate(row.log2Length, row.milliseconds),
    row.versusCopy.toFixed(2),
    rate(row.log2Length, row.cubMilliseconds),
    row.versusCub?.toFixed(3) ?? '-',
    row.problem ? 'WRONG' : 'right',
  ]);
  return [
    table([['workload', 'items', 'ms', 'G items/s', '× copy', 'CUB G items/s', '× CUB', 'result'], ...cells]),
    '',
    `Random u32. Medians of ${repeats} GPU-timed runs after ${WARM_MILLISECONDS} ms of warm-up. CUB: ${cub.note}.`,
    ...rows.filter(({ problem }) => problem).map((row) => `${row.workload} at 2^${row.log2Length}: ${row.problem}.`),
  ].join('\n');
}

/** The algorithms whose names contain `filter`, with the copy that they are compared to. */
async function benchAlgorithms(
  session: Session,
  filter: string,
  repeats: number,
): Promise<{ rows: Row[]; cub: CubOutcome }> {
  const { gpu, settings, progress } = session;
  if (!WORKLOADS.some(({ name }) => name.includes(filter)))
    return { rows: [], cub: { status: 'absent', note: 'left out' } };
  const workloads = WORKLOADS.filter(({ name }) => name === 'copy' || name.includes(filter));
  const sizes = chooseSizes(gpu, settings.log2Lengths);

  const measured: Measured[] = [];
  for (const log2Length of sizes) {
    await gpu.scope(async () => {
      const fixture = createFixture(gpu, 2 ** log2Length);
      for (const workload of workloads) {
        progress(`[${measured.length + 1}/${sizes.length * workloads.length}] ${workload.name} at 2^${log2Length}`);
        measured.push({ workload: workload.name, log2Length, ...(await measure(fixture, workload, repeats)) });
      }
    });
    gpu.trim();
  }

  const cub = await compareWithCub(session, sizes, repeats);
  const rows = measured.map((own): Row => {
    const timeIn = (times: CubRun['times'] = [], workload = own.workload): number | null =>
      times.find((each) => each.workload === workload && each.log2Length === own.log2Length)?.milliseconds ?? null;
    const cubMilliseconds = timeIn(cub.run?.times);
    const versusCopy = (timeIn(measured, 'copy') as number) / own.milliseconds;
    return { ...own, versusCopy, cubMilliseconds, versusCub: cubMilliseconds && cubMilliseconds / own.milliseconds };
  });
  return { rows, cub };
}

export async function bench(session: Session): Promise<Finding> {
  const { gpu, settings, progress } = session;
  const { filter = '', repeats = adapterOf(gpu).software ? 3 : 21 } = settings;
  const names = [...WORKLOADS.map(({ name }) => name), LAUNCH_COST];
  if (!names.some((name) => name.includes(filter))) {
    throw new UsageError(`No workload matches "${filter}". The workloads are ${names.join(', ')}.`);
  }
  if (LAUNCH_COST.includes(filter)) progress(LAUNCH_COST);
  // Wall-clock times scatter more than the device's own.
  const launchCost = LAUNCH_COST.includes(filter) ? await measureLaunchCost(gpu, 5 * repeats) : [];
  const { rows, cub } = await benchAlgorithms(session, filter, repeats);
  const result = {
    profile: settings.profiles?.[0] ?? 'native',
    warmMilliseconds: WARM_MILLISECONDS,
    cub: { status: cub.status, note: cub.note },
    rows,
    launchCost,
  };
  const sections = [
    rows.length > 0 && describe(rows, repeats, cub),
    launchCost.length > 0 && describeLaunchCost(launchCost),
  ];
  return {
    ok: cub.status !== 'failed' && [...rows, ...launchCost].every(({ problem }) => !problem),
    result,
    text: sections.filter(Boolean).join('\n\n'),
  };
}
