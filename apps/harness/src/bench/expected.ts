// The results that the workloads must give, each worked out in one pass. A run is a stretch of keys with the same
// lowest bit.

function startsRun(keys: Uint32Array, index: number): boolean {
  return index === 0 || (((keys[index] as number) ^ (keys[index - 1] as number)) & 1) === 1;
}

/** The running sums of the keys' high halves. */
export function sumsWithinRuns(keys: Uint32Array): Uint32Array {
  let running = 0;
  return keys.map((key, index) => {
    running = (startsRun(keys, index) ? 0 : running) + (key >>> 16);
    return running;
  });
}

export function runTotals(
  keys: Uint32Array,
  valueFor: (key: number) => number,
): { bits: Uint32Array; totals: Uint32Array } {
  const [bits, totals] = [new Uint32Array(keys.length), new Uint32Array(keys.length)];
  let run = -1;
  keys.forEach((key, index) => {
    if (startsRun(keys, index)) bits[++run] = key & 1;
    (totals[run] as number) += valueFor(key);
  });
  return { bits: bits.subarray(0, run + 1), totals: totals.subarray(0, run + 1) };
}

export function tripledPlusOne(keys: Uint32Array): Uint32Array {
  const results = new Uint32Array(keys.length);
  for (let index = 0; index < keys.length; index++) results[index] = Math.imul(3, keys[index] as number) + 1;
  return results;
}

export function withParity(keys: Uint32Array, parity: 0 | 1): Uint32Array {
  const kept = new Uint32Array(keys.length);
  let count = 0;
  // With no branch to mispredict, this takes a second for 2^30 keys.
  for (let index = 0; index < keys.length; index++) {
    kept[count] = keys[index] as number;
    count += ~((keys[index] as number) ^ parity) & 1;
  }
  return kept.subarray(0, count);
}

export function largest(keys: Uint32Array, count: number): Uint32Array {
  const best = keys.slice(0, count).sort();
  for (const key of keys.subarray(count)) {
    if (key <= (best[0] as number)) continue;
    best[0] = key;
    best.sort();
  }
  return best.reverse();
}

export function secondByteCounts(keys: Uint32Array): Uint32Array {
  const counts = new Uint32Array(256);
  for (let index = 0; index < keys.length; index++) (counts[((keys[index] as number) >>> 8) & 255] as number)++;
  return counts;
}

export function segmentSums(keys: Uint32Array, offsets: Uint32Array): Uint32Array {
  return offsets.subarray(1).map((end, segment) => {
    let total = 0;
    for (let index = offsets[segment] as number; index < end; index++) total = (total + (keys[index] as number)) >>> 0;
    return total;
  });
}

export function union(a: Uint32Array, b: Uint32Array): Uint32Array {
  const all = new Uint32Array(a.length + b.length);
  let count = 0;
  for (let [i, j] = [0, 0]; i < a.length || j < b.length; count++) {
    const least = Math.min(a[i] ?? Infinity, b[j] ?? Infinity);
    all[count] = least;
    if (a[i] === least) i++;
    if (b[j] === least) j++;
  }
  return all.subarray(0, count);
}

export function expansion(counts: Uint32Array): { source: Uint32Array; rank: Uint32Array } {
  const length = counts.reduce((all, count) => all + count, 0);
  const [source, rank] = [new Uint32Array(length), new Uint32Array(length)];
  let at = 0;
  counts.forEach((count, index) => {
    source.fill(index, at, at + count);
    for (let each = 0; each < count; each++) rank[at++] = each;
  });
  return { source, rank };
}

/** The high word of a product of two. Doubles hold each partial product exactly. */
function productHigh(a: number, b: number): number {
  return Math.floor(((a >>> 16) * b + Math.floor(((a & 0xffff) * b) / 2 ** 16)) / 2 ** 16);
}

/** The words of Philox 4×32-10, for a seed of up to 32 bits. */
export function philoxWords(length: number, seed: number): Uint32Array {
  const words = new Uint32Array(4 * Math.ceil(length / 4));
  for (let at = 0; at < length; at += 4) {
    let [a, b, c, d] = [at / 4, 0, 0, 0];
    for (let round = 0; round < 10; round++) {
      const first = productHigh(c, 0xcd9e8d57) ^ b ^ (seed + Math.imul(round, 0x9e3779b9));
      const third = productHigh(a, 0xd2511f53) ^ d ^ Math.imul(round, 0xbb67ae85);
      b = Math.imul(c, 0xcd9e8d57);
      d = Math.imul(a, 0xd2511f53);
      a = first;
      c = third;
    }
    words.set([a, b, c, d], at);
  }
  return words.subarray(0, length);
}
