import { equal } from '@gridlaunch/testing';
import { asyncBufferFromFile } from 'hyparquet';
import { type Finding, messageOf, type Session } from '../command.ts';
import { median } from '../median.ts';
import { adapterOf } from '../report.ts';
import { grouped, table } from '../table.ts';
import { findFlights } from './find-flights.ts';
import { type Analysis, DATA_ADVICE, DATA_FILE, LATE_MINUTES, type Ranking } from './flights.ts';
import { analyzeInJavaScript } from './in-javascript.ts';
import { analyzeOnGpu, type GpuRun } from './on-gpu.ts';
import { readFlights } from './read-flights.ts';
import { openArquero } from './with-arquero.ts';

const IN_SOFTWARE =
  'This adapter is software that imitates a GPU on the CPU. It is slower than JavaScript, and its times say nothing about a GPU.';

interface Runs<Result> {
  readonly results: readonly Result[];
  /** Wall-clock milliseconds: of the first run, which compiles, and the median of the rest. */
  readonly first: number;
  readonly warm: number;
}

async function timeRuns<Result>(
  repeats: number,
  work: () => Result | Promise<Result>,
  settle?: () => Promise<unknown>,
): Promise<Runs<Result>> {
  const results: Result[] = [];
  const times: number[] = [];
  while (results.length <= repeats) {
    const start = performance.now();
    results.push(await work());
    times.push(performance.now() - start);
    await settle?.();
  }
  return { results, first: times[0] as number, warm: median(times.slice(1)) };
}

function disagreement(runs: readonly GpuRun[], expected: Analysis): string | null {
  try {
    for (const { analysis } of runs) equal(analysis, expected, "the GPU's analysis");
    return null;
  } catch (error) {
    return messageOf(error);
  }
}

function airportTable({ airports }: Ranking): string {
  return table([
    ['airport', 'minutes late', 'flights'],
    ...airports.map((each) => [each.code, grouped(each.delay), grouped(each.flights)]),
  ]);
}

export async function demo({ gpu, progress }: Session): Promise<Finding> {
  const { software } = adapterOf(gpu);
  const repeats = software ? 1 : 7;
  const path = findFlights();
  if (!path) throw new Error(DATA_ADVICE);
  progress(`Reading ${DATA_FILE}`);
  const flights = await readFlights(await asyncBufferFromFile(path), ['delay']);
  progress('Computing in JavaScript');
  const host = await timeRuns(repeats, () => analyzeInJavaScript(flights));
  // Arquero is skipped beside a software adapter, where the comparison would mean nothing and take seconds.
  const withArquero = software ? undefined : await openArquero();
  if (withArquero) progress('Computing with Arquero');
  const library = withArquero && (await timeRuns(repeats, () => withArquero(flights)));
  progress(`Computing with WebGPU${software ? ', in software, which is slower than JavaScript' : ''}`);
  // A first run may use stand-in kernels, so the later ones wait until the full kernels have compiled.
  const device = await timeRuns(
    repeats,
    () => analyzeOnGpu(gpu, flights),
    () => gpu.prepare(() => {}),
  );

  const { analysis, bytesUp, bytesDown } = device.results[0] as GpuRun;
  const problem = disagreement(device.results, host.results[0] as Analysis);
  const { late } = analysis;
  const text = [
    `${grouped(flights.delay.length)} flights from ${analysis.origins} airports were ${grouped(analysis.totalDelay)} minutes late in all.`,
    table([
      ['percentile', ...analysis.percentiles.map(({ percent }) => `${percent}%`)],
      ['minutes late', ...analysis.percentiles.map(({ delay }) => `${delay}`)],
    ]),
    airportTable(analysis),
    `${grouped(late.flights)} flights from ${late.origins} airports were more than ${LATE_MINUTES} minutes late.`,
    airportTable(late),
    table([
      ['whole hours late', ...late.delayCounts.map((_, hours) => `${hours}`)],
      ['flights', ...late.delayCounts.map(grouped)],
    ]),
    table([
      ['wall-clock ms', 'first run', `median of ${repeats} more`],
      ['WebGPU', device.first.toFixed(1), device.warm.toFixed(1)],
      ['JavaScript', host.first.toFixed(1), host.warm.toFixed(1)],
      ...(library ? [['Arquero', library.first.toFixed(1), library.warm.toFixed(1)]] : []),
    ]),
    `WebGPU ran at ${(host.warm / device.warm).toPrecision(2)} times JavaScript's speed, transfers included: ${grouped(bytesUp)} bytes up, ${grouped(bytesDown)} down.`,
    ...(software ? [IN_SOFTWARE] : []),
    problem ? `WRONG: ${problem}.` : 'Every figure matches plain JavaScript.',
  ].join('\n\n');

  const milliseconds = {
    gpuFirst: device.first,
    gpu: device.warm,
    javaScriptFirst: host.first,
    javaScript: host.warm,
    arqueroFirst: library?.first ?? null,
    arquero: library?.warm ?? null,
  };
  const result = { flights: flights.delay.length, ...analysis, milliseconds, bytesUp, bytesDown, problem };
  return { ok: problem === null, result, text };
}
