import { deviceAssertionsEnabled } from '@gridlaunch/debug-levels';
import { bool, defineKernel, deviceFn, f32, i32, input, output, struct, u32, wgsl } from '@gridlaunch/launch-core';
import { cases, equal, indices, rejects, throws } from '@gridlaunch/testing';
import { evaluate, SAVED } from './kernels.ts';

const program = (operand) => `const size = 8u;
fn half(xy: u32) -> u32 { return xy / 2; }
fn main(t: Thread) {
  /* ............... */ let xy = half(size); y[t.index] = xy + ${operand};
}`;

async function positionOf(result, pattern) {
  const { source, line, column } = (await rejects(result, 'compile-failed', pattern)).location;
  return `${source}:${line}:${column}`;
}

export default cases({
  async 'however a kernel was saved, it gives the same result and the same error position'({ gpu }) {
    for (const [way, save] of Object.entries(SAVED)) {
      equal(await evaluate(gpu, save(program('t.index')), { length: 2 }), [4, 5], way);
      equal(await positionOf(evaluate(gpu, save(program('missing'))), /missing/), 'evaluate:4:64', way);
    }
  },

  async 'an error points at the code that holds it'({ gpu }) {
    const bad = deviceFn({ name: 'bad', params: { x: u32 }, returns: u32, code: 'let a = x;\n  return a + nope;' });
    const at = (code, pattern) => positionOf(evaluate(gpu, code), pattern);
    equal(await at(wgsl`fn main() { y[0] = ${bad}(1); }`, /nope[\s\S]*return a \+ nope;\n {17}\^/), 'bad:2:14');
    equal(await at(wgsl`fn main() {\n y[0] = ${u32(1)} + ${wgsl`\n\n  nope`}; }`), 'evaluate:3:3');
    equal(await at('fn main() {\n y[0] = 1.5f; }', /f32/), 'evaluate:2:2');
    equal(await at('fn main() {\n y[0] = (1; }', /'\(' still open/), 'evaluate:2:13');
    equal(await at('fn main() { y[0] = 1; }\n/* open', /never closed/), 'evaluate:2:1');
    equal(await at('var<private> y: u32;\nfn main() {}', /already a parameter/), 'evaluate:1:14');
    await at('fn main() { y[0.5f] = 1; }');
    await at('fn main(t: u32) { y[0] = t; }');
  },

  'misuse that the rewriter can see throws at once, with the fix'() {
    const define = (body) => () =>
      defineKernel({
        name: 'k',
        params: { x: input(u32), y: output(u32) },
        errors: { bad: u32 },
        code: `fn main() {\n${body} }`,
      });
    const { location } = throws(define('y[0] = arrayLength(&x);'), 'compile-failed', /countOf\(x\)/);
    equal([location.line, location.column], [2, 8]);
    throws(define('x[0] = 1;'), 'compile-failed', /x is read-only/);
    throws(define('let all = x;'), 'compile-failed', /as a whole/);
    throws(define('y[0] = countOf(3);'), 'compile-failed', /array parameter/);
    throws(define('raise(other, 1);'), 'compile-failed', /no error named other/);
    throws(define('raise(bad);'), 'compile-failed', /payload of u32/);
  },

  async 'names are rewritten by scope'({ gpu }) {
    const kernel = defineKernel({
      name: 'scopes',
      params: { x: input(u32), k: u32, y: output(u32) },
      code: /* wgsl */ `
        struct Pair { x: u32, k: u32 }
        fn min(a: u32, b: u32) -> u32 { return 77; }
        fn own(x: array<u32, 2>, k: u32) -> u32 { return x[k]; }
        fn main() {
          y[0] = x[x[0]];
          { let x = array(x[1], 50u); y[1] = x[0] + x[1]; }
          for (var k = 0u; k < 2; k++) { y[2] += k + 1; }
          let pair = Pair(k, x[2]);
          y[3] = pair.x + pair.k + vec2(k).x;
          y[4] = own(array(8u, 9u), 1) + min(1, 2);
          y[countOf(x)] = k & x[1];
        }`,
    });
    const y = gpu.alloc(u32, 7).subarray(1);
    gpu.launch(kernel, { items: 1 }, { x: gpu.upload(indices(8)).subarray(3), k: 6, y });
    equal(await y.read(), [6, 54, 3, 17, 86, 4]);
  },

  async 'what nothing calls is dropped, whatever it needs'({ openDevice }) {
    const gpu = await openDevice({ features: [] });
    const code = /* wgsl */ `
      enable subgroups, f16;
      fn votes() -> u32 { return subgroupAdd(1u); }
      fn halves() -> f16 { return 1h + f16(votes()); }
      fn waits() { workgroupBarrier(); }
      var<workgroup> huge: array<u32, 1000000>;
      fn main(t: Thread) { y[0] += 3; }`;
    equal(await evaluate(gpu, code), [3]);
  },

  async 'assert and printf are erased, and mean nothing in a comment'({ gpu }) {
    const code = /* wgsl */ `
      fn effect() -> bool { y[1] = 1; return false; }
      fn main(t: Thread) {
        assert(effect(), "a message with ); and // in it");
        printf("%u\\n", u32(effect()));
        // gridSync(); assert( workgroupBarrier(); raise(x)
        /* printf(" */ y[0] += 2;
      }`;
    const result = evaluate(gpu, code, { length: 2, config: { items: 1 } });
    if (deviceAssertionsEnabled) await rejects(result, 'assertion-failed', /a message with \); and \/\/ in it/);
    else equal(await result, [2, 0]);
  },

  async 'fragments keep their grouping, and a shared one is declared once'({ gpu }) {
    const helpers = wgsl`fn twice(x: u32) -> u32 { return 2 * x; }`;
    const sum = wgsl`${helpers} twice(1) + ${u32(3)}`;
    const statements = wgsl`let a = ${sum}; y[1] = a;`;
    equal(
      await evaluate(gpu, wgsl`${helpers} fn main() { y[0] = 10 * ${sum}; ${statements} }`, {
        length: 2,
        config: { items: 1 },
      }),
      [50, 5],
    );
  },

  async 'device functions have their own names, and may call each other'({ gpu }) {
    const Span = struct({ low: i32, high: i32 });
    const scaled = (factor) =>
      deviceFn({
        params: { y: i32 },
        returns: i32,
        code: wgsl`${wgsl`fn helper(v: i32) -> i32 { return v * ${i32(factor)}; }`} helper(y)`,
      });
    const width = deviceFn({
      params: { span: Span },
      returns: i32,
      code: wgsl`${scaled(2)}(span.high) - ${scaled(3)}(span.low)`,
    });
    const isWide = deviceFn({ params: { x: f32 }, returns: bool, code: 'x > 10' });
    const code = wgsl`
      fn helper() -> i32 { return 1000; }
      fn main() { let w = ${width}(${Span({ low: -1, high: 5 })}); y[0] = select(0, w + helper(), ${isWide}(f32(w))); }`;
    equal(await evaluate(gpu, code, { type: i32 }), [1013]);
  },

  async 'a device function may declare helpers beside its statements or its expression'({ gpu }) {
    const fn = (code) => deviceFn({ params: { x: u32 }, returns: u32, code });
    const triple = fn('const K = 3; fn scale(v: u32) -> u32 { return K * v; } scale(x)');
    const count = fn(
      'var<private> calls: u32; calls++; let sum = x + calls; fn same(v: u32) -> u32 { return v; } return same(sum);',
    );
    const shared = wgsl`struct Box { v: u32 } fn box(v: u32) -> Box { return Box(v); } box(x).v + 1`;
    const both = fn(wgsl`fn unused() {} ${triple}(${shared} * ${shared})`);
    const code = wgsl`fn main() { y[0] = ${triple}(2); y[1] = ${count}(10) + ${count}(10); y[2] = ${both}(4); }`;
    equal(await evaluate(gpu, code, { length: 3, config: { items: 1 } }), [6, 23, 75]);
  },

  async 'an alias keeps its meaning where a local hides a name in it'({ gpu }) {
    const code = /* wgsl */ `
      const size = 3; alias Item = u32; alias Row = array<Item, size>;
      fn main() { let size = 5u; let row = Row(1, 2, size); y[0] = row[2] + Item(size); }`;
    equal(await evaluate(gpu, code), [10]);
    await rejects(
      evaluate(gpu, 'alias A = B; alias B = array<A, 2>; fn main() { var a: A; }'),
      'compile-failed',
      /itself/,
    );
  },

  'a template refuses what it cannot pass safely'() {
    throws(() => wgsl`x > ${'15'}`, 'invalid-argument', /cannot hold "15"/);
    throws(() => wgsl`x > ${15}`, 'invalid-argument', /f32\(15\)/);
    throws(() => wgsl`${undefined}`, 'invalid-argument', /undefined/);
    throws(() => wgsl('x'), 'invalid-argument', /wgsl\.raw/);
    throws(() => deviceFn({ params: { x: bool }, code: '' }), 'invalid-argument', /parameter x/);
  },
});
