// The rewriter is text to text, so these run it from its sources, with no device.
import { describe, expect, test } from 'vitest';
import { array, struct } from '../src/types/composite.ts';
import { f32, f64, i64, u32, u64 } from '../src/types/scalars.ts';
import { toFragment } from '../src/user-code/definitions.ts';
import { deviceFn, wgsl } from '../src/user-code/templates.ts';
import { UserEmitter } from '../src/user-code/user-emitter.ts';
import { UserProgram } from '../src/user-code/user-program.ts';
import { UserUsage } from '../src/user-code/user-usage.ts';
import { metered } from '../src/wgsl/effort.ts';
import { flatten } from '../src/wgsl/flatten.ts';
import { unconfined } from '../src/wgsl/fragment.ts';
import { slotFor } from '../src/wgsl/slots.ts';
import { HOLE } from '../src/wgsl/tokenize.ts';
import { TypeNames } from '../src/wgsl/type-names.ts';

const SITE = { name: 'k' };

/** The module's own declarations. Arrays are `inout`, and are listed in `arrays`; the others are `values`. */
function rewrite(text, { arrays = {}, values = {}, hasAddresses = true, withProbes = false } = {}) {
  const code = toFragment(SITE, text);
  const named = [
    ...Object.entries(arrays).map(([name, type]) => ({ name, type, access: 'inout' })),
    ...Object.entries(values).map(([name, type]) => ({ name, type, access: 'value' })),
  ];
  const slots = [...named, ...code.captures.map((capture) => ({ name: HOLE, ...slotFor(capture) }))];
  const paramOf = (capture) => named.length + code.captures.indexOf(capture);
  const program = metered(SITE, 0, () => new UserProgram(flatten('k', code, {}, paramOf), slots));
  const params = {
    reference: (slot) => (hasAddresses ? [`array${slot}[`, ']'] : undefined),
    position: (slot) => [`at${slot}(`, ')'],
    mover: (_, kind, type) => `${kind}_${type.name}`,
    capacity: (slot) => `capacity${slot}`,
    count: (slot) => `count${slot}`,
    value: (slot) => `value${slot}`,
  };
  const target = { types: new TypeNames(), params, guard: () => ['', ''], lower: (_, args) => `probe(${args()})` };
  return metered(SITE, program.size, () =>
    new UserEmitter(new UserUsage(SITE, program, withProbes).analyze(), target).emit().toString(),
  );
}

const bare = (text) => text.replace(/\s/g, '');
const main = (body) => `fn main(t: Thread) {\n${body}\n}`;

function errorOf(text, options) {
  try {
    rewrite(text, options);
  } catch ({ code, problem, fix, location }) {
    return { code, message: `${problem} ${fix}`, at: location?.text.slice(location.column - 1) };
  }
  return undefined;
}

describe('names and places', () => {
  test('no alias enters a module', () => {
    const module = rewrite(wgsl`alias A = ${u32}; alias B = array<A, 2>; fn main() { let b: B = B(A(1), 2); }`);
    expect(bare(module)).toBe(
      bare('fn main(gl_group: gl_Group,) { let b: array<u32, 2> = array<u32, 2>(u32(1), 2); }'),
    );
  });

  test('only the code that is marked unconfined keeps its indices', () => {
    const data = { [Symbol.for('gridlaunch.brand')]: 'array', type: u32 };
    const callers = deviceFn({ params: { i: u32 }, returns: u32, code: wgsl`${data}[i]` });
    const module = bare(rewrite(unconfined(wgsl`fn main() { _ = ${data}[7] + ${callers}(8); }`)));
    expect(module).toContain('array0[u32((7)|0)]');
    expect(module).toContain('array0[gl_within(u32((i)|0),capacity0)]');
  });

  test('an assignment to a part of an item without an address stores that part alone', () => {
    const arrays = { y: struct({ a: u32, list: array(f32, 3) }) };
    const module = rewrite(unconfined(wgsl`fn main() { ((y[1]).list)[2] = 5; }`), { arrays, hasAddresses: false });
    expect(bare(module)).toContain('{store_f32(at0(u32((1)|0))+4+4*u32((2)|0),5);}');
  });

  test.each([
    [wgsl`const R = ${u32(3)}; fn main() { _ = R; }`, /passed at run time.*Use let/],
    [wgsl`fn main() { const R = 2 * ${u32(3)}; }`, /passed at run time/],
    [wgsl`fn main() { var a: array<u32, ${u32(3)}>; }`, /passed at run time/],
    ['var<workgroup> w: array<u32, countOf(y)>; fn main() { _ = w; }', /countOf\(…\) is passed at run time/],
    ['fn main() { fn inner() {} }', /no functions inside functions/],
  ])('a mistake names its cause: %#', (code, pattern) => {
    const error = errorOf(code, { arrays: { y: u32 } });
    expect(error.code).toBe('compile-failed');
    expect(error.message).toMatch(pattern);
  });

  test('a field is named in either kind of quotes', () => {
    const values = { row: struct({ "it's": u32 }) };
    expect(bare(rewrite(main(`_ = row["it's"] + row['it\\'s'];`), { values }))).toContain(
      'value0.gl_it_39_s+value0.gl_it_39_s',
    );
  });

  test.each(['row.unit-price', 'row.$id', 'row.2020'])('an error says how to write %s', (field) => {
    const values = { row: struct({ type: u32, 'unit-price': f32, $id: u32, 2020: u32 }) };
    expect(errorOf(main(`_ = ${field};`), { values }).message).toContain('["2020"], .type, ["unit-price"], ["$id"]');
  });
});

describe('64-bit numbers', () => {
  const options = { arrays: { y: f64, z: f32 }, values: { x: f64, n: i64, m: u64, small: f32 } };

  test('code that does not compute with one is the same whether or not it is typed', () => {
    const code = `
      struct Pair { @size(8) a: vec2<u32>, b: array<atomic<i32>, (4 >> 1)> }
      const N: u32 = 1 << 3; override SIZE = 4; var<workgroup> w: array<Pair, N>; const_assert N > 2;
      @must_use fn f(p: ptr<function, mat2x2f>, image: texture_2d<u32>) -> vec2f { return *p * vec2(1.5, -0x1p2); }
      ${main(`
        var m = mat2x2f(); let v = f(&m, image).yx * f32(SIZE); let p = &m; (*p)[0].x -= v.x--1.0; _ = frexp(v.x).exp;
        for (var i = 0; i < 3 && !(i >= 2); i++) { if i == 1 { continue; } else if (i < 0) { break; } }
        loop { switch t.index { case 1, 2: { m[1] *= 2; } default { return; } } continuing { break if true; } }
        while atomicAdd(&w[0].b[1], bitcast<i32>(~N)) < 4 { w[1].a <<= vec2(array(1u, 2)[t.local]); }`)}`;
    expect(rewrite(code, options)).toBe(rewrite(code));
  });

  test('nor does typing change how such code uses its parameters, templates and device functions', () => {
    const arrays = { rows: struct({ id: u32, parts: array(f32, 3) }), words: u32 };
    const half = deviceFn({ params: { x: f32 }, returns: f32, code: 'const BY = 0.5; return x * BY;' });
    const code = wgsl`fn main(t: Thread) {
      rows[t.index].parts[words[0] % 3] += ${half}(scale) - ${f32(0.1)};
      words[countOf(rows) - 1]++; rows[0] = rows[capacityOf(rows) - 1]; assert(rows[1].id >> 1 != 7, "%u", t.local);
    }`;
    for (const hasAddresses of [true, false]) {
      const given = { arrays, hasAddresses, withProbes: true };
      // The unused parameter turns the pass on if it has 64 bits.
      const moduleWith = (unused) => rewrite(code, { ...given, values: { scale: f32, unused } });
      expect(moduleWith(f64)).toBe(moduleWith(u32));
    }
  });

  test('a module has only the functions that it uses', () => {
    const functionsOf = (body) => rewrite(main(body), options).match(/(?<=fn gl_)\w+/g);
    expect(functionsOf('y[0] = x;')).toBe(null);
    expect(functionsOf('_ = n + 1;')).toEqual(['u64Add']);
  });

  test('division by a constant is given its reciprocal', () => {
    expect(bare(rewrite(main('const D = 5; _ = m / (2 * D);'), options))).toContain(
      'vec3<u32>(2576980378,2576980377,4)',
    );
  });

  test.each([
    ['_ = 1 + sin(x);', 'sin(x);', /sin cannot take a number of type f64.*f32\(…\)/],
    ['_ = x * small;', 'small;', /f32, where f64 is needed.*f64\(…\)/],
    ['_ = x + n;', 'n;', /i64, where f64 is needed/],
    ['_ = n < m;', 'm;', /u64, where i64 is needed.*i64\(…\)/],
    ['_ = n + t.index;', 't.index;', /i64\(…\)/],
    ['_ = n * 1.5;', '1.5;', /1.5 does not fit i64/],
    ['_ = m + -1;', '-1;', /-1 does not fit u64/],
    ['_ = x * 2f;', '2f;', /f64\(…\)/],
    ['let rate = 0.1; _ = x * rate;', 'rate;', /f32, where f64/],
    ['_ = m & (1 << t.index);', '(1 << t.index);', /each literal in it as u64\(…\)/],
    ['_ = x & x;', '& x;', /& cannot take.*i64\(…\)/],
    ['_ = ~x;', '~x;', /~ cannot take/],
    ['_ = sqrt(n);', 'sqrt(n);', /f64\(…\)/],
    ['_ = n << x;', 'x;', /count of a shift/],
    ['_ = countOneBits(m);', 'countOneBits(m);', /u32\(…\), or take its words/],
    ['_ = subgroupAdd(n);', 'subgroupAdd(n);', /cannot take/],
    ['_ = vec2f(x);', 'vec2f(x);', /cannot take/],
    ['_ = vec2(x) * 2;', 'vec2(x) * 2;', /cannot take/],
    ['var v: vec2<f64>;', 'vec2<f64>;', /no vec2 of f64/],
    ['_ = f64(rate);', 'rate);', /unknown type/],
    ['z[0] = x;', 'x;', /f32\(…\)/],
    ['y[0] = small;', 'small;', /f64\(…\)/],
    ['y[0] += small;', 'small;', /f64\(…\)/],
    ['y[n] = 1;', 'n] = 1;', /u32\(…\)/],
    ['var own = 0.0; own += x;', 'own += x;', /f64\(…\)/],
    ['let bits: u64 = x;', 'x;', /u64\(…\)/],
    ['_ = isNan(t.index);', 'isNan(t.index);', /takes a float/],
    ['_ = x + ;', ';', /expected a value/],
  ])('%s is refused', (body, at, pattern) => {
    const error = errorOf(main(body), options);
    expect(error).toMatchObject({ code: 'compile-failed', at });
    expect(error.message).toMatch(pattern);
  });

  test.each([
    'array(x, x)[t.index]',
    'select(x, 1, true)',
    '*(&y[0])',
    'subgroupShuffleXor(x, 1u)',
    'bitcast<f64>(vec2u())',
    'Box(array(x)).items[0]',
    'same(x)',
    'KEPT',
    'workgroupUniformLoad(&box).items[0]',
  ])('%s is still a number', (expression) => {
    const declarations = `
      alias Real = f64; struct Box { items: array<Real, 1> } var<workgroup> box: Box; const KEPT = Real(2);
      fn same(x: Real) -> Real { let own = x; return own; }`;
    expect(rewrite(declarations + main(`var v = ${expression}; v = v * v;`), options)).toMatch(/gl_f64Mul \(\s*v/);
  });

  test('a mistake counts only where it can be reached', () => {
    const code = `fn unused(x: f64) { _ = sin(x); } ${main('assert(cos(x) > 0);')}`;
    expect(errorOf(code, options)).toBe(undefined);
    expect(errorOf(code, { ...options, withProbes: true }).message).toMatch(/cos cannot take/);
  });

  const each = (count, part) => Array.from({ length: count }, (_, index) => part(index)).join('');

  test.each([
    ['statements', main('y[t.index] += x * 0.1;\n'.repeat(3000)), undefined],
    ['a long sum of narrow numbers', main(`_ = ${'small + '.repeat(10_000)}1;`), undefined],
    ['a long sum', main(`_ = ${'x + '.repeat(10_000)}1;`), /limit on the work/],
    ['a long product of literals', main(`_ = n * (${'999999999 * '.repeat(10_000)}1);`), /without a type/],
    ['minus signs', main(`_ = ${'- '.repeat(10_000)}x;`), /limit of 512/],
    [
      'a chain of constants',
      `const C0 = f64(1); ${each(5000, (i) => `const C${i + 1} = C${i};`)} ${main('_ = C5000;')}`,
      /limit of 512/,
    ],
    ['nested types', main(`var a: ${'array<'.repeat(5000)}f64${', 1>'.repeat(5000)};`), /limit of 512/],
    ['nested values', main(`let a0 = x; ${each(2000, (i) => `let a${i + 1} = array(a${i});`)}`), /limit/],
  ])('typing keeps to the limits on work and depth: %s', (_, code, pattern) => {
    const error = errorOf(code, options);
    if (pattern) expect(error.message).toMatch(pattern);
    else expect(error).toBe(undefined);
  });
});
