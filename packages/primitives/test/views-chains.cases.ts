// Random chains of views, against the list of positions that each stands for.
import { u32 } from '@gridlaunch/launch-core';
import * as p from '@gridlaunch/primitives';
import { cases, ensure, equal, indices, throws } from '@gridlaunch/testing';
import * as fc from 'fast-check';

const LENGTH = 24;

/** Each takes a view, its live positions and its capacity, and gives the next three. `a` and `b` are small numbers. */
const STEPS = {
  reversed: ({ view, live, room }) => ({ view: p.reversed(view), live: live.toReversed(), room }),
  strided: ({ view, live, room }, a, b) => {
    const [stride, offset] = [1 + (a % 3), b % 3];
    return {
      view: p.strided(view, stride, { offset }),
      live: live.filter((_, index) => index >= offset && (index - offset) % stride === 0),
      room: Math.ceil(Math.max(0, room - offset) / stride),
    };
  },
  subarray: ({ view, live, room }, a, b) => {
    const begin = Math.min(room, a % 4);
    const end = Math.max(begin, room - (b % 6));
    return { view: view.subarray(begin, end), live: live.slice(begin, end), room: end - begin };
  },
  take: ({ view, live, room }, a) => ({
    view: view.take(view.context.scalar(u32, Math.min(a, room))),
    live: live.slice(0, a),
    room,
  }),
};

const chainsOf = (names) =>
  fc.array(fc.tuple(fc.constantFrom(...names), fc.nat(LENGTH), fc.nat(LENGTH)), { minLength: 1, maxLength: 3 });

function follow(array, chain) {
  const start = { view: array, live: [...indices(LENGTH)], room: LENGTH };
  return chain.reduce((state, [name, a, b]) => STEPS[name](state, a, b), start);
}

export default cases({
  'a chain of views reads and writes the items that it stands for, and no others': ({ gpu }) =>
    fc.assert(
      fc.asyncProperty(chainsOf(Object.keys(STEPS)), (chain) =>
        gpu.scope(async () => {
          const array = gpu.upload(indices(LENGTH));
          const { view, live } = follow(array, chain);
          equal(await view.read(), live);
          const result = p.transform(view, u32, '100 + index', { out: view });
          equal(
            await array.read(),
            indices(LENGTH).map((at) => (live.includes(at) ? 100 + live.indexOf(at) : at)),
          );
          equal((await result.read()).length, live.length);
        }),
      ),
      { seed: 5, numRuns: 40, endOnFailure: true, unbiased: true, includeErrorInReport: true },
    ),

  'two views of one array are refused as outputs if they share an item'({ gpu }) {
    const array = gpu.alloc(u32, LENGTH);
    const chains = fc.sample(chainsOf(['reversed', 'strided', 'subarray']), { seed: 5, numRuns: 40, unbiased: true });
    let apart = 0;
    for (const first of chains) {
      for (const second of chains) {
        const both = [first, second].map((chain) => follow(array, chain));
        const length = Math.min(...both.map(({ room }) => room));
        const [a, b] = both.map(({ view }) => view.take(length));
        const shares = both[0].live.slice(0, length).some((at) => both[1].live.slice(0, length).includes(at));
        // The missing value is refused only after the outputs have been accepted, so nothing is compiled.
        const refusal = throws(() => p.fill(p.zipped({ a, b })), 'invalid-argument').message;
        if (shares) ensure(/overlaps/.test(refusal), `${first} and ${second} are refused`);
        else if (length > 0 && !/overlaps/.test(refusal)) apart++;
      }
    }
    ensure(apart > 20, `interleaved views are accepted, but only ${apart} pairs were`);
  },
});
