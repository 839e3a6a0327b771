// Combines an amount from each row into its group's total, by atomics. Amounts are integers, which are added or of which
// the largest is kept, so the order of the threads cannot matter.
//
// Each workgroup takes one stretch of the rows, and has bins of its own, which it adds to the totals at the end:
//
//   few groups    Each has several bins, so that neighbouring threads do not meet.
//   many groups   A bin belongs to the first group that asks for it, and the others go straight to the totals. So a
//                 group that has most of a stretch's rows mostly has a bin too.
import { type DeviceArray, type Fragment, u32, wgsl } from '@gridlaunch/launch-core';
import { bindArray } from '@gridlaunch/launch-core/abi';
import { constants } from '../common/constants.ts';
import type { Extent } from '../common/extent.ts';
import { quadOf, type Reader } from '../readers/reader.ts';
import type { Grid } from './striding.ts';

export interface Accumulation {
  /** Structs with the field `group`. A row whose group is not live is left out. */
  readonly rows: Reader;
  /** The words of an amount, lowest first. Only sums may have more than one. */
  readonly words: number;
  readonly by: 'sum' | 'max';
  /** Statements that return the `Amount`, a list of words, of the row `x` at `index`. */
  readonly amount: Fragment;
}

/** The thread whose addition makes a word wrap passes the carry on. */
function combineStatements({ by }: Accumulation, word: Fragment): Fragment {
  if (by === 'max')
    return wgsl`const word = 0u; if (amount[0] > atomicLoad(&${word})) { atomicMax(&${word}, amount[0]); }`;
  return wgsl`
    var carry = 0u;
    for (var word = 0u; word < AMOUNT_WORDS; word++) {
      let added = amount[word] + carry;
      carry = u32(added < carry);
      if (added != 0) { carry = u32(atomicAdd(&${word}, added) > ~added); }
    }`;
}

/** `totals` start with the group `first`. `position` is an expression for where the row `index` is among all the rows. */
export function accumulateCode(
  grid: Grid,
  job: Accumulation,
  position: Fragment,
  groups: Extent,
  first: number,
  totals: DeviceArray,
): Fragment {
  const { rows, words } = job;
  const addRow = wgsl`
    let index = 4 * quad + step;
    let group = items[step].group - ${u32(first)};
    if (index < rows && group < groups) {
      let amount = amountOf(items[step], ${position});
      if (areFew || ownsBin(group)) { addToBin(group * copies + copy, amount); } else { addToTotal(group, amount); }
    }`;
  return wgsl`
    ${constants({ THREADS: grid.threads, AMOUNT_WORDS: words, BINS: Math.floor(grid.words / (words + 1)) })}
    alias Amount = array<u32, AMOUNT_WORDS>;
    var<workgroup> bins: array<atomic<u32>, BINS * AMOUNT_WORDS>;
    // Among many groups, each is 0 or the complement of the group that has the bin.
    var<workgroup> owners: array<atomic<u32>, BINS>;

    fn amountOf(x: ${rows.type}, index: u32) -> Amount { ${job.amount} }
    fn addToBin(bin: u32, amount: Amount) { ${combineStatements(job, wgsl`bins[word * BINS + bin % BINS]`)} }
    fn addToTotal(group: u32, amount: Amount) {
      ${combineStatements(job, wgsl`${bindArray(totals, 'atomic')}[group * AMOUNT_WORDS + word]`)}
    }

    fn ownsBin(group: u32) -> bool {
      let owner = atomicLoad(&owners[group % BINS]);
      if (owner != 0) { return owner == ~group; }
      let exchange = atomicCompareExchangeWeak(&owners[group % BINS], 0u, ~group);
      return exchange.exchanged || exchange.old_value == ~group;
    }

    fn main(t: Thread) {
      let rows = ${rows.count};
      let groups = ${groups.count};
      let quads = rows / 4 + u32(rows % 4 > 0);
      let stretch = (quads / (t.workgroupCount.x * THREADS) + 1) * THREADS;
      let begin = t.workgroup * stretch;
      if (begin >= quads || groups == 0) { return; }
      let areFew = groups <= BINS;
      let copies = clamp(BINS / groups, 1, 32);
      let copy = t.local % copies;

      for (var quad = begin + t.local; quad < min(begin + stretch, quads); quad += THREADS) {
        var items = ${quadOf(rows)};
        ${grid.eachStep(addRow)}
      }
      workgroupBarrier();
      for (var bin = t.local; bin < min(groups * copies, BINS); bin += THREADS) {
        var amount: Amount;
        for (var word = 0u; word < AMOUNT_WORDS; word++) { amount[word] = atomicLoad(&bins[word * BINS + bin]); }
        let group = select(~atomicLoad(&owners[bin]), bin / copies, areFew);
        if (group < groups) { addToTotal(group, amount); }
      }
    }`;
}
