// What a program waits for apart from its kernels, each beside another way to do the same in the same run.
import type { Session } from '../command.ts';
import { adapterOf } from '../report.ts';
import { table } from '../table.ts';
import { measureFirstDemo } from './first-demo.ts';
import { repeatsOf } from './fixture.ts';
import type { Comparison } from './waits/comparison.ts';
import { measureCountedChain } from './waits/counted-chain.ts';
import { measureRoundTrip, measureTransfers } from './waits/transfers.ts';

export async function measureWaitCost(session: Session): Promise<Comparison[]> {
  const { gpu } = session;
  const [repeats, isSlow] = [repeatsOf(session), adapterOf(gpu).software];
  // Short waits take more samples, since their wall-clock times scatter more.
  return [
    await measureRoundTrip(gpu, 25 * repeats),
    ...(await measureCountedChain(gpu, isSlow ? 13 : 20, 5 * repeats)),
    ...(await measureTransfers(gpu, isSlow ? 16 : 24, Math.min(9, repeats))),
    ...(isSlow ? [] : await measureFirstDemo()),
  ];
}

const DESCRIPTIONS: Partial<Record<string, string>> = {
  'first-demo': 'the demo’s first run, beside JavaScript’s',
  'round-trip': 'a sum with its read, beside a copy and mapAsync',
  'counted-chain-wall': 'five algorithms with a device count, beside a host length',
  'counted-chain-gpu': 'the same in GPU time',
  write: 'write, beside the fastest way by hand',
  read: 'read({ into }), beside the fastest way by hand',
};

export function describeWaitCost(rows: readonly Comparison[]): string {
  const cells = rows.map(({ what, log2Length, milliseconds, baseMilliseconds, problem }) => [
    DESCRIPTIONS[what] ?? what,
    `2^${log2Length}`,
    milliseconds.toFixed(4),
    baseMilliseconds.toFixed(4),
    (milliseconds / baseMilliseconds).toFixed(2),
    problem ? `WRONG: ${problem}` : 'right',
  ]);
  return table([['what', 'items', 'ms', 'the other way', 'multiple', 'result'], ...cells]);
}
