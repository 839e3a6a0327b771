// Text that is not what it should be: names and labels that look like code, and code of any shape.
import {
  ABI_VERSION,
  defineKernel,
  deviceFn,
  GridlaunchError,
  output,
  storageTexture,
  struct,
  u32,
  wgsl,
} from '@gridlaunch/launch-core';
import { kernelFromWgsl } from '@gridlaunch/launch-core/reflect';
import {
  cases,
  ensure,
  equal,
  HOSTILE_TEXTS,
  prepareText,
  REWRITTEN,
  rejects,
  stopBeforeDevice,
  throws,
} from '@gridlaunch/testing';
import * as fc from 'fast-check';

const TEXTS = [
  '*/ y[0] = 666; /*',
  '"); y[0] = 666; printf("',
  '\ny[0] = 666;\n',
  '} fn main() { y[0] = 666; } fn other() {',
  '\u2028y[0] = 666;',
  '</script><img src=x onerror=alert(1)>',
  '$\u007b…} %s \0 \ud800 gl_params',
  '__proto__',
];

const SAMPLES = [
  `const N = 2 * 2; alias Row = array<u32, N>; var<workgroup> row: Row; var<private> seen: vec2u;
  struct Pair { @size(8) a: u32, b: f32 }
  fn twice(p: ptr<function, u32>) -> u32 { *p *= 2; return *p; }
  fn main(t: Thread) {
    var own = x[t.index]; /* a /* nested */ comment */
    row[t.local] = twice(&own); workgroupBarrier(); // a line
    for (var i = 0u; i < countOf(x); i++) { x[i] += row[i % N]; }
    assert(own < 9, "own is %u", own); printf("%v2u", seen);
    store4(x, 0, load4(x, 0) + 1); if (own > 7) { raise(bad); }
  }`,
  `var<workgroup> w: array<u32, 4>;
  fn main(t: Thread) {
    var sum: u32 = 0; let pair: vec2f = vec2(1.5e0, 0x1p2);
    for (var i: u32 = 0; i < 3; i++) { w[t.local] = i; workgroupBarrier(); gridSync(); sum += w[0]; }
    loop { switch x[0] { case 1, 2: { gridSync(); } default: { break; } } continuing { sum++; break if sum > 5; } }
    if (x[1] > 0) { gridSync(); } else if (x[2] > 0) { return; } while (sum < 9) { sum += u32(pair.x); }
  }`,
  `enable f16; override SIZE: u32 = 4 << 1; alias Texture = texture_2d<f32>;
  struct Params { @align(16) scale: mat2x2f, rows: array<vec4u, max(1, 2)> }
  @group(0) @binding(0) var<uniform> params: Params; @group(0) @binding(1) var image: Texture;
  @group(1) @binding(0) var<storage, read_write> out: array<atomic<u32>>; @group(1) @binding(1) var to: texture_storage_2d<r32uint, write>;
  @compute @workgroup_size(SIZE, 1) fn main(@builtin(local_invocation_index) i: u32) { _ = params; _ = image; _ = to; atomicAdd(&out[i], 1); }`,
].map((text) => text.split(/(\W)/).filter(Boolean));

const scrap = fc.oneof(fc.constantFrom(...new Set(SAMPLES.flat())), fc.string({ unit: 'binary', maxLength: 2 }));
const edit = fc.record({ at: fc.nat(), cut: fc.nat(3), repeat: fc.nat(3), scraps: fc.array(scrap, { maxLength: 2 }) });
const mutant = fc
  .tuple(fc.constantFrom(...SAMPLES), fc.array(edit, { minLength: 1, maxLength: 3 }))
  .map(([sample, edits]) =>
    edits
      .reduce((parts, { at, cut, repeat, scraps }) => {
        const start = at % parts.length;
        return parts.toSpliced(start, cut, ...scraps, ...parts.slice(start, start + repeat));
      }, sample)
      .join(''),
  );

/** Gives the error, if any. A slip in the rewriter would show as an error of the engine's own, perhaps wrapped. */
async function outcomeOf(gpu, code) {
  const error = await prepareText(gpu, code).catch((thrown) => thrown);
  if (error === undefined) return undefined;
  for (let each = error; each; each = each.cause)
    if (each instanceof TypeError || each instanceof RangeError) throw each;
  ensure(error instanceof GridlaunchError && error.fix, `${error} is a clear error`);
  return error;
}

const natively = (run, builds) => ({ profiles: ['native'], builds, run });

export default cases({
  'names, labels and formats cannot change the WGSL': natively(async ({ open }) => {
    const modules = new Set();
    const transformSource = ({ code }) => void modules.add(code);
    const gpu = await open({ plugins: [{ name: 'spy', abiVersion: ABI_VERSION, transformSource }] });
    const y = gpu.alloc(u32, 1);
    for (const [value, text] of ['plain', ...TEXTS].entries()) {
      const same = deviceFn({ name: text, params: { x: u32 }, returns: u32, code: 'x' });
      const format = wgsl.raw(JSON.stringify(text.replaceAll('%', '%%')));
      const code = wgsl`fn main() { y[0] = ${same}(${u32(value)}); assert(y[0] < 666, ${format}); }`;
      await gpu.launch(
        defineKernel({ name: text, params: { y: output(u32) }, code }),
        { items: 1 },
        { y },
        { label: text },
      );
      equal(await y.read(), [value]);
      const broken = defineKernel({ name: text, params: {}, code: 'fn main() { missing(); }' });
      const { operation, label } = await rejects(
        gpu.launch(broken, { items: 1 }, {}, { label: text }),
        'compile-failed',
        /missing/,
      );
      equal([operation, label], [text, text]);
    }
    equal(modules.size, 2, 'the number of different modules');
  }),

  'the name of a field cannot change the WGSL': natively(async ({ gpu }) => {
    const Row = struct(Object.fromEntries(TEXTS.map((text) => [text, u32])));
    const row = Object.fromEntries(TEXTS.map((text, index) => [text, index]));
    const y = gpu.alloc(Row, 1);
    gpu.launch(
      defineKernel({ name: 'k', params: { row: Row, y: output(Row) }, code: 'fn main() { y[0] = row; }' }),
      { items: 1 },
      { row, y },
    );
    equal(Object.entries((await y.read())[0]), Object.entries(row));
  }),

  'a name that would enter the WGSL must be an identifier': natively(() => {
    for (const text of TEXTS) {
      for (const call of [
        () => storageTexture(`r32uint${text}`),
        () => deviceFn({ params: { [text]: u32 }, code: '' }),
        () => defineKernel({ name: 'k', params: { [text]: u32 }, code: 'fn main() {}' }),
        () => defineKernel({ name: 'k', params: {}, errors: { [text]: null }, code: 'fn main() {}' }),
        () => kernelFromWgsl('@compute @workgroup_size(1) fn main() {}', { entryPoint: text }),
        () => wgsl`${text}`,
      ]) {
        throws(call, 'invalid-argument');
      }
    }
  }),

  'code past a limit on its size or nesting is refused, naming the limit': natively(async ({ gpu }) => {
    const kernelOf = (code) => defineKernel({ name: 'long', params: { y: output(u32) }, code });
    const padded = (length) => 'fn main() { y[0] = 7; }'.padEnd(length);
    const y = gpu.alloc(u32, 1);
    gpu.launch(kernelOf(padded(2 ** 20)), { items: 1 }, { y });
    equal(await y.read(), [7]);
    throws(() => kernelOf(padded(2 ** 20 + 1)), 'unsupported', /^long: .*limit of 1048576 characters/);
    throws(() => kernelFromWgsl(' '.repeat(2 ** 20 + 1)), 'unsupported', /limit of 1048576 characters/);
    const wrapped = (count, wrap) => Array.from({ length: count }).reduce(wrap, wgsl`y[0]++;`);
    throws(() => kernelOf(wgsl`fn main() { ${wrapped(60, (code) => wgsl`${code}${code}`)} }`), 'unsupported', /limit/);
    throws(
      () => kernelOf(wgsl`fn main() { ${wrapped(20_000, (code) => wgsl`${code}`)} }`),
      'unsupported',
      /limit of 512 levels/,
    );
    const brackets = kernelOf(`fn main() { y[0] = ${'('.repeat(256)}1${')'.repeat(256)}; }`);
    await rejects(gpu.launch(brackets, { items: 1 }, { y }), 'compile-failed', /more than 256 deep/);
  }),

  'long code that is made to be costly gives a result or a clear error': natively(async ({ open }) => {
    const gpu = await open({ plugins: [stopBeforeDevice] });
    const rewritten = [];
    for (const [name, textOf] of Object.entries(HOSTILE_TEXTS)) {
      if ((await outcomeOf(gpu, textOf(2000)))?.message.includes(REWRITTEN)) rewritten.push(name);
    }
    for (const name of ['statements', 'one long line of probes', 'raises', 'a chain of calls', 'deep brackets']) {
      ensure(rewritten.includes(name), `no limit stops "${name}"`);
    }
    await rejects(prepareText(gpu, HOSTILE_TEXTS['syncs in a loop'](64)), 'compile-failed', new RegExp(REWRITTEN));
  }),

  'damaged code gives a result or a clear error': natively(async ({ open }) => {
    const [stopped, compiling] = [await open({ plugins: [stopBeforeDevice] }), await open()];
    for (const sample of SAMPLES) equal(await outcomeOf(compiling, sample.join('')), undefined);
    const texts = fc.oneof(
      { arbitrary: mutant, weight: 9 },
      { arbitrary: fc.array(scrap).map((parts) => parts.join(' ')), weight: 1 },
    );
    for (const [gpu, numRuns, seed] of [
      [stopped, 3000, 7],
      [compiling, 100, 8],
    ]) {
      const property = fc.asyncProperty(texts, async (code) => void (await outcomeOf(gpu, code)));
      await fc.assert(property, { seed, numRuns, unbiased: true, endOnFailure: true, includeErrorInReport: true });
    }
  }),
});
