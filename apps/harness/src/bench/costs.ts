// The benchmarks that are not of one algorithm's rate.
import type { Session } from '../command.ts';
import { describeChainCost, measureChainCost } from './chain-cost.ts';
import { describeFirstCost, measureFirstCost } from './first-cost.ts';
import { repeatsOf } from './fixture.ts';
import { describeFrameCost, measureFrameCost } from './frame-cost.ts';
import { describeLaunchCost, measureLaunchCost } from './launch-cost.ts';
import { describeMemoryCost, measureMemoryCost } from './memory-cost.ts';
import { describePayoffCost, measurePayoffCost } from './payoff-cost.ts';
import { describePeerCost, measurePeerCost } from './peer-cost.ts';
import { describeSortCost, measureSortCost } from './sort-cost.ts';
import { describeTextCost, measureTextCost } from './text-cost.ts';
import { describeWaitCost, measureWaitCost } from './wait-cost.ts';

export interface Checked {
  readonly problem: string | null;
}

interface Cost {
  readonly name: string;
  /** The field of the report that holds this benchmark's rows. */
  readonly field: string;
  run(session: Session): Promise<[rows: readonly Checked[], text: string]>;
}

function cost<Row extends Checked>(
  subject: string,
  measure: (session: Session) => Promise<Row[]>,
  describe: (rows: readonly Row[]) => string,
): Cost {
  const run: Cost['run'] = (session) => measure(session).then((rows) => [rows, describe(rows)]);
  return { name: `${subject}-cost`, field: `${subject}Cost`, run };
}

export const COSTS: readonly Cost[] = [
  // These take more samples, since wall-clock times scatter more than the device's own.
  cost('launch', (session) => measureLaunchCost(session.gpu, 5 * repeatsOf(session)), describeLaunchCost),
  cost('chain', (session) => measureChainCost(session.gpu, 25 * repeatsOf(session)), describeChainCost),
  cost('sort', measureSortCost, describeSortCost),
  cost('wait', measureWaitCost, describeWaitCost),
  cost('frame', ({ gpu }) => measureFrameCost(gpu), describeFrameCost),
  cost('first', measureFirstCost, describeFirstCost),
  cost('payoff', measurePayoffCost, describePayoffCost),
  cost('peer', measurePeerCost, describePeerCost),
  cost('memory', ({ gpu, settings }) => measureMemoryCost(gpu, settings.repeats), describeMemoryCost),
  cost('text', ({ gpu, settings }) => measureTextCost(gpu, settings.repeats), describeTextCost),
];
