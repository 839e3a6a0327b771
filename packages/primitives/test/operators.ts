// Custom operators for the cases, each with its CPU twin.
import { f32, struct, u32, vec, wgsl } from '@gridlaunch/launch-core';
import { binaryOp, ops } from '@gridlaunch/primitives';
import { randomWords } from '@gridlaunch/testing';
import { doubles, floats, halves } from './kinds.ts';

const Matrix = struct({ a: u32, b: u32, c: u32, d: u32 });
const dot = (p, q, r, s) => (Math.imul(p, q) + Math.imul(r, s)) >>> 0;

/** The 2×2 product modulo 2^32. The items are invertible, so any slip in order shows in every later result. */
export const matrices = {
  type: Matrix,
  identity: { a: 1, b: 0, c: 0, d: 1 },
  op: binaryOp(Matrix, {
    identity: { a: 1, b: 0, c: 0, d: 1 },
    code: wgsl`${Matrix}(a.a * b.a + a.b * b.c, a.a * b.b + a.b * b.d, a.c * b.a + a.d * b.c, a.c * b.b + a.d * b.d)`,
  }),
  combine: (x, y) => ({
    a: dot(x.a, y.a, x.b, y.c),
    b: dot(x.a, y.b, x.b, y.d),
    c: dot(x.c, y.a, x.d, y.c),
    d: dot(x.c, y.b, x.d, y.d),
  }),
  items: (length) => Array.from(randomWords(length), (word) => ({ a: word, b: 1, c: 1, d: 0 })),
};

/** Composes maps x → scale · x + shift, and counts them. Its three words are padded to four. */
export const affine = {
  type: vec(u32, 3),
  identity: [1, 0, 0],
  op: binaryOp(vec(u32, 3), { identity: [1, 0, 0], code: 'vec3(a.x * b.x, a.y * b.x + b.y, a.z + b.z)' }),
  combine: (x, y) => [Math.imul(x[0], y[0]) >>> 0, dot(x[1], y[0], y[1], 1), x[2] + y[2]],
  items: (length) => Array.from(randomWords(length), (word) => [(word | 1) >>> 0, word >>> 7, 1]),
};

export const addWords = (a, b) => (a + b) >>> 0;

export const skippingNan = (pick) => (a, b) => (Number.isNaN(b) ? a : Number.isNaN(a) ? b : pick(a, b));

/** The items combined by a kind's operator. No items give its identity. */
export const totalOf = (items, { combine, identity }) => (items.length > 0 ? items.reduce(combine) : identity);

const withKind = (operator, name, of) => ({ ...operator, name, of });

/** Kinds of item that bring their operator, for the property cases. */
export const folded = {
  sums: withKind({ type: u32, op: ops.sum, identity: 0, combine: addWords }, 'sums of u32', (word) => word % 20_000),
  matrices: withKind(matrices, 'matrix products', (word) => ({ a: word, b: 1, c: 1, d: 0 })),
  floatSums: withKind(
    { type: f32, op: ops.sum, identity: 0, combine: (a, b) => a + b },
    'sums of f32',
    (word) => word % 9,
  ),
  ...Object.fromEntries(
    Object.entries({ floatMinima: floats, doubleMinima: doubles, halfMinima: halves }).map(([name, kind]) => [
      name,
      {
        ...kind,
        name: `minima of ${kind.name}`,
        op: ops.min,
        identity: Number.POSITIVE_INFINITY,
        combine: skippingNan(Math.min),
      },
    ]),
  ),
};
