// The load-balanced search of Baxter's Modern GPU. A scan lays the counts end to end. Each workgroup then takes a tile
// of the result, and bisects the scanned counts for each position, so one huge count costs no more than many small ones.
import { type CallOptions, type Compound, type CountedArray, type U32, u32, wgsl } from '@gridlaunch/launch-core';
import { bindArray } from '@gridlaunch/launch-core/abi';
import { INTEGERS, type Integer } from '../common/types.ts';
import { type Destination, type Input, readInput, run } from '../readers/input.ts';
import { arrayResults, type Outs } from '../results/results.ts';
import { capacityOf, layOutWithin } from '../runs/decode.ts';
import * as ranges from '../runs/expand.ts';
import { countedPlan } from '../select/select.ts';

/** What `expand` gives: for each item of the result, which count it comes from, and its place among that count's items. */
export type Expanded = Compound<{ source: CountedArray<U32>; rank: CountedArray<U32> }>;

/** The options of `expand`. */
export interface ExpandOptions extends CallOptions {
  /** The most items that the result may have. The default is as many as `out` holds. One of the two is needed. */
  readonly capacity?: number | undefined;
  readonly out?: Outs<{ source: Destination<U32>; rank: Destination<U32> }> | undefined;
}

/**
 * Makes `counts[i]` items for each index `i`. Their `source` is `i`, and their `rank` counts up from 0. If they do not
 * fit, the call raises `capacityExceeded`, whose payload is how many there are.
 *
 * @example
 * const { source, rank } = expand(sparksPerEmitter, { capacity: 100_000 });
 */
export function expand(counts: Input<Integer>, options: ExpandOptions): Expanded {
  return run([counts], 'expand', options, ['out', 'capacity'], (call) => {
    const lengths = readInput(call, 'counts', counts, INTEGERS);
    const { out } = call.options;
    const capacity = capacityOf(call, call.options.capacity, { 'out.source': out?.source, 'out.rank': out?.rank });
    const { targets, finish } = arrayResults(
      call,
      { source: u32, rank: u32 },
      out,
      countedPlan({ capacity }, { counts }),
    );
    const [source, rank] = [targets.source.items, targets.rank.items];
    const store = wgsl`
      ${bindArray(source, 'output')}[position] = range;
      ${bindArray(rank, 'output')}[position] = offset;`;
    const expansion = layOutWithin(call, lengths, capacity);
    const { count } = ranges.expand(call, 'expand', expansion, capacity, store, { overwrites: [source, rank] });
    return finish(count) as never;
  });
}
