// Other WebGPU libraries, on the same device and inputs. They expect a browser's globals, so they run apart.
import type { ProfileName } from '@gridlaunch/testing';
import type { Session } from '../command.ts';
import { table } from '../table.ts';
import type { Cell, Measured } from './algorithms.ts';
import { ask } from './apart.ts';
import { chooseSizes, repeatsOf } from './fixture.ts';

export const PEER_WORKLOADS = ['exclusive-sum', 'sort-keys', 'sort-pairs'];

/** The workloads that only one library has, with its name. They are meant for 2^24 items. */
export const SOLE_PEERS: Readonly<Record<string, string>> = {
  'group-by-thousand': 'luma.gl',
  'group-by-million': 'luma.gl',
  'join-unique': 'luma.gl',
  'cull-and-sort': 'playcanvas',
};

/** One comparison with another library. The inherited measurement is gridlaunch's own. */
export interface PeerCost extends Measured {
  readonly library: string;
  /** Null if the library failed or gave a wrong result, which `peerProblem` then tells. */
  readonly peerMilliseconds: number | null;
  readonly peerProblem: string | null;
  /** gridlaunch's rate as a multiple of the library's. */
  readonly versusPeer: number | null;
}

export interface PeerQuestion {
  readonly profile: ProfileName | undefined;
  readonly cells: readonly Cell[];
  readonly repeats: number;
}

export async function compareWithPeers(question: PeerQuestion): Promise<PeerCost[]> {
  return question.cells.length === 0 ? [] : ask('peers', question);
}

export function measurePeerCost(session: Session): Promise<PeerCost[]> {
  const cells = chooseSizes(session, [16, 20, 24, 28]).flatMap((log2Length) => {
    const workloads = [...PEER_WORKLOADS, ...(log2Length >= 20 && log2Length <= 24 ? Object.keys(SOLE_PEERS) : [])];
    return workloads.map((workload) => ({ workload, log2Length }));
  });
  return compareWithPeers({ profile: session.settings.profiles?.[0], cells, repeats: repeatsOf(session) });
}

export function describePeerCost(rows: readonly PeerCost[]): string {
  const cells = rows.map((row) => [
    `${row.workload} beside ${row.library}`,
    `2^${row.log2Length}`,
    row.milliseconds.toFixed(4),
    row.peerMilliseconds?.toFixed(4) ?? '-',
    row.versusPeer?.toFixed(2) ?? '-',
    row.problem ? `WRONG: ${row.problem}` : row.peerProblem ? `theirs: ${row.peerProblem}` : 'right',
  ]);
  return table([['other libraries', 'items', 'ms', 'their ms', '× theirs', 'result'], ...cells]);
}
