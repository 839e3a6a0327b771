// Random kernels of nested loops, branches, jumps and syncs, each written both in WGSL and as a JavaScript generator.
// Every variable is a u32. `u…` are the same across the grid, and `v…` are each thread's own.
import { randomWords } from '@gridlaunch/testing';

export function randomKernel(seed, withBarriers) {
  const words = randomWords(4000, seed);
  let drawn = 0;
  let loops = 0;
  let syncs = 0;
  const below = (limit) => words[drawn++] % limit;
  const pick = (choices) => choices[below(choices.length)];
  const both = (text) => [text, text];
  const join = (parts) =>
    [0, 1].map((language) => parts.map((part) => (Array.isArray(part) ? part[language] : part)).join(' '));
  const declare = (name, value) => [`var ${name}: u32 = ${value};`, `let ${name} = ${value};`];
  const test = (scope) => `(${pick(scope.common)} + ${below(3)}) % ${2 + below(2)} == 0`;

  function block(scope, depth) {
    const inner = { ...scope };
    // JavaScript's let may not read the name that it hides, so a hiding variable starts from another.
    const hidden = below(3) === 0 ? [declare('v1', `v0 + ${below(9)}`)] : [];
    return join(['{', ...hidden, ...Array.from({ length: 2 + below(2) }, () => statement(inner, depth)), '}']);
  }

  function loop(scope, depth) {
    const [counter, rounds] = [`u${++loops}`, 1 + below(3)];
    const body = block({ common: [...scope.common, counter], jumps: ['break', 'continue'] }, depth - 1);
    const start = declare(counter, '0');
    return pick([
      () => join(['for (', start, `${counter} < ${rounds}; ${counter}++)`, body]),
      () => join(['{', start, `while (${counter} < ${rounds}) { ${counter}++;`, body, '} }']),
      () => [
        `{ ${start[0]} loop { let extra: u32 = v0 % 7; ${body[0]} continuing { v1 += extra; ${counter}++; break if ${counter} >= ${rounds}; } } }`,
        `{ ${start[1]} let extra; do { extra = v0 % 7; ${body[1]} } while ((v1 += extra, ++${counter} < ${rounds})); }`,
      ],
    ])();
  }

  function choice(scope, depth) {
    const inner = { ...scope, jumps: [...scope.jumps, 'break'] };
    const [first, second] = [block(inner, depth - 1), block(inner, depth - 1)];
    const selector = `${pick(scope.common)} % 3`;
    return [
      `switch (${selector}) { case 0, 2: ${first[0]} default: ${second[0]} }`,
      `switch (${selector}) { case 0: case 2: ${first[1]} break; default: ${second[1]} }`,
    ];
  }

  /** Every thread takes its neighbour's value. */
  function exchange() {
    syncs++;
    const name = pick(['v0', 'v1']);
    const take = `v0 = (3 * v0 + y[(index + 17) % 40] + v1) % 9973;`;
    return [`y[index] = ${name}; gridSync(); ${take} gridSync();`, `y[index] = ${name}; yield; ${take} yield;`];
  }

  function statement(scope, depth) {
    const simple = [
      () => both(`v1 = (5 * v1 + v0 + ${pick(scope.common)}) % 9973;`),
      () => both(`u0 = (u0 * 3 + ${below(5)}) % 101;`),
      () => both(`if (v0 % 2 == 0) { v1++; }`),
      () => both(`if (${test(scope)}) { ${pick([...scope.jumps, ...scope.jumps, 'u0++'])}; }`),
      () => both(`if (u0 == ${below(101)}) { return; }`),
      () => [withBarriers ? 'for (var k = 0u; k < u0 % 2; k++) { workgroupBarrier(); }' : '', ''],
      () => (syncs < 5 ? exchange() : both('v0++;')),
      () => (syncs < 5 ? exchange() : both('v1++;')),
    ];
    const nested = [
      () => loop(scope, depth),
      () => loop(scope, depth),
      () => choice(scope, depth),
      () => join([`if (${test(scope)})`, block(scope, depth - 1), `else if (${test(scope)})`, block(scope, depth - 1)]),
    ];
    return pick(depth > 0 && below(2) ? nested : simple)();
  }

  const scope = { common: ['u0'], jumps: [] };
  const start = [declare('u0', `${below(9)}`), declare('v0', 'index'), declare('v1', '1')];
  const [wgsl, javaScript] = join([...start, loop(scope, 3), exchange(), 'y[index] = v0 + 10000 * v1 + u0;']);
  const code = `fn main(t: Thread) { let index: u32 = t.index; ${withBarriers ? 'workgroupBarrier();' : ''} ${wgsl} }`;

  const y = new Uint32Array(40);
  const thread = new Function(`return function* (index, y) { ${javaScript} }`)();
  const threads = Array.from(y, (_, index) => thread(index, y));
  while (!threads.map((each) => each.next().done).every(Boolean));
  return { code, expected: y };
}
