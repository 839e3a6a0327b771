import { describe, expect, test } from 'vitest';
import {
  checkArgsort,
  checkCopy,
  checkExclusiveSum,
  checkFloatSums,
  checkLowerBounds,
  checkSortedFloats,
  checkSortedKeys,
  checkSortedLongs,
  checkSortedPairs,
  checkSortedSegments,
  checkSortedWide,
  checkSum,
  checkTopOfRows,
} from '../src/bench/verify.ts';

const words = (...items) => Uint32Array.from(items);
const floats = (...items) => Float32Array.from(items);
const INPUT = words(7, 0xffff_ffff, 7, 2);
const SORTED = words(2, 7, 7, 0xffff_ffff);
const ROWS = floats(1, 9, 4, 7, 2, 7);

describe('the checks of benchmark results', () => {
  test('pass right results', () => {
    const problems = [
      checkSum(INPUT, 15),
      checkCopy(INPUT, INPUT.slice()),
      checkExclusiveSum(INPUT, words(0, 7, 6, 13)),
      checkSortedKeys(INPUT, SORTED),
      checkSortedPairs(INPUT, SORTED, words(3, 0, 2, 1)),
      checkSortedWide(INPUT, words(~3, 2, ~2, 7, ~0, 7, ~1, 0xffff_ffff)),
      checkSortedSegments(INPUT, words(7, 0xffff_ffff, 2, 7), words(0, 2, 4)),
      checkLowerBounds(SORTED, INPUT, words(1, 3, 1, 0)),
      checkFloatSums(floats(3, -5, 1), { total: -1 }),
      checkFloatSums(floats(3, -5, 1), { before: floats(0, 3, -2) }),
      checkSortedFloats(floats(3, -5, -1), floats(-5, -1, 3)),
      checkSortedLongs(words(1, 2, 9, 1, 3, 1), words(3, 1, 9, 1, 1, 2)),
      checkArgsort(floats(3, -5, 3), words(1, 0, 2)),
      checkTopOfRows(ROWS, 3, 2, floats(9, 4, 7, 7), words(1, 2, 3, 5)),
    ];
    expect(problems).toEqual(new Array(14).fill(undefined));
  });

  test.each([
    ['a wrong sum', () => checkSum(INPUT, 16), /16, not 15/],
    ['a wrong sum of floats', () => checkFloatSums(floats(3, -5), { total: 2 }), /2, not -2/],
    ['a wrong prefix of floats', () => checkFloatSums(floats(3, -5), { before: floats(0, -2) }), /item 1/],
    ['floats in the order of their bits', () => checkSortedFloats(floats(-5, -1), floats(-1, -5)), /out of order/],
    ['other floats', () => checkSortedFloats(floats(-5, -1), floats(-5, -2)), /not those/],
    ['a short copy', () => checkCopy(INPUT, INPUT.slice(0, 3)), /item 3/],
    ['a long copy', () => checkCopy(INPUT.slice(0, 3), INPUT), /4 items, not 3/],
    ['a low word ignored', () => checkSortedWide(INPUT, words(~3, 2, ~0, 7, ~2, 7, ~1, 0xffff_ffff)), /key 2/],
    ['longs in the order of their low words', () => checkSortedLongs(words(1, 2, 9, 1), words(1, 2, 9, 1)), /key 1/],
    ['words that changed partners', () => checkSortedLongs(words(1, 2, 9, 1), words(1, 1, 9, 2)), /not those/],
    ['an unstable argsort', () => checkArgsort(floats(3, -5, 3), words(1, 2, 0)), /index 2/],
    ['an index past the end', () => checkArgsort(floats(3, -5), words(1, 2)), /index 1/],
    ['a best key left out', () => checkTopOfRows(ROWS, 3, 2, floats(4, 1, 7, 7), words(2, 0, 3, 5)), /row 0/],
    ['a tie that the later wins', () => checkTopOfRows(ROWS, 3, 2, floats(9, 4, 7, 7), words(1, 2, 5, 3)), /result 3/],
    ['a key of another row', () => checkTopOfRows(ROWS, 3, 2, floats(9, 7, 7, 7), words(1, 3, 3, 5)), /result 1/],
    ['a sort across segments', () => checkSortedSegments(INPUT, SORTED, words(0, 2, 4)), /from 0/],
    ['an upper bound', () => checkLowerBounds(SORTED, INPUT, words(2, 3, 1, 0)), /bound 0/],
    ['an inclusive sum', () => checkExclusiveSum(INPUT, words(7, 6, 13, 15)), /item 0/],
    ['a wrong last prefix', () => checkExclusiveSum(INPUT, words(0, 7, 6, 12)), /item 3/],
    ['unsorted keys', () => checkSortedKeys(INPUT, INPUT), /out of order/],
    ['sorted keys of the same sum', () => checkSortedKeys(INPUT, words(2, 6, 8, 0xffff_ffff)), /not those/],
    ['a doubled key', () => checkSortedKeys(INPUT, words(2, 2, 7, 0xffff_ffff)), /not those/],
    ['an unstable sort', () => checkSortedPairs(INPUT, SORTED, words(3, 2, 0, 1)), /pair 2/],
    ['a doubled pair', () => checkSortedPairs(INPUT, SORTED, words(3, 0, 0, 1)), /pair 2/],
    ['a stray value', () => checkSortedPairs(INPUT, SORTED, words(3, 0, 2, 9)), /value 3/],
  ])('find %s', (_, check, pattern) => expect(check()).toMatch(pattern));
});
