// The benchmarks that are not of one algorithm's rate.
import type { Context } from '@gridlaunch/launch-core';
import { describeChainCost, measureChainCost } from './chain-cost.ts';
import { describeLaunchCost, measureLaunchCost } from './launch-cost.ts';
import { describeMemoryCost, measureMemoryCost } from './memory-cost.ts';
import { describeTextCost, measureTextCost } from './text-cost.ts';

export interface Checked {
  readonly problem: string | null;
}

interface Cost {
  readonly name: string;
  /** Of the report. */
  readonly field: string;
  run(gpu: Context, repeats: number): Promise<[rows: readonly Checked[], text: string]>;
}

function cost<Row extends Checked>(
  subject: string,
  measure: (gpu: Context, repeats: number) => Promise<Row[]>,
  describe: (rows: readonly Row[]) => string,
): Cost {
  const run: Cost['run'] = (gpu, repeats) => measure(gpu, repeats).then((rows) => [rows, describe(rows)]);
  return { name: `${subject}-cost`, field: `${subject}Cost`, run };
}

export const COSTS: readonly Cost[] = [
  // Wall-clock times scatter more than the device's own.
  cost('launch', (gpu, repeats) => measureLaunchCost(gpu, 5 * repeats), describeLaunchCost),
  cost('chain', (gpu, repeats) => measureChainCost(gpu, 25 * repeats), describeChainCost),
  cost('memory', measureMemoryCost, describeMemoryCost),
  cost('text', measureTextCost, describeTextCost),
];
