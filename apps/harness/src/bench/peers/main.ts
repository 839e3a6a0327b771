// The program that times other WebGPU libraries beside gridlaunch.
import './browser-globals.ts';
import { messageOf } from '../../command.ts';
import { openProfile } from '../../open-profile.ts';
import { answer } from '../apart.ts';
import { withFixture } from '../fixture.ts';
import { measure } from '../measure.ts';
import { type PeerCost, type PeerQuestion, SOLE_PEERS } from '../peer-cost.ts';
import { workloadNamed } from '../workloads.ts';
import { openPeers } from './open-peers.ts';
import { timePeer } from './time-peer.ts';

await answer(async ({ profile, cells, repeats }: PeerQuestion) => {
  const gpu = await openProfile(profile);
  const peers = await openPeers(gpu.device);
  const rows: PeerCost[] = [];
  for (const cell of cells) {
    const announce = (library: string): void => console.error(`${cell.workload} at 2^${cell.log2Length} by ${library}`);
    await withFixture(gpu, cell.log2Length, async (fixture) => {
      announce('gridlaunch');
      const own = await measure(fixture, workloadNamed(cell.workload), repeats, console.error);
      for (const peer of peers.filter(({ library }) => (SOLE_PEERS[cell.workload] ?? library) === library)) {
        announce(peer.library);
        const theirs = await timePeer(fixture, peer, cell.workload, repeats).then(
          (peerMilliseconds) => ({
            peerMilliseconds,
            peerProblem: null,
            versusPeer: peerMilliseconds / own.milliseconds,
          }),
          (error) => ({ peerMilliseconds: null, peerProblem: messageOf(error), versusPeer: null }),
        );
        rows.push({ ...cell, ...own, library: peer.library, ...theirs });
      }
    });
  }
  return rows;
});
