import { f32, u32 } from '@gridlaunch/launch-core';
import { equal as areEqual, isSorted, mismatch } from '@gridlaunch/primitives';
import { cases, equal } from '@gridlaunch/testing';
import { doubles, floats, halves, orderOf, records, same, signedLongs, words } from './kinds.ts';
import { properties } from './properties.ts';

const orLength = (index, { length }) => (index < 0 ? length : index);
const own = (kind) => ({ ...kind, order: orderOf() });
const ORDERS = [
  own(floats),
  own(doubles),
  own(halves),
  own(signedLongs),
  { ...records, less: 'a.id > b.id', order: (a, b) => b.id - a.id },
];

/** Half the time, one item is replaced. */
function disturbed(draw, kind, input) {
  const [choice, place] = draw.words(2);
  return {
    ...input,
    items: input.items.map((item, index) => (choice % 2 && index === place % draw.length ? kind.of(place) : item)),
  };
}

function nearlyEqual(draw, kind) {
  const input = draw.items(kind);
  return [input, disturbed(draw, kind, input)];
}

const bound = (name, precedes, kinds) => ({
  kinds,
  inputs: (draw, kind) => [draw.sorted(kind, draw.length, kind.order), draw.items(kind, draw.length % 97)],
  call: (a, [sorted, needles], options, { less }) => a[name](sorted, needles, less, options),
  expect: ([sorted, needles], { order }) =>
    needles.map((needle) => sorted.filter((item) => precedes(order(item, needle))).length),
});

export default [
  ...properties({
    findIf: {
      inPieces: 1,
      kinds: [words],
      inputs: (draw, kind) => [draw.items(kind)],
      call: (a, [input], options) => a.findIf(input, 'x % 500 == 5', options),
      expect: ([items]) =>
        orLength(
          items.findIndex((x) => x % 500 === 5),
          items,
        ),
    },
    mismatch: {
      kinds: [words, doubles, records],
      inputs: nearlyEqual,
      call: (a, [first, second], options) => a.mismatch(first, second, options),
      expect: ([a, b]) =>
        orLength(
          a.findIndex((item, index) => !same(item, b[index])),
          a,
        ),
    },
    'equal with a comparison': {
      kinds: [words],
      inputs: nearlyEqual,
      call: (a, [first, second], options) => a.equal(first, second, 'a <= b', options),
      expect: ([a, b]) => Number(a.every((item, index) => item <= b[index])),
    },
    isSorted: {
      kinds: ORDERS,
      inputs: (draw, kind) => [disturbed(draw, kind, draw.sorted(kind, draw.length, kind.order))],
      call: (a, [input], options, { less }) => a.isSorted(input, less, options),
      expect: ([items], { order }) =>
        Number(items.every((item, index) => index === 0 || order(items[index - 1], item) <= 0)),
    },
    lowerBound: bound('lowerBound', (sign) => sign < 0, ORDERS),
    upperBound: {
      ...bound('upperBound', (sign) => sign <= 0, [own(words), own(doubles)]),
      inPlace: ([, needles]) => needles,
    },
  }),

  ...cases({
    async 'inputs with different counts are not equal, and differ where the shorter ends'({ gpu }) {
      const items = gpu.upload(u32, [1, 2, 3, 4]);
      const [two, three] = [2, 3].map((count) => items.take(gpu.scalar(u32, count)));
      equal(
        await Promise.all(
          [areEqual(two, three), areEqual(two, two), mismatch(three, two)].map((result) => result.read()),
        ),
        [0, 1, 2],
      );
    },

    async 'equality is IEEE’s, and order is that of sort'({ gpu }) {
      equal(await mismatch(gpu.upload(f32, [0, Number.NaN]), gpu.upload(f32, [-0, Number.NaN])).read(), 1);
      equal(await isSorted(gpu.upload(f32, [-0, 0, Infinity, Number.NaN])).read(), 1);
      equal(await isSorted(gpu.upload(f32, [0, -0])).read(), 0);
    },
  }),
];
