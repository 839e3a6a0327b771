// A binary search of a long array is slow because nearly every probe fetches another sector of memory, and uses one item
// of it. So for many needles the call first builds a static B-tree (as in Rao and Ross's CSS-tree, 1999): each level has
// every eighth item of the one below, and the array is the lowest. A node is one sector, and takes the place of three
// probes. The levels above the array are a seventh of its size, so they stay in the caches.
import { type DeviceArray, type DeviceFn, deviceFn, type Fragment, u32, wgsl } from '@gridlaunch/launch-core';
import { bindArray, type Call, unconfined } from '@gridlaunch/launch-core/abi';
import { NUMBERS } from '../common/types.ts';
import { launchEach } from '../passes/launch.ts';
import type { Reader } from '../readers/reader.ts';

/** A shorter array gets no tree, since its probes stay in the caches anyway. */
const LEAST_LENGTH = 2 ** 18;

/** Whether a tree is worth building. That reads the whole array, which a few needles would not repay. */
export function paysForTree(sorted: Reader, needles: Reader): boolean {
  const isStoredWords = sorted.array !== undefined && NUMBERS.includes(sorted.type.name);
  return isStoredWords && sorted.capacity >= LEAST_LENGTH && 8 * needles.capacity >= sorted.capacity;
}

/** An expression for the room that `level` takes in the tree, in whole nodes. */
function roomOf({ capacity }: Reader, level: Fragment): Fragment {
  return wgsl`(((${u32(capacity)} >> (3 * ${level})) | 7) + 1)`;
}

/** The levels from 1 up to `top`, end to end. The last has fewer than eight entries. */
function buildTree(call: Call, sorted: Reader): { tree: DeviceArray; top: number } {
  let [top, length] = [0, 0];
  while (sorted.capacity >= 8 ** (top + 1)) length += ((sorted.capacity >>> (3 * ++top)) | 7) + 1;
  const tree = call.scratch(sorted.type, length);
  const nodes = { capacity: sorted.capacity >>> 3, count: wgsl`${sorted.count} / 8`, counted: sorted.counted };
  const statements = wgsl`
    let item = ${sorted.item(wgsl`8 * index + 7`)};
    var start = 0u;
    var entries = index + 1;
    for (var level = 1u; ; level++) {
      ${bindArray(tree, 'output')}[start + entries - 1] = item;
      if (entries % 8 != 0) { break; }
      entries /= 8;
      start += ${roomOf(sorted, wgsl`level`)};
    }`;
  launchEach(call, 'buildSearchTree', nodes, statements);
  return { tree, top };
}

/** A function of a needle `x` that gives how many of the sorted items pass `precedes`, a test of `item` and `x`. */
export function treeSearch(call: Call, sorted: Reader, precedes: Fragment): DeviceFn {
  const { tree, top } = buildTree(call, sorted);
  const { type } = sorted;
  const declarations = wgsl`
    fn passes(item: ${type}, x: ${type}) -> bool { return ${precedes}; }

    // How many of a level's entries pass, given that those before the node do, and that its eighth does not.
    fn searchNode(node: u32, entries: u32, low: vec4<${type}>, high: vec4<${type}>, x: ${type}) -> u32 {
      var passed = 8 * node;
      var four = low;
      if (passed + 4 <= entries && passes(low.w, x)) { passed += 4; four = high; }
      var two = four.xy;
      if (passed + 2 <= entries && passes(two.y, x)) { passed += 2; two = four.zw; }
      return passed + u32(passed < entries && passes(two.x, x));
    }`;
  const code = wgsl`
    ${declarations}
    let count = ${sorted.count};
    if (count == 0) { return 0; }
    var node = 0u;
    var start = ${u32(tree.length)};
    for (var level = ${u32(top)}; level > 0; level--) {
      start -= ${roomOf(sorted, wgsl`level`)};
      let quad = start / 4 + 2 * node;
      node = searchNode(node, count >> (3 * level), load4(${tree}, quad), load4(${tree}, quad + 1), x);
    }
    let quads = min(2 * node + vec2u(0, 1), vec2((count - 1) / 4));
    return searchNode(node, count, load4(${sorted.array as DeviceArray}, quads.x), load4(${sorted.array as DeviceArray}, quads.y), x);`;
  return deviceFn({ name: 'searchTree', params: { x: type }, returns: u32, code: unconfined(code) });
}
