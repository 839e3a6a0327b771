// Combines an amount from each row into its group's total, by atomics. Amounts are integers, which are added or of which
// the largest is kept, so the order of the threads cannot matter.
//
// Each workgroup takes one stretch of the rows, and has bins of its own, which it adds to the totals at the end:
//
//   few groups    Each has a bin, or several, so that neighbouring threads do not meet.
//   some more     A few workgroups read each stretch, and each has bins for one window of the groups.
//   many groups   A bin belongs to the first group that asks for it, and the others go straight to the totals. So a
//                 group that has most of a stretch's rows mostly has a bin too.
//
// A sum can also count its rows. Among many groups, two neighbouring threads then share a row. One counts it and one adds
// it, to neighbouring words, which a GPU serves as one access.
import { type DeviceArray, type Fragment, u32, wgsl } from '@gridlaunch/launch-core';
import { bindArray } from '@gridlaunch/launch-core/abi';
import { constants } from '../common/constants.ts';
import type { Declares } from '../common/declares.ts';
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
  /** Each total starts with one more word, which counts its rows. Only sums may ask for it. */
  readonly counts?: boolean | undefined;
  /** Most rows are left out, so reading them once for each window would not pay. */
  readonly isSparse?: boolean | undefined;
}

export function wordsOfTotal({ words, counts }: Accumulation): number {
  return counts ? words + 1 : words;
}

/**
 * Totals are stored as pairs of words: the first pair of every group, then the second, and so on. The higher words of a
 * sum seldom change, and so stay out of the cache.
 */
export function placeCode(job: Accumulation): Declares<'STRIDE' | 'placeOf'> {
  return wgsl`
    ${constants({ STRIDE: wordsOfTotal(job) })}
    fn placeOf(group: u32, word: u32, groups: u32) -> u32 {
      let pair = word & ~1u;
      return pair * groups + group * min(2, STRIDE - pair) + word % 2;
    }` as Declares<'STRIDE' | 'placeOf'>;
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
  const all = bindArray(totals, 'atomic');
  const bins = Math.floor(grid.words / wordsOfTotal(job));
  const mayBeMany = groups.capacity > bins || !grid.specialises;
  return wgsl`
    ${placeCode(job)}
    ${constants({ THREADS: grid.threads, AMOUNT_WORDS: words, BINS: bins, MAY_BE_MANY: mayBeMany })}
    const COUNTS = STRIDE - AMOUNT_WORDS;
    // Among many groups, only so many bins are used. Each of the next so many words is 0, or the complement of an owner.
    const OWNED = BINS / 2;
    alias Amount = array<u32, AMOUNT_WORDS>;
    var<workgroup> bins: array<atomic<u32>, BINS * STRIDE>;

    fn amountOf(x: ${rows.type}, index: u32) -> Amount { ${job.amount} }
    fn addToBin(at: u32, amount: Amount) { ${combineStatements(job, wgsl`bins[at + word * BINS]`)} }
    fn addToTotal(group: u32, groups: u32, part: u32, amount: Amount) {
      ${combineStatements(job, wgsl`${all}[placeOf(group, part + word, groups)]`)}
    }

    fn amountIn(bin: u32) -> Amount {
      var amount: Amount;
      for (var word = 0u; word < AMOUNT_WORDS; word++) { amount[word] = atomicLoad(&bins[(COUNTS + word) * BINS + bin]); }
      return amount;
    }

    fn ownsBin(group: u32) -> bool {
      let owner = atomicLoad(&bins[OWNED + group % OWNED]);
      if (owner != 0) { return owner == ~group; }
      let exchange = atomicCompareExchangeWeak(&bins[OWNED + group % OWNED], 0u, ~group);
      return exchange.exchanged || exchange.old_value == ~group;
    }

    // The part is the word of a total at which the thread starts to add.
    fn addAmongMany(x: ${rows.type}, index: u32, group: u32, groups: u32, part: u32) {
      var amount: Amount;
      amount[0] = 1;
      if (part == COUNTS) { amount = amountOf(x, ${position}); }
      if (ownsBin(group)) {
        addToBin(part * BINS + group % OWNED, amount);
      } else {
        addToTotal(group, groups, part, amount);
      }
    }

    fn main(t: Thread) {
      let rows = ${rows.count};
      let groups = ${groups.count};
      let wanted = select(1, (groups + BINS - 1) / BINS, MAY_BE_MANY);
      let areMany = MAY_BE_MANY && wanted > min(${u32(job.isSparse ? 1 : grid.windows)}, t.workgroupCount.x);
      let windows = select(max(wanted, 1), 1, areMany);
      let quads = rows / 4 + u32(rows % 4 > 0);
      let threads = t.workgroupCount.x / windows * THREADS;
      let stretch = (quads + threads - 1) / threads * THREADS;
      let begin = t.workgroup / windows * stretch;
      let end = min(begin + stretch, quads);
      if (begin >= quads || groups == 0) { return; }
      let lowest = t.workgroup % windows * BINS;
      let size = select(min(groups - lowest, BINS), OWNED, areMany);
      // An odd number of copies spreads them over the banks of the memory.
      let copies = select((min(BINS / size, 16) - 1) | 1, 1, areMany);

      if (areMany) {
        for (var quad = begin + (t.local >> COUNTS); quad < end; quad += THREADS >> COUNTS) {
          var items = ${quadOf(rows)};
          // The items move up in turn. An index that varied would put them in memory.
          for (var index = 4 * quad; index < min(4 * quad + 4, rows); index++) {
            let group = items[0].group - ${u32(first)};
            if (group < groups) { addAmongMany(items[0], index, group, groups, COUNTS - (t.local & COUNTS)); }
            items = array(items[1], items[2], items[3], items[3]);
          }
        }
      } else {
        let copy = t.local % copies;
        for (var quad = begin + t.local; quad < end; quad += THREADS) {
          var items = ${quadOf(rows)};
          ${grid.eachStep(wgsl`
            let index = 4 * quad + step;
            let own = items[step].group - (${u32(first)} + lowest);
            if ((index < rows) & (own < size)) {
              let bin = min(own * copies + copy, BINS - 1);
              if (COUNTS > 0) { atomicAdd(&bins[bin], 1); }
              addToBin(COUNTS * BINS + bin, amountOf(items[step], ${position}));
            }`)}
        }
      }
      workgroupBarrier();
      for (var own = t.local; own < size; own += THREADS) {
        var group = lowest + own;
        if (areMany) { group = ~atomicLoad(&bins[OWNED + own]); }
        if (group >= groups) { continue; }
        // All workgroups meet at the totals, so each brings only one amount for a group.
        let bin = own * copies;
        var count = atomicLoad(&bins[bin]);
        for (var other = bin + 1; other < bin + copies; other++) {
          count += atomicLoad(&bins[other]);
          addToBin(COUNTS * BINS + bin, amountIn(other));
        }
        addToTotal(group, groups, COUNTS, amountIn(bin));
        if (COUNTS > 0 && count > 0) { atomicAdd(&${all}[placeOf(group, 0, groups)], count); }
      }
    }`;
}
