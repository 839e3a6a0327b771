// Holds measurements against the targets.
import { type Cell, cellIn, type Measured, type Row } from '../bench/algorithms.ts';
import { FIRST_LOG2_LENGTH, FIRST_WORKLOADS, type FirstCost } from '../bench/first-cost.ts';
import type { FrameCost } from '../bench/frame-cost.ts';
import { SCENES } from '../bench/frames/scenes.ts';
import type { PeerCost } from '../bench/peer-cost.ts';
import type { SortCost } from '../bench/sort-cost.ts';
import type { Comparison } from '../bench/waits/comparison.ts';
import { CALL_LOG2_LENGTH } from '../bench/waits/host-time.ts';
import * as goals from './table.ts';

export interface Figures {
  readonly rows: readonly Row[];
  readonly peerCost: readonly PeerCost[];
  readonly sortCost: readonly SortCost[];
  readonly waitCost: readonly Comparison[];
  readonly frameCost: readonly FrameCost[];
  readonly firstCost: readonly FirstCost[];
  /** The rows that were measured with workgroup memory capped at `CAPPED_BYTES`. */
  readonly capped: readonly Measured[];
  /** The rows that were measured with default limits and no subgroups. */
  readonly portable: { readonly rows: readonly Measured[]; readonly peerCost: readonly PeerCost[] };
}

export interface Verdict {
  readonly what: string;
  readonly log2Length: number;
  readonly unit: string;
  /** Null if it, or what it is compared to, did not run or gave a wrong result. */
  readonly measured: number | null;
  readonly bound: 'least' | 'most';
  readonly target: number;
  readonly met: boolean | null;
}

type Timed = Pick<Measured, 'milliseconds' | 'problem'> | undefined;

const timeOf = (row: Timed): number | null => (row && !row.problem ? row.milliseconds : null);

function speedUp(own: Timed, otherMilliseconds: number | null | undefined): number | null {
  const milliseconds = timeOf(own);
  return milliseconds && otherMilliseconds ? otherMilliseconds / milliseconds : null;
}

function atLeast({ workload, log2Length, least }: goals.RateTarget, unit: string, measured: number | null): Verdict {
  return {
    what: workload,
    log2Length,
    unit,
    measured,
    bound: 'least',
    target: least,
    met: measured === null ? null : measured >= least,
  };
}

function under(what: string, log2Length: number, unit: string, measured: number | null, target: number): Verdict {
  return { what, log2Length, unit, measured, bound: 'most', target, met: measured === null ? null : measured < target };
}

/** Our rate as a multiple of that of the fastest library which gave a right result. */
function versusFastest(rows: readonly PeerCost[], cell: Cell): number | null {
  const multiples = rows.flatMap((row) => (cellIn([row], cell) && speedUp(row, row.peerMilliseconds)) || []);
  return multiples.length > 0 ? Math.min(...multiples) : null;
}

export function verdictsOf({
  rows,
  peerCost,
  sortCost,
  waitCost,
  frameCost,
  firstCost,
  capped,
  portable,
}: Figures): Verdict[] {
  const { PORTABLE_SCAN, PORTABLE_SORT } = goals;
  const versusCub = (own: readonly Measured[], cell: Cell): number | null =>
    speedUp(cellIn(own, cell), cellIn(rows, cell)?.cubMilliseconds);
  const cost = (what: SortCost['what'], log2Length: number): Timed =>
    sortCost.find((row) => row.what === what && row.log2Length === log2Length);
  const call = timeOf(cost('call', CALL_LOG2_LENGTH));
  const size = goals.USUAL_SIZE;
  const ofLuma = portable.peerCost.filter(({ library }) => library === 'luma.gl');
  return [
    ...goals.VERSUS_CUB.map((goal) => atLeast(goal, '× CUB', versusCub(rows, goal))),
    ...goals.CAPPED.map((goal) => atLeast(goal, '× CUB, in 32 KiB', versusCub(capped, goal))),
    ...goals.VERSUS_TORCH.map((goal) =>
      atLeast(goal, '× torch.topk', speedUp(cellIn(rows, goal), cellIn(rows, goal)?.torchMilliseconds)),
    ),
    ...goals.VERSUS_PEERS.map((goal) => atLeast(goal, '× the faster library', versusFastest(peerCost, goal))),
    ...goals.VERSUS_OWN.map((goal) =>
      atLeast(
        goal,
        `× ${goal.other}`,
        speedUp(cellIn(rows, goal), timeOf(cellIn(rows, { ...goal, workload: goal.other }))),
      ),
    ),
    under(goals.SPLATS.workload, size, 'ms', timeOf(cellIn(rows, goals.SPLATS)), goals.MOST_SPLATS_MILLISECONDS),
    atLeast(PORTABLE_SCAN, '× CUB, portable', versusCub(portable.rows, PORTABLE_SCAN)),
    atLeast(PORTABLE_SORT, '× luma.gl, portable', versusFastest(ofLuma, PORTABLE_SORT)),
    atLeast(
      { workload: 'end-to-end', log2Length: size, least: goals.LEAST_END_TO_END },
      '× JavaScript',
      speedUp(cost('end-to-end', size), timeOf(cost('javascript', size))),
    ),
    under('call', CALL_LOG2_LENGTH, 'µs', call && 1000 * call, goals.MOST_CALL_MICROSECONDS),
    under('cold-start', 20, 'ms', timeOf(cost('cold-start', 20)), goals.MOST_COLD_MILLISECONDS),
    under(
      'call',
      CALL_LOG2_LENGTH,
      '× by hand',
      speedUp(cost('call-by-hand', CALL_LOG2_LENGTH), call),
      goals.MOST_CALL_MULTIPLE,
    ),
    under('end-to-end', size, 'ms', timeOf(cost('end-to-end', size)), goals.MOST_END_TO_END_MILLISECONDS),
    ...goals.WAITS.map(({ what, log2Length, most }) => {
      const row = waitCost.find((each) => each.what === what && each.log2Length === log2Length);
      return under(
        what,
        log2Length,
        '× the other way',
        row && !row.problem ? row.milliseconds / row.baseMilliseconds : null,
        most,
      );
    }),
    ...SCENES.flatMap(({ what, length }) => {
      const row = frameCost.find((each) => each.what === what && each.length === length && !each.problem);
      const [name, log2Length] = [`frame-of-${what}`, Math.round(Math.log2(length))];
      return [
        under(name, log2Length, 'ms on the host', timeOf(row), goals.MOST_FRAME_MILLISECONDS),
        under(name, log2Length, 'objects made', row?.made ?? null, 1),
      ];
    }),
    ...FIRST_WORKLOADS.map((workload) => {
      const row = firstCost.find((each) => each.workload === workload && each.log2Length === FIRST_LOG2_LENGTH);
      return under(workload, FIRST_LOG2_LENGTH, 'ms, first call', timeOf(row), goals.MOST_FIRST_CALL_MILLISECONDS);
    }),
  ];
}
