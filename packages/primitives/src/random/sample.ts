// Weighted sampling with replacement, by a tree of sums that has 16 children to a node. One pass for each level builds
// the tree. In the last pass, each thread makes one draw: it picks one of the nodes that make up its segment, and then a
// child at each level. Every step takes a fresh random word, so its precision does not depend on the number of weights.
import { type CallOptions, type DeviceArray, type U32, u32, vec, wgsl } from '@gridlaunch/launch-core';
import { bindArray, type Call } from '@gridlaunch/launch-core/abi';
import { checkWhole, invalid } from '../common/checks.ts';
import { fixedExtent, groupsOf } from '../common/extent.ts';
import { SCALARS, type Scalar } from '../common/types.ts';
import { launchEach } from '../passes/launch.ts';
import { type Input, readInput, run } from '../readers/input.ts';
import type { Reader } from '../readers/reader.ts';
import { arrayResult, type OutFor, type ResultFor } from '../results/results.ts';
import { type PerSegment, readSegments, type Segments } from '../segmented/segments.ts';
import { drawStatements, FAN_OUT, sumStatements, treeLength } from './sample.wgsl.ts';
import { checkSeed, hostSeed, type Seed, wordsOf } from './seed.ts';

/** An input that is counted if the number of draws is, for the weights `I` and the segments `S`. */
export type PerDraw<I, S> = S extends Segments ? PerSegment<S, I> : DeviceArray;

/** The options of `sample`. */
export interface SampleOptions<I = Input, S = Segments | undefined> extends CallOptions {
  /** The same seed gives the same draws, on every GPU. Without one they are new each time. */
  readonly seed?: Seed | undefined;
  /** Each segment then gets `count` draws from its own weights, which count from its beginning. Segments may overlap. */
  readonly segments?: S;
  readonly out?: NoInfer<OutFor<PerDraw<I, S>, U32>> | undefined;
}

function buildTree(call: Call, weights: Reader): DeviceArray {
  const tree = call.scratch(vec(u32, 2), treeLength(weights.capacity));
  for (let level = 1; weights.capacity > FAN_OUT ** level; level++) {
    launchEach(
      call,
      'sumWeights',
      groupsOf(weights, FAN_OUT ** level),
      sumStatements(weights, bindArray(tree, 'inout'), level),
    );
  }
  return tree;
}

/**
 * `count` indices, drawn independently and in proportion to the weights. A zero weight is never drawn. The result fails
 * with `device-raised` if a weight is negative or not finite, or if there is none above zero.
 *
 * @example
 * const tokens = sample(probabilities, 1, { seed: step, segments: { length: vocabulary } });
 */
export function sample<I extends Input<Scalar>, S extends Segments | undefined = undefined>(
  weights: I,
  count: number,
  options?: SampleOptions<I, S>,
): ResultFor<PerDraw<I, S>, U32> {
  // The seed is passed beside the options. Among them it would be part of the plan's key, and each new seed would need
  // a new plan.
  const known = hostSeed(options?.seed);
  const others = known ? { ...options, seed: undefined } : options;
  return run([weights, count, known], 'sample', others, ['out', 'seed', 'segments'], (call) => {
    const reader = readInput(call, 'weights', weights, SCALARS);
    const each = u32(checkWhole(call, 'count', count));
    const { out, seed, segments: given } = call.options;
    const key = wordsOf(known ?? (seed === undefined ? call.randomWord() : checkSeed(call, 'seed', seed)));
    const segments = given === undefined ? undefined : readSegments(call, given, reader, true);
    const rows = segments ?? fixedExtent(1);
    if (rows.capacity * count >= 2 ** 32) {
      invalid(call, `${count} draws for each of ${rows.capacity} segments are 2^32 or more.`, 'Draw fewer at a time.');
    }
    const draws = { capacity: rows.capacity * count, count: wgsl`${rows.count} * ${each}`, counted: rows.counted };
    const result = arrayResult(call, u32, out, { extent: draws, inputs: { weights, ...segments?.inputs } });
    const statements = wgsl`
      let segment = index / ${each};
      ${segments?.bounds(wgsl`segment`) ?? wgsl`let begin = 0u; let end = ${reader.count};`}
      ${drawStatements(reader, buildTree(call, reader), key, bindArray(result.items, 'output'))}`;
    launchEach(call, 'draw', draws, statements, { overwrites: [result.items] });
    return result.finish(draws.count) as never;
  });
}
