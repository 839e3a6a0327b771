// The kernels of `sample`. Level 0 of the tree is the weights, and each node above is the sum of up to 16 below it.
import { type DeviceArray, type Fragment, struct, u32, wgsl } from '@gridlaunch/launch-core';
import { type BoundParam, raiseFn } from '@gridlaunch/launch-core/abi';
import type { Reader } from '../readers/reader.ts';
import { highWordCode, philox } from './philox.wgsl.ts';
import { weightCode } from './weights.wgsl.ts';

export const FAN_OUT = 16;

/**
 * Gives the room that the tree takes. A level lies from `startOf(level)` to twice that, and the levels above it lie
 * before it.
 */
export function treeLength(capacity: number): number {
  return 2 * (Math.floor(capacity / FAN_OUT) + 1);
}

/** Declares `walk`, and the state that it keeps. */
function treeCode(weights: Reader, tree: DeviceArray | BoundParam): Fragment {
  return wgsl`
    ${weightCode(weights)}

    fn startOf(level: u32) -> u32 { return (${u32(weights.capacity)} >> (4 * level)) + 1; }

    fn liveAt(level: u32) -> u32 {
      return (${weights.count} >> (4 * level)) + u32(${weights.count} % (1u << (4 * level)) > 0);
    }

    struct Node { level: u32, index: u32, weight: vec2u }
    var<private> sum: vec2u;
    // The walk ends at the first node that takes the sum past this goal. A node of weight zero can never do that.
    var<private> goal = vec2(0xffffffffu);
    var<private> chosen: Node;

    fn walk(level: u32, begin: u32, end: u32) {
      for (var index = begin; index < end && mantissaAt(sum, goal.y) <= goal.x; index++) {
        chosen = Node(level, index, vec2u());
        if (level == 0) { chosen.weight = weightOf(index); } else { chosen.weight = ${tree}[startOf(level) + index]; }
        sum = added(sum, chosen.weight);
      }
    }

    fn walkChildren(level: u32, index: u32) {
      walk(level - 1, 16 * index, 16 * index + min(16, liveAt(level - 1) - 16 * index));
    }`;
}

/** Statements that fill the node `index` of a level. */
export function sumStatements(weights: Reader, tree: BoundParam, level: number): Fragment {
  return wgsl`
    ${treeCode(weights, tree)}
    walkChildren(${u32(level)}, index);
    ${tree}[startOf(${u32(level)}) + index] = sum;`;
}

/** Statements that store the draw `index`, which is from the weights of its `segment`, from `begin` up to `end`. */
export function drawStatements(weights: Reader, tree: DeviceArray, key: Fragment, results: BoundParam): Fragment {
  const position = struct({ position: u32 });
  const invalidWeight = raiseFn(
    'invalidWeight',
    position,
    'weight {position} is negative, infinite or NaN.',
    'Pass finite weights from 0 up.',
  );
  const segment = struct({ segment: u32 });
  const noWeight = raiseFn(
    'noWeight',
    segment,
    'segment {segment} has no weight above zero.',
    'Give each segment, or the whole input, something to draw.',
  );
  const helpers = wgsl`
    ${highWordCode()}
    ${treeCode(weights, tree)}

    // Walks the few nodes that make up a range: its ragged ends at each level, and then what is left between them.
    fn walkRange(first: u32, last: u32) {
      var range = vec2(first, last);
      for (var level = 0u; range.x < range.y; level++) {
        var inner = vec2(range.y);
        if (range.y - range.x > 16) {
          inner = vec2((range.x + 15) & ~15u, select(range.y & ~15u, range.y, range.y == liveAt(level)));
        }
        walk(level, range.x, inner.x);
        walk(level, inner.y, range.y);
        range = inner / 16 + vec2u(inner % 16 > vec2u());
      }
    }

    fn aim(total: vec2u, word: u32) {
      goal = vec2(highWord(total.x, word), total.y);
      sum = vec2u();
    }`;
  // The last word of the counter keeps these numbers apart from those that `random` makes of the same seed.
  return wgsl`
    ${helpers}
    walkRange(begin, end);
    if (sum.x == 0) { ${noWeight}(${segment}(segment)); return; }
    var words = vec4u();
    for (var step = 0u; step == 0 || chosen.level > 0; step++) {
      if (step % 4 == 0) { words = ${philox}(vec4(index, 0, step / 4, 1), ${key}); }
      aim(select(chosen.weight, sum, step == 0), words.x);
      if (step == 0) { walkRange(begin, end); } else { walkChildren(chosen.level, chosen.index); }
      words = words.yzwx;
    }
    if (chosen.weight.y == INVALID) { ${invalidWeight}(${position}(chosen.index)); return; }
    ${results}[index] = chosen.index - begin;`;
}
