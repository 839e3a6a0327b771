// Random programs of loops, branches, jumps, syncs and barriers. Each is written as WGSL, and run by an interpreter.
// Every variable is a u32, and every expression reads the same in JavaScript. Names with `u` have one value across the
// grid, and those with `v` are each thread's own.
import { randomWords } from '@gridlaunch/testing';

export const THREADS = 24;
export const WORKGROUP_SIZE = 8;

const assign = (name, value) => ({ kind: 'assign', name, value });
const declare = (name, value) => ({ kind: 'var', name, value });
const block = (...body) => ({ kind: 'block', body });
const when = (test, ...body) => ({ kind: 'if', test, yes: block(...body) });

/**
 * A thread may take a jump of its own only where that skips nothing which the threads share. So blocks are drawn from
 * their ends, and `place.free` lists the jumps that are still harmless. With `unruly`, threads also differ elsewhere.
 */
export function randomProgram(seed, { barriers = false, unruly = false }) {
  const words = randomWords(8000, seed).values();
  const below = (limit) => words.next().value % limit;
  const pick = (choices) => choices[below(choices.length)];
  let [loops, syncs, shared] = [0, 0, 0];
  const test = (names) => `(${pick(names)} + ${below(3)}) % ${2 + below(2)} == 0`;
  const OWN = ['v0', 'v1'];
  const deciders = (place) => (place.isOwn || (unruly && below(6) === 0) ? OWN : place.common);
  const sharing = (statement) => {
    shared++;
    return statement;
  };

  function sync() {
    const [first, second] = [++syncs, ++syncs].map((number) => ({ kind: 'sync', number }));
    const take = assign('v0', `(3 * v0 + y[(index + 7) % ${THREADS}] + v1) % 9973`);
    return sharing(block({ kind: 'store', value: pick(OWN) }, first, take, second));
  }

  function barrier(place) {
    const pass = { kind: 'pass', rounds: `${pick(place.common)} % 3` };
    return sharing(below(2) ? pass : when(test(place.common), pass));
  }

  function sequence(place, depth, required) {
    const body = [];
    const length = 2 + below(2);
    const requiredAt = below(length);
    for (let [index, inner] = [0, place]; index < length; index++) {
      const before = shared;
      body.unshift(required && index === requiredAt ? required() : statement(inner, depth));
      if (shared > before) inner = { ...place, free: [] };
    }
    const hidden = pick([[], [], [], ['v1'], place.isOwn ? [] : ['u1']]);
    return block(...hidden.map((name) => declare(name, `${name} + ${below(9)}`)), ...body);
  }

  function loop(place, depth) {
    const flavour = place.isOwn ? 'own' : pick(['own', 'shared', ...(syncs < 6 ? ['synced', 'synced'] : [])]);
    const isOwn = flavour === 'own';
    const counter = `${isOwn ? 'v' : 'u'}Round${++loops}`;
    // Without a sync in the loop, WGSL itself refuses a barrier in one where threads differ.
    const free = isOwn ? ['break', 'continue'] : flavour === 'synced' || !barriers ? ['continue'] : [];
    if (isOwn && place.free.includes('return')) free.push('return');
    const common = isOwn ? place.common : [...place.common, counter];
    const inner = { common, jumps: ['break', 'continue', 'return'], free, isOwn };
    const body = sequence(inner, depth - 1, flavour === 'synced' && sync);
    const rounds = `${1 + below(2)} + ${pick(deciders(inner))} % 2`;
    const statement = { kind: pick(['for', 'while', 'loop']), counter, rounds, body };
    return isOwn ? statement : sharing(statement);
  }

  function branches(place, depth, kind) {
    const inner = { ...place, isOwn: place.isOwn || below(3) === 0 };
    if (kind === 'switch') Object.assign(inner, { jumps: [...place.jumps, 'break'], free: [...place.free, 'break'] });
    else if (kind === 'block') return sequence(inner, depth - 1);
    const [yes, no] = [sequence(inner, depth - 1), sequence(inner, depth - 1)];
    if (kind === 'switch') return { kind, selector: `${pick(deciders(inner))} % 3`, yes, no };
    return {
      kind,
      test: test(deciders(inner)),
      yes,
      no: below(2) ? no : { kind, test: test(deciders(inner)), yes: no },
    };
  }

  function statement(place, depth) {
    const choices = [() => assign('v1', `(5 * v1 + v0 + ${pick(place.common)}) % 9973`)];
    const jump = () => when(test(OWN), assign('v1', 'v1 + 1'), { kind: pick(place.free) });
    if (place.free.length > 0) choices.push(jump, jump);
    if (!place.isOwn) {
      const name = pick(['u0', 'u1']);
      const kind = pick(place.jumps);
      choices.push(
        () => sharing(assign(name, `(${name} * 3 + ${pick(place.common)}) % 101`)),
        () => sharing(when(kind === 'return' ? `u0 % 16 == ${below(16)}` : test(deciders(place)), { kind })),
      );
      if (syncs < 6) choices.push(sync);
      if (barriers) choices.push(() => barrier(place));
    }
    if (depth === 0 || below(2)) return pick(choices)();
    const kind = pick(['loop', 'loop', 'if', 'if', 'switch', 'block']);
    return kind === 'loop' ? loop(place, depth) : branches(place, depth, kind);
  }

  const place = { common: ['u0', 'u1'], jumps: ['return'], free: [], isOwn: false };
  const inner = { ...place, common: [...place.common, 'uRound'], jumps: ['break', 'continue'], free: ['continue'] };
  return block(
    ...[declare('u0', 'seed'), declare('u1', '2'), declare('v0', 'index + seed'), declare('v1', '1')],
    ...(barriers ? [barrier(place)] : []),
    { kind: pick(['for', 'while', 'loop']), counter: 'uRound', rounds: '3', body: sequence(inner, 2, sync) },
    sequence({ ...place, free: ['return'] }, 1),
    { kind: 'store', value: 'v0 + 10000 * v1 + u0 + u1' },
  );
}

function wgslOf(statement) {
  const { kind, name, value, counter, rounds, body, yes, no } = statement;
  const start = `var ${counter}: u32 = 0;`;
  const forms = {
    assign: () => `${name} = ${value};`,
    var: () => `var ${name}: u32 = ${value};`,
    store: () => `y[index] = ${value};`,
    sync: () => 'gridSync();',
    pass: () => `v1 = pass_on(v1, t.local, ${rounds});`,
    block: () => `{\n${body.map(wgslOf).join('\n')}\n}`,
    if: () => `if (${statement.test}) ${wgslOf(yes)} ${no ? `else ${wgslOf(no)}` : ''}`,
    switch: () => `switch (${statement.selector}) { case 0, 2: ${wgslOf(yes)} default: ${wgslOf(no)} }`,
    for: () => `for (${start} ${counter} < ${rounds}; ${counter}++) ${wgslOf(body)}`,
    while: () => `{ ${start} while (${counter} < ${rounds}) { ${counter}++; ${wgslOf(body)} } }`,
    loop: () => `{ ${start} loop { let vExtra: u32 = v0 % 7; ${wgslOf(body)}
      continuing { v1 += vExtra; ${counter}++; break if ${counter} >= ${rounds}; } } }`,
  };
  return forms[kind]?.() ?? `${kind};`;
}

/** The code of a kernel with the parameters `y` and `seed`. */
export function codeOf(program) {
  return /* wgsl */ `
    var<workgroup> tile: array<u32, ${WORKGROUP_SIZE}>;
    fn pass_on(own: u32, local: u32, rounds: u32) -> u32 {
      var value = own;
      for (var round = 0u; round < rounds; round++) {
        tile[local] = value;
        workgroupBarrier();
        value = tile[(local + 1) % ${WORKGROUP_SIZE}];
        workgroupBarrier();
      }
      return value;
    }
    fn main(t: Thread) { let index: u32 = t.index; ${wgslOf(program)} }`;
}

const evaluate = (expression, scope) => new Function('scope', `with (scope) return ${expression};`)(scope);
const nested = (scope, names) => Object.assign(Object.create(scope), names);

function set(scope, name, value) {
  if (Object.hasOwn(scope, name)) scope[name] = value;
  else set(Object.getPrototypeOf(scope), name, value);
}

function* runLoop({ kind, counter, rounds, body }, outer) {
  const scope = nested(outer, { [counter]: 0 });
  const goesOn = () => scope[counter] < evaluate(rounds, scope);
  for (let isFirst = kind === 'loop'; isFirst || goesOn(); isFirst = false) {
    const extra = scope.v0 % 7;
    if (kind === 'while') scope[counter]++;
    const jump = yield* run(body, scope);
    if (jump === 'break' || jump === 'return') return jump === 'return' ? jump : undefined;
    if (kind === 'loop') set(scope, 'v1', scope.v1 + extra);
    if (kind !== 'while') scope[counter]++;
  }
}

/** Runs a statement for one thread. It yields wherever it waits for others, and returns the jump that left it. */
function* run(statement, scope) {
  const { kind, name, value, yes, no } = statement;
  if (kind === 'assign') set(scope, name, evaluate(value, scope));
  else if (kind === 'var') scope[name] = evaluate(value, scope);
  else if (kind === 'store') scope.y[scope.index] = evaluate(value, scope);
  else if (kind === 'sync') yield statement;
  else if (kind === 'pass') {
    const { index, tiles } = scope;
    for (let round = evaluate(statement.rounds, scope); round > 0; round--) {
      tiles[index] = scope.v1;
      yield statement;
      set(scope, 'v1', tiles[index - (index % WORKGROUP_SIZE) + ((index + 1) % WORKGROUP_SIZE)]);
      yield statement;
    }
  } else if (kind === 'block') {
    const inner = nested(scope);
    for (const child of statement.body) {
      const jump = yield* run(child, inner);
      if (jump) return jump;
    }
  } else if (kind === 'if') return yield* run(evaluate(statement.test, scope) ? yes : (no ?? block()), scope);
  else if (kind === 'switch') {
    const jump = yield* run(evaluate(statement.selector, scope) === 1 ? no : yes, scope);
    return jump === 'break' ? undefined : jump;
  } else return statement.counter ? yield* runLoop(statement, scope) : kind;
}

/** What the program leaves in `y`, or `parted` if the threads ever wait at different places. */
export function interpret(program, seed) {
  const [y, tiles] = [new Uint32Array(THREADS), []];
  const threads = Array.from(y, (_, index) => run(program, { index, seed, y, tiles }));
  for (;;) {
    const places = new Set(threads.map((thread) => thread.next()).map(({ done, value }) => !done && value));
    if (places.size > 1) return 'parted';
    if (places.has(false)) return y;
  }
}
