// WGSL that is made to cost a rewriter the most, each shape at any size.
import { ABI_VERSION, type Context, defineKernel, inout, type Plugin, u32 } from '@gridlaunch/launch-core';
import '@gridlaunch/launch-core/cooperative';
import { kernelFromWgsl } from '@gridlaunch/launch-core/reflect';

const each = (count: number, part: (index: number) => string): string =>
  Array.from({ length: count }, (_, index) => part(index)).join('');
const main = (body: string): string => `fn main(t: Thread) { ${body} }`;
const entry = (body: string): string => `@compute @workgroup_size(1) fn main() { ${body} }`;
const doubling = (count: number): string =>
  `struct S0 { a: u32 } ${each(count, (i) => `struct S${i + 1} { a: S${i}, b: S${i} }`)}`;

/** The texts by name. `count` is how often a shape's part repeats, and no part has more than 100 characters. */
export const HOSTILE_TEXTS: Readonly<Record<string, (count: number) => string>> = {
  statements: (count) => main('x[t.index] += 1;\n'.repeat(count)),
  'one long line of probes': (count) => main('assert(x[0] > 0, "%u", x[1]);'.repeat(count)),
  raises: (count) => main('if (x[0] > 0) { raise(bad); }\n'.repeat(count)),
  'a raise in a return type': (count) => `fn f() -> raise(bad) { ${'raise(bad);'.repeat(count)} } ${main('f();')}`,
  'a chain of calls': (count) =>
    `fn f0() {} ${each(count, (i) => `fn f${i + 1}() { f${i}(); }`)} ${main(`f${count}();`)}`,
  'declarations without ends': (count) => main('let a '.repeat(count)),
  'assignments without ends': (count) => main('x[0] = {} '.repeat(count)),
  'open brackets': (count) => main('('.repeat(count)),
  'deep brackets': (count) => main(`x[0] = ${'x['.repeat(100)}0${']'.repeat(100)};`.repeat(Math.ceil(count / 10))),
  'open comments': (count) => '/* '.repeat(count),
  'open strings': (count) => main('printf("\\"'.repeat(count)),
  'a long format': (count) => main(`printf("${'%%\\n%-'.repeat(count)}");`),
  attributes: (count) => `${'@a(1) '.repeat(count)} var<workgroup> w: u32; ${main('w = 1;')}`,
  'minus signs': (count) => `var<workgroup> w: array<u32, ${'- '.repeat(count)}1>; ${main('w[0] = 1;')}`,
  'nested arrays': (count) =>
    `var<workgroup> w: ${'array<'.repeat(count)}u32${', 1>'.repeat(count)}; ${main('_ = w;')}`,
  'unsized arrays': (count) => `${each(count, (i) => `var<workgroup> w${i}: array<u32>;`)} ${main('')}`,
  'variables of one long constant': (count) =>
    `const N = ${'0 + '.repeat(count)}1; ${each(count, (i) => `var<workgroup> w${i}: array<u32, N>;`)} ${main(each(count, (i) => `_ = w${i};`))}`,
  syncs: (count) => main('x[0]++; gridSync();'.repeat(count)),
  'syncs in a loop': (count) => main(`loop { ${'x[0]++; gridSync();'.repeat(count)} }`),
  'a sync after else ifs': (count) => main(`${'if (x[0] > 0) {} else '.repeat(count)} { gridSync(); }`),
  'a sync after variables and blocks': (count) => main(`${each(count, (i) => `let v${i} = 1; {}`)} gridSync();`),
  'a sync after a chain of dependence': (count) =>
    main(
      `${each(count + 1, (i) => `var v${i} = 0u;`)} ${each(count, (i) => `v${i} = v${i + 1};`)} v${count} = t.index; workgroupBarrier(); gridSync();`,
    ),
  'a sync with doubling structs': (count) =>
    `${doubling(60)} ${main(`var s: S60; ${'x[0]++;'.repeat(count)} gridSync(); _ = s;`)}`,
  'a shader of many bindings': (count) =>
    `${each(count, (i) => `@group(0) @binding(${i}) var<uniform> b${i}: array<vec4u, 4096>;`)} ${entry(each(count, (i) => `_ = b${i};`))}`,
  'a shader of cyclic aliases': (count) =>
    `alias A = B; alias B = A; ${each(count, (i) => `alias C${i} = A;`)} @group(0) @binding(0) var s: A; ${entry('_ = s;')}`,
  'a shader of doubling structs': (count) =>
    `${doubling(60).replaceAll(/([ab]):/g, '@size(4) $1:')} @group(0) @binding(0) var<uniform> u: S60; ${entry('_ = u;'.repeat(count))}`,
};

export const REWRITTEN = 'the text was rewritten';

/** Fails each kernel with `REWRITTEN`, just before the device's own compiler would get it. */
export const stopBeforeDevice: Plugin = {
  name: 'stop',
  abiVersion: ABI_VERSION,
  transformSource() {
    throw new Error(REWRITTEN);
  },
};

let kernelCount = 0;

/** Takes any text as far towards a pipeline as it goes, and runs nothing. A shader is only reflected. */
export async function prepareText(gpu: Context, code: string): Promise<void> {
  // Each kernel gets a new name, so that no cache can answer for it.
  const name = `text${kernelCount++}`;
  if (code.includes('@compute')) {
    kernelFromWgsl(code, { name });
    return;
  }
  const kernel = defineKernel({ name, params: { x: inout(u32) }, errors: { bad: null }, code });
  const config = { items: 4, workgroupSize: 4, cooperative: code.includes('gridSync') };
  await gpu.prepare(() => gpu.launch(kernel, config, { x: gpu.alloc(u32, 4) }));
}
