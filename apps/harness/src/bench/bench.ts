import type { Context } from '@gridlaunch/launch-core';
import { type Finding, messageOf, type Session, UsageError } from '../command.ts';
import { adapterOf } from '../report.ts';
import { table } from '../table.ts';
import { type Checked, COSTS } from './costs.ts';
import { type CubRun, hasNvcc, timeCub } from './cub.ts';
import { createFixture, type Workload } from './fixture.ts';
import { type Measurement, measure, warmMillisecondsFor } from './measure.ts';
import { WORKLOADS } from './workloads.ts';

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

function largestSize({ limits }: Context, itemBytes: number): number {
  return Math.floor(Math.log2(Math.min(limits.maxStorageBufferBindingSize, limits.maxBufferSize) / itemBytes));
}

function runsAt(gpu: Context, { inPieces, itemBytes }: Workload, log2Length: number): boolean {
  return inPieces || log2Length <= largestSize(gpu, itemBytes);
}

function chooseSizes(gpu: Context, wanted: readonly number[] | undefined): readonly number[] {
  return wanted ?? (adapterOf(gpu).software ? [16] : [20, 24, 28].filter((size) => size <= largestSize(gpu, 4)));
}

async function compareWithCub(
  { gpu, settings, progress }: Session,
  workloads: readonly string[],
  sizes: readonly number[],
  repeats: number,
): Promise<CubOutcome> {
  if (!settings.withCub) return { status: 'absent', note: 'left out' };
  if (adapterOf(gpu).vendor !== 'nvidia') return { status: 'absent', note: 'the adapter is not an NVIDIA GPU' };
  if (!(await hasNvcc())) return { status: 'absent', note: 'nvcc is not on the PATH' };
  progress('Compiling and timing CUB');
  try {
    const run = await timeCub(workloads, sizes, repeats, warmMillisecondsFor(gpu));
    return { status: 'measured', note: `${run.version} on ${run.device}`, run };
  } catch (error) {
    return { status: 'failed', note: messageOf(error) };
  }
}

function describe(rows: readonly Row[], repeats: number, warmMilliseconds: number, cub: CubOutcome): string {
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
    `Random u32. Medians of ${repeats} GPU-timed runs after ${warmMilliseconds} ms of warm-up. CUB: ${cub.note}.`,
    ...rows.filter(({ problem }) => problem).map((row) => `${row.workload} at 2^${row.log2Length}: ${row.problem}.`),
  ].join('\n');
}

/** The algorithms that are `chosen`, with the copy that they are compared to. */
async function benchAlgorithms(
  session: Session,
  chosen: readonly string[],
  repeats: number,
): Promise<{ rows: Row[]; cub: CubOutcome }> {
  const { gpu, settings, progress } = session;
  if (!WORKLOADS.some(({ name }) => chosen.includes(name)))
    return { rows: [], cub: { status: 'absent', note: 'left out' } };
  const workloads = WORKLOADS.filter(({ name }) => name === 'copy' || chosen.includes(name));
  const sizes = chooseSizes(gpu, settings.log2Lengths);
  const unbound = workloads.find(
    (each) => chosen.includes(each.name) && !sizes.some((size) => runsAt(gpu, each, size)),
  );
  if (unbound && settings.filter) {
    throw new UsageError(
      `The largest size of ${unbound.name} that this device can bind is ${largestSize(gpu, unbound.itemBytes)}.`,
    );
  }

  const measured: Measured[] = [];
  for (const log2Length of sizes) {
    await gpu.scope(async () => {
      const fixture = createFixture(gpu, 2 ** log2Length);
      for (const workload of workloads.filter((each) => runsAt(gpu, each, log2Length))) {
        progress(`[${measured.length + 1}/${sizes.length * workloads.length}] ${workload.name} at 2^${log2Length}`);
        const found = await measure(fixture, workload, repeats);
        // A run that is cut short still leaves its figures.
        progress(`  ${found.milliseconds.toFixed(4)} ms, ${found.problem ?? 'right'}`);
        measured.push({ workload: workload.name, log2Length, ...found });
      }
    });
    gpu.trim();
  }

  const cub = await compareWithCub(
    session,
    workloads.map(({ name }) => name),
    sizes,
    repeats,
  );
  const rows = measured.map((own): Row => {
    const timeIn = (times: CubRun['times'] = [], workload = own.workload): number | null =>
      times.find((each) => each.workload === workload && each.log2Length === own.log2Length)?.milliseconds ?? null;
    const cubMilliseconds = timeIn(cub.run?.times);
    const versusCopy = (timeIn(measured, 'copy') as number) / own.milliseconds;
    return { ...own, versusCopy, cubMilliseconds, versusCub: cubMilliseconds && cubMilliseconds / own.milliseconds };
  });
  return { rows, cub };
}

/** Each term between commas is a whole name, or else a part of names. */
function choose(filter: string): string[] {
  const names = [...WORKLOADS, ...COSTS].map(({ name }) => name);
  return filter.split(',').flatMap((term) => {
    const matches = names.includes(term) ? [term] : names.filter((name) => name.includes(term));
    if (matches.length === 0)
      throw new UsageError(`No workload matches "${term}". The workloads are ${names.join(', ')}.`);
    return matches;
  });
}

export async function bench(session: Session): Promise<Finding> {
  const { gpu, settings, progress } = session;
  const { filter = '', repeats = adapterOf(gpu).software ? 3 : 21 } = settings;
  const chosen = choose(filter);
  const costs: Record<string, readonly Checked[]> = {};
  const sections: string[] = [];
  for (const { name, field, run } of COSTS) {
    costs[field] = [];
    if (!chosen.includes(name)) continue;
    progress(name);
    const [rows, text] = await run(gpu, repeats);
    costs[field] = rows;
    sections.push(text);
  }
  const { rows, cub } = await benchAlgorithms(session, chosen, repeats);
  const warmMilliseconds = warmMillisecondsFor(gpu);
  if (rows.length > 0) sections.unshift(describe(rows, repeats, warmMilliseconds, cub));
  const profile = settings.profiles?.[0] ?? 'native';
  return {
    ok: cub.status !== 'failed' && [rows, ...Object.values(costs)].flat().every(({ problem }) => !problem),
    result: { profile, warmMilliseconds, cub: { status: cub.status, note: cub.note }, rows, ...costs },
    text: sections.join('\n\n'),
  };
}
