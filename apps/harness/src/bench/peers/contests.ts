// How a library is given each workload, and how its result is checked.
import type { Fixture } from '../fixture.ts';
import { checkCopy, checkExclusiveSum, checkSortedPairs, type Problem } from '../verify.ts';
import { splatDepths } from '../workloads/frames.ts';
import { GROUPINGS, type GroupingName, joinKeys, scattered } from '../workloads/tables.ts';
import type { Peer, PeerJob } from './peer.ts';

type Results = readonly [Uint32Array, Uint32Array];

interface Contest {
  readonly job: PeerJob;
  check(results: Results): Problem;
}

export type Start = (peer: Peer, fixture: Fixture) => Contest;

const upload = ({ gpu }: Fixture, words: Uint32Array): GPUBuffer => gpu.upload(words).buffer;

const sorting =
  (needsValues: boolean): Start =>
  (peer, { hostKeys, keys, values }) => ({
    job: peer.sort(keys.buffer, values.buffer, hostKeys.length, needsValues),
    check: (results) => checkSortedPairs(hostKeys, ...results),
  });

/** The library is told the number of groups, adds in `f32`, and need not put its results together. */
const grouping =
  (name: GroupingName): Start =>
  (peer, fixture) => {
    const { groups, numbers } = GROUPINGS[name](fixture.hostKeys);
    const items = new Uint32Array(Float32Array.from(numbers.keys()).buffer);
    const [keys, { length }] = [upload(fixture, numbers.map(scattered)), numbers];
    function check([counts, sumBits]: Results): Problem {
      const [firsts, rows, sums] = [new Int32Array(groups).fill(-1), new Uint32Array(length), new Float64Array(length)];
      numbers.forEach((number, row) => {
        if (firsts[number] === -1) firsts[number] = row;
        (rows[firsts[number] as number] as number)++;
        (sums[firsts[number] as number] as number) += row;
      });
      const found = new Float32Array(sumBits.buffer);
      const wrong = sums.findIndex((sum, at) => !(Math.abs((found[at] as number) - sum) <= sum / 1000));
      return checkCopy(rows, counts) ?? (wrong < 0 ? undefined : `sum ${wrong} differs`);
    }
    return { job: peer.group?.(keys, upload(fixture, items), length, Math.min(groups, length)) as PeerJob, check };
  };

export const CONTESTS: Readonly<Record<string, Start>> = {
  'exclusive-sum': (peer, { hostKeys, keys }) => ({
    job: peer.scan(keys.buffer, hostKeys.length),
    check: ([sums]) => checkExclusiveSum(hostKeys, sums),
  }),
  'sort-keys': sorting(false),
  'sort-pairs': sorting(true),
  'group-by-thousand': grouping('group-by-thousand'),
  'group-by-million': grouping('group-by-million'),
  'join-unique'(peer, fixture) {
    const { left, right, matches } = joinKeys(fixture.hostKeys);
    return {
      job: peer.join?.(upload(fixture, left), left.length, upload(fixture, right), right.length) as PeerJob,
      check: ([rows, others]) => checkCopy(Uint32Array.from(left.keys()), rows) ?? checkCopy(matches, others),
    };
  },
  // The library only sorts. It gets the keys of the visible splats ready made, and their number on the host.
  'cull-and-sort'(peer, fixture) {
    const depths = Float32Array.from(splatDepths(fixture.hostKeys).filter((depth) => depth > 0));
    const keys = new Uint32Array(depths.buffer).map((bits) => ~bits);
    return {
      job: peer.sort(upload(fixture, keys), fixture.values.buffer, keys.length, false),
      check: (results) => checkSortedPairs(keys, ...results),
    };
  },
};
