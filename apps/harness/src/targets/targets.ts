import { type Cell, measureCells } from '../bench/algorithms.ts';
import { benchAlgorithms } from '../bench/beside-cub.ts';
import { measureFirstCost } from '../bench/first-cost.ts';
import { largestSize, repeatsOf, runsAt } from '../bench/fixture.ts';
import { measureFrameCost } from '../bench/frame-cost.ts';
import { compareWithPeers } from '../bench/peer-cost.ts';
import { measureSortCost } from '../bench/sort-cost.ts';
import { measureWaitCost } from '../bench/wait-cost.ts';
import { workloadNamed } from '../bench/workloads.ts';
import { type Finding, type Session, UsageError } from '../command.ts';
import { openCapped, openProfile } from '../open-profile.ts';
import { table } from '../table.ts';
import {
  CAPPED,
  CAPPED_BYTES,
  PORTABLE_SCAN,
  PORTABLE_SORT,
  SPLATS,
  VERSUS_CUB,
  VERSUS_OWN,
  VERSUS_PEERS,
  VERSUS_TORCH,
} from './table.ts';
import { type Verdict, verdictsOf } from './verdicts.ts';

function describe(verdicts: readonly Verdict[], peersNote: string): string {
  const cells = verdicts.map(({ what, log2Length, unit, measured, bound, target, met }) => [
    what,
    `2^${log2Length}`,
    unit,
    measured?.toPrecision(3) ?? '-',
    `${bound === 'least' ? '≥' : '<'} ${Number(target.toPrecision(3))}`,
    met === null ? 'not measured' : met ? 'met' : 'MISSED',
  ]);
  const count = (met: Verdict['met']): number => verdicts.filter((each) => each.met === met).length;
  const summary = `${count(true)} met, ${count(false)} missed, ${count(null)} not measured. ${peersNote}`;
  return `${table([['figure', 'items', 'unit', 'measured', 'target', 'verdict'], ...cells])}\n\n${summary}`;
}

/** Measures every figure that has a target. Only a wrong result fails the command; a missed target does not. */
export async function targets(session: Session): Promise<Finding> {
  const { gpu, settings } = session;
  if (settings.profiles) throw new UsageError('targets chooses its own profiles.');
  const chosen = (goals: readonly Cell[]): Cell[] =>
    goals
      .filter(({ log2Length }) => settings.log2Lengths?.includes(log2Length) ?? true)
      .filter(
        ({ workload, log2Length }) =>
          log2Length <= largestSize(gpu) && runsAt(gpu, workloadNamed(workload), log2Length),
      )
      .map(({ workload, log2Length }) => ({ workload, log2Length }));
  const repeats = repeatsOf(session);
  const others = VERSUS_OWN.map((goal) => ({ ...goal, workload: goal.other }));

  const { rows, cub, torch } = await benchAlgorithms(
    session,
    chosen([...VERSUS_CUB, ...VERSUS_TORCH, ...VERSUS_OWN, ...others, SPLATS]),
  );
  using small = await openCapped(gpu, CAPPED_BYTES);
  const capped = await measureCells({ ...session, gpu: small }, chosen(CAPPED));
  const peerCost = await compareWithPeers({ profile: 'native', cells: chosen(VERSUS_PEERS), repeats });
  using plain = await openProfile('portable');
  const portable = {
    rows: await measureCells({ ...session, gpu: plain }, chosen([PORTABLE_SCAN])),
    peerCost: await compareWithPeers({ profile: 'portable', cells: chosen([PORTABLE_SORT]), repeats }),
  };
  const waits = {
    sortCost: await measureSortCost(session),
    waitCost: await measureWaitCost(session),
    frameCost: await measureFrameCost(gpu),
    firstCost: await measureFirstCost(session),
  };
  const figures = { rows, peerCost, ...waits, capped, portable };

  const verdicts = verdictsOf(figures);
  const problems = [rows, peerCost, ...Object.values(waits), capped, portable.rows, portable.peerCost]
    .flat()
    .flatMap(({ problem }) => problem ?? []);
  return {
    ok: cub.status !== 'failed' && torch.status !== 'failed' && problems.length === 0,
    result: {
      verdicts,
      cub: { status: cub.status, note: cub.note },
      torch: { status: torch.status, note: torch.note },
      ...figures,
    },
    text: [
      describe(verdicts, `CUB: ${cub.note}. PyTorch: ${torch.note}.`),
      ...problems.map((problem) => `WRONG: ${problem}.`),
    ].join('\n'),
  };
}
