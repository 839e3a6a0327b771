// The scanner for exact sums of f32. Adding to the whole accumulator and rounding it would cost hundreds of instructions
// an item. So a thread cuts a window of 96 bits from its prefix, at the last place of its items, and works in that. Where
// the window cannot decide a result, the thread starts again with the whole accumulator.
import { type DeviceArray, u32, wgsl } from '@gridlaunch/launch-core';
import { bindArray } from '@gridlaunch/launch-core/abi';
import { blockedLoader } from '../collectives/loaders.wgsl.ts';
import type { TileFoldCode } from '../collectives/tile.wgsl.ts';
import { constants, repeated } from '../common/constants.ts';
import { nearbyCode } from '../operators/exact-sums.wgsl.ts';
import { type Fold, finishCode, started } from '../operators/monoid.ts';
import type { TileShape } from '../tuning/policies.ts';
import type { ScannerCode } from './kernel.wgsl.ts';

/** The fold is an `exactSum` of f32, so the items and `destination` are of u32. */
export function exactScanner(
  tiles: TileFoldCode,
  shape: TileShape,
  fold: Fold,
  inclusive: boolean,
  destination: DeviceArray,
): ScannerCode {
  const count = 4 * shape.quads;
  const loader = blockedLoader(tiles, shape);
  const results = bindArray(destination, 'output');
  return wgsl`
    ${nearbyCode(loader, count)}
    ${finishCode(fold, u32)}
    ${constants({ INCLUSIVE: inclusive })}
    // No result is NaN while the window is in use, so this can say that the window is not enough.
    const UNDECIDED = ~0u;

    // The total is the words, plus a fraction of their last place if it has one.
    struct Window { words: vec3u, hasFraction: bool, holdsTotal: bool }

    fn windowOf(total: Value, place: u32) -> Window {
      let fill = fillOf(total[WIDTH - 1]);
      var words = vec4(fill);
      var below = 0u;
      var above = total[0] | total[1];
      ${repeated('word', 0, fold.monoid.type.leaves.length - 2)`
        let at = i32(word) - i32(place / 32);
        below |= select(0, total[word + 2], at < 0);
        above |= select(0, total[word + 2] ^ fill, at > 3);
        words = select(words, vec4(total[word + 2]), vec4(at) == vec4(0, 1, 2, 3));`}
      let shift = place % 32;
      let window = (words.xyz >> vec3(shift)) | ((words.yzw << vec3(1)) << vec3(31 - shift));
      // The prefix must leave one bit spare, so that adding the items cannot overflow the window.
      above |= (u32(i32(words.w) >> shift) ^ fill) | (u32(i32(window.z) >> 30) ^ fill);
      return Window(window, (below | ((words.x << 1) << (31 - shift))) != 0, above == 0);
    }

    fn roundedWindow(words: vec3u, hasFraction: bool, place: u32) -> u32 {
      let negative = i32(words.z) < 0;
      let carries = negative & !hasFraction;
      let carry = vec3(carries, carries & (words.x == 0), carries & ((words.x | words.y) == 0));
      let size = select(words, ~words, negative) + vec3u(carry);
      let leading = select(select(vec4(0, 0, size.x, 32), vec4(0, size.xy, 64), size.y != 0), vec4(size, 96), size.z != 0);
      // A float's exponent counts the zeros faster than Dawn's own code. With its second bit clear, a word cannot round up
      // to the next power of two.
      let zeros = 158 - (bitcast<u32>(f32((leading.z & ~(leading.z >> 1)) | 1)) >> 23);
      let length = leading.w - zeros;
      let high = (leading.z << zeros) | ((leading.y >> 1) >> (31 - zeros));
      let rest = (high << 24) | u32(hasFraction | ((leading.x | (leading.y << zeros)) != 0));
      let field = place + length - 24;
      let bits = (u32(negative) << 31) + (field << 23) + (high >> 8) + u32(rest + ((high >> 8) & 1) > 0x80000000);
      let isDecided = select((field < 254) | (leading.z == 0), (field < 254) & (length > 24), hasFraction);
      return select(UNDECIDED, select(bits, 0, leading.z == 0), isDecided);
    }

    fn writeByWindow(before: Value) -> bool {
      let field = nearbyField();
      if (field == 0) { return false; }
      var sums: array<u32, ITEMS>;
      if (field == 255) {
        let same = finish(before);
        ${repeated('step', 0, count)`sums[step] = same;`}
      } else {
        let window = windowOf(${started(fold, wgsl`before`)}, field - 1);
        var words = window.words;
        var isDecided = window.holdsTotal;
        ${repeated('step', 0, count)`
          let after = plusItem(words, items[step], field);
          sums[step] = roundedWindow(select(words, after, INCLUSIVE), window.hasFraction, field - 1);
          isDecided &= sums[step] != UNDECIDED;
          words = after;`}
        if (!isDecided) { return false; }
      }
      for (var round = 0u; round < QUADS; round++) {
        store4(${results}, quadIndex(round), vec4(sums[4 * round], sums[4 * round + 1], sums[4 * round + 2], sums[4 * round + 3]));
      }
      return true;
    }

    fn foldOwnItems() -> Value { return plusOwnItems(identity()); }
    fn spreadPrefixes(first: Value) {}

    fn writeTile(prefix: Value, scanned: Scanned) {
      var running = combine(prefix, scanned.before);
      if (writeByWindow(running)) { return; }
      for (var index = indexOf(0); index < min(indexOf(0) + ITEMS, itemCount()); index++) {
        var shown = running;
        running = combine(running, liftLive(itemAt(index), index));
        if (INCLUSIVE) { shown = running; }
        ${results}[index] = finish(shown);
      }
    }` as ScannerCode;
}
