// Checks of benchmark results that take one pass, since a CPU sort of 2^28 keys takes most of a minute.
// Each gives what is wrong, or nothing.

import { bitsOf } from '@gridlaunch/testing';

export type Problem = string | undefined;

export function checkSum(input: Uint32Array, total: number): Problem {
  let expected = 0;
  for (let index = 0; index < input.length; index++) expected = (expected + (input[index] as number)) | 0;
  return total === expected >>> 0 ? undefined : `the sum is ${total}, not ${expected >>> 0}`;
}

export function checkCopy(input: Uint32Array, output: Uint32Array): Problem {
  for (let index = 0; index < input.length; index++) if (output[index] !== input[index]) return `item ${index} differs`;
  return output.length === input.length ? undefined : `there are ${output.length} items, not ${input.length}`;
}

export function checkExclusiveSum(input: Uint32Array, output: Uint32Array): Problem {
  let expected = 0;
  for (let index = 0; index < input.length; index++) {
    if (output[index] !== expected >>> 0) return `item ${index} is ${output[index]}, not ${expected >>> 0}`;
    expected = (expected + (input[index] as number)) | 0;
  }
  return undefined;
}

/** Checks sums of floats that are exact in any order: their `total`, or the sum `before` each item. */
export function checkFloatSums(
  input: Float32Array,
  { total, before }: { total?: number; before?: Float32Array },
): Problem {
  let expected = 0;
  for (let index = 0; index < input.length; index++) {
    if (before && before[index] !== expected) return `item ${index} is ${before[index]}, not ${expected}`;
    expected += input[index] as number;
  }
  return before || total === expected ? undefined : `the sum is ${total}, not ${expected}`;
}

/** Two sums of hashes. They do not depend on the order, and changing any one key changes both. */
function fingerprint(keys: Uint32Array): string {
  let first = 0;
  let second = 0;
  for (let index = 0; index < keys.length; index++) {
    const key = keys[index] as number;
    const mixed = Math.imul(key ^ (key >>> 15), 0x2c1b3c6d);
    const remixed = Math.imul(mixed ^ (mixed >>> 12), 0x297a2d39);
    first = (first + (mixed ^ (mixed >>> 16))) | 0;
    second = (second + (remixed ^ (remixed >>> 15))) | 0;
  }
  return `${keys.length} ${first} ${second}`;
}

export function checkSortedKeys(input: Uint32Array, keys: Uint32Array): Problem {
  for (let index = 1; index < keys.length; index++) {
    if ((keys[index - 1] as number) > (keys[index] as number)) return `key ${index} is out of order`;
  }
  return checkSameKeys(input, keys);
}

export function checkSortedFloats(input: Float32Array<ArrayBuffer>, keys: Float32Array<ArrayBuffer>): Problem {
  for (let index = 1; index < keys.length; index++) {
    if (!((keys[index - 1] as number) <= (keys[index] as number))) return `key ${index} is out of order`;
  }
  return checkSameKeys(bitsOf(input), bitsOf(keys));
}

function checkSameKeys(input: Uint32Array, keys: Uint32Array): Problem {
  return fingerprint(keys) === fingerprint(input) ? undefined : 'the keys are not those of the input';
}

/**
 * Each value is its key's position in the input. So the sort is right and stable if every pair is the input's, and the
 * pairs ascend strictly.
 */
export function checkSortedPairs(input: Uint32Array, keys: Uint32Array, positions: Uint32Array): Problem {
  for (let index = 0; index < input.length; index++) {
    const [key, position] = [keys[index] as number, positions[index] as number];
    if (key === undefined || input[position] !== key) return `value ${index} has left its key`;
    const previous = index > 0 ? (keys[index - 1] as number) : -1;
    if (previous > key || (previous === key && (positions[index - 1] as number) >= position))
      return `pair ${index} is out of order`;
  }
  return undefined;
}

/** `words` are pairs: the complement of a key's first position, and then the key. They must ascend strictly. */
export function checkSortedWide(input: Uint32Array, words: Uint32Array): Problem {
  for (let index = 0; index < input.length; index++) {
    const [low, key] = [words[2 * index] as number, words[2 * index + 1] as number];
    if (key === undefined || input[~low] !== key) return `key ${index} is not of the input`;
    const previous = index > 0 ? (words[2 * index - 1] as number) : -1;
    if (previous > key || (previous === key && (words[2 * index - 2] as number) >= low))
      return `key ${index} is out of order`;
  }
  return undefined;
}

/** Checks a sort of 64-bit keys. Both arrays hold each key as two words, low first. */
export function checkSortedLongs(input: Uint32Array, words: Uint32Array): Problem {
  for (let at = 2; at < words.length; at += 2) {
    const [before, high] = [words[at - 1] as number, words[at + 1] as number];
    if (before > high || (before === high && (words[at - 2] as number) > (words[at] as number)))
      return `key ${at / 2} is out of order`;
  }
  // Folding each key's two words into one makes the fingerprint change if the halves of different keys were mixed up.
  const folded = (pairs: Uint32Array): Uint32Array => {
    const keys = new Uint32Array(pairs.length / 2);
    for (let index = 0; index < keys.length; index++)
      keys[index] = (pairs[2 * index] as number) ^ Math.imul(pairs[2 * index + 1] as number, 0x9e3779b1);
    return keys;
  };
  return checkSameKeys(folded(input), folded(words));
}

/**
 * The result is the stable sort if the positions ascend strictly, by key and then by position. The input must hold no
 * −0.
 */
export function checkArgsort(input: Float32Array, positions: Uint32Array): Problem {
  let [previous, previousKey] = [-1, -Infinity];
  for (let index = 0; index < input.length; index++) {
    const position = positions[index] as number;
    const key = input[position] as number;
    if (!(key > previousKey || (key === previousKey && position > previous))) return `index ${index} is out of order`;
    [previous, previousKey] = [position, key];
  }
  return undefined;
}

/**
 * Each row's `k` results must come from that row and get strictly worse, and no other key of the row may beat the last.
 */
export function checkTopOfRows(
  input: Float32Array,
  length: number,
  k: number,
  keys: Float32Array,
  positions: Uint32Array,
): Problem {
  const beats = (a: number, b: number): boolean =>
    (input[a] as number) > (input[b] as number) || (input[a] === input[b] && a < b);
  for (let row = 0; row < input.length / length; row++) {
    let last = -1;
    for (let index = row * k; index < (row + 1) * k; index++) {
      const position = positions[index] as number;
      if (Math.floor(position / length) !== row || input[position] !== keys[index])
        return `result ${index} is not of its row`;
      if (last >= 0 && !beats(last, position)) return `result ${index} is out of order`;
      last = position;
    }
    let better = 0;
    for (let position = row * length; position < (row + 1) * length; position++)
      better += Number(beats(position, last));
    if (better !== k - 1) return `row ${row} has better keys`;
  }
  return undefined;
}

export function checkSortedSegments(input: Uint32Array, keys: Uint32Array, offsets: Uint32Array): Problem {
  for (let segment = 0; segment + 1 < offsets.length; segment++) {
    const [begin, end] = [offsets[segment], offsets[segment + 1]];
    const problem = checkSortedKeys(input.subarray(begin, end), keys.subarray(begin, end));
    if (problem) return `in the segment from ${begin}, ${problem}`;
  }
  return undefined;
}

/** Every needle is among the sorted keys. */
export function checkLowerBounds(sorted: Uint32Array, needles: Uint32Array, bounds: Uint32Array): Problem {
  for (let index = 0; index < needles.length; index++) {
    const bound = bounds[index] as number;
    if (sorted[bound] !== needles[index] || sorted[bound - 1] === needles[index]) return `bound ${index} is ${bound}`;
  }
  return undefined;
}
