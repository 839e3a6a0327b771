import { createRequire } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterEach, beforeAll, describe, expect, test, vi } from 'vitest';
import { BUNDLERS } from '../../../test/bundlers.ts';
import { node } from '../../../test/node.ts';
import { packedProject } from '../../../test/packed.ts';

const { folder, write } = packedProject('launch-core', 'primitives', 'deprecation-shims');

const HATCH = 'gridlaunch-ignore-runtime-debug-sync';
const VARIABLE = 'GRIDLAUNCH_IGNORE_RUNTIME_DEBUG_SYNC';
/** A bundle for the browser finds WebGPU here. */
const NAVIGATOR = "import { create } from 'webgpu'; globalThis.navigator = { gpu: create([]) };";
const APP = `import '@gridlaunch/deprecation-shims';
import { createContext, u32 } from '@gridlaunch/launch-core';
import { twice } from 'ported';
createContext().then(async (gpu) => {
  const x = gpu.upload(u32, [1, 2]);
  console.log((await twice(twice(x)).read()).join());
  gpu.dispose();
});`;
const PORTED = `import { transform } from '@gridlaunch/primitives';

export const twice = (x) => transform(x, x.type, '2 * x', { debugSynchronous: true });`;

let plugin: unknown;
let entry: string;
beforeAll(async () => {
  const path = createRequire(join(folder, 'app.js')).resolve('@gridlaunch/deprecation-shims/unplugin');
  plugin = (await import(pathToFileURL(path).href)).removedFlags;
  write('node_modules/ported/package.json', '{ "name": "ported", "type": "module", "exports": "./index.js" }');
  write('node_modules/ported/index.js', PORTED);
  entry = write('app.js', APP);
});
afterEach(() => vi.unstubAllEnvs());

const runBundle = (code) =>
  node(['--import', pathToFileURL(write('navigator.js', NAVIGATOR)).href, write('bundle.js', code)], {
    [VARIABLE]: '',
  });

function expectIgnored({ status, stdout, stderr }) {
  expect([status, stdout], stderr).toEqual([0, '4,8\n']);
  expect(stderr.match(/debugSynchronous was removed\. It is ignored/g)).toHaveLength(1);
}

describe.each(Object.entries(BUNDLERS))('%s', (_, bundle) => {
  test('fails at a flag in someone else’s package, with file, line and code frame', async () => {
    const { message } = await bundle({ entry, plugin }).then(
      () => ({}),
      (error) => error,
    );
    expect(message).toMatch(/ported.index\.js:3:61: debugSynchronous was removed\..*debug-levels.*gridlaunch-ignore/);
    expect(message).toMatch(/> 3 \| export const twice.*\n.* \| {61}\^/);
  });

  test('builds the same code with the hatch’s condition, and it runs', async () => {
    expectIgnored(await runBundle(await bundle({ entry, plugin, conditions: [HATCH] })));
  });

  test('carries the hatch’s variable into the bundle', async () => {
    vi.stubEnv(VARIABLE, '1');
    expectIgnored(await runBundle(await bundle({ entry, plugin })));
  });

  test('without the plugin, the flag throws at run time', async () => {
    const { status, stderr } = await runBundle(await bundle({ entry }));
    expect([status, stderr]).toEqual([1, expect.stringContaining("code: 'removed-flag'")]);
  });
});

test('under Node the hatch is a condition or a variable', async () => {
  expectIgnored(await node([`--conditions=${HATCH}`, entry]));
  expectIgnored(await node([entry], { [VARIABLE]: '1' }));
  expect((await node([entry], { [VARIABLE]: '0' })).stderr).toContain("code: 'removed-flag'");
});

test('one family of /cub brings no other into a bundle', async () => {
  const source = "import { DeviceReduce } from '@gridlaunch/deprecation-shims/cub'; console.log(DeviceReduce);";
  const code = await BUNDLERS.esbuild({ entry: write('family.js', source) });
  expect(['reduceTiles', 'sortPass', 'removed-flag'].map((name) => code.includes(name))).toEqual([true, false, true]);
});

describe('what the plugin finds', () => {
  const HEAD = `import { createContext } from '@gridlaunch/launch-core';
    import { sort, sum as total, zipped } from '@gridlaunch/primitives';
    import * as p from '@gridlaunch/primitives';
    import { DeviceReduce } from '@gridlaunch/deprecation-shims/cub';`.replaceAll('\n', '');
  const build = (file, code) => BUNDLERS.esbuild({ entry: write(file, code), plugin });

  test.each([
    'total(x, { debug_synchronous: false })',
    "p.sort(x, { 'debugSynchronous': on })",
    'const debugSynchronous = true; sort?.(x, { debugSynchronous })',
    'const base = { debugSynchronous: true }; const all = { ...base, label }; sort(x, all)',
    'sort(x, slow ? Object.assign({}, { debugSynchronous: true }) : undefined)',
    'sort(x, { ...(slow && { debugSynchronous: true }) })',
    "const { sum } = await import('@gridlaunch/primitives'); const alias = sum; alias(x, { debugSynchronous: true })",
    'const gpu = await createContext(); gpu.launch(k, config, args, { debugSynchronous: true })',
    'export const go = (gpu) => gpu.launch(k, config, args, { debugSynchronous: true })',
    'DeviceReduce.Sum(x, {}, false)',
    'const { Sum } = DeviceReduce; Sum(x, { debugSynchronous: true })',
  ])('%s', (code) =>
    expect(build('found.js', `${HEAD}\n${code}`)).rejects.toThrow(/found\.js:2:\d+: debug\w+ was removed/),
  );

  test('TypeScript and JSX, and a launch in a module that imports nothing of gridlaunch', async () => {
    const typed = `${HEAD}\ninterface A {}\nconst o = <A>{ debugSynchronous: true } as any; sort(x!, o);`;
    await expect(build('typed.ts', typed)).rejects.toThrow('typed.ts:3:16:');
    const view = '<a onClick={() => app.gpu.launch(k, { items: 1 }, {}, { debugSynchronous: true })} />;';
    await expect(build('view.jsx', view)).rejects.toThrow('view.jsx:1:57:');
  });

  test.each([
    'logger.configure({ debugSynchronous: true })',
    'const settings = { debugSynchronous: true }; sort(x, { label: String(settings.debugSynchronous) })',
    'export function f(sort) { sort(x, { debugSynchronous: true }); }',
    'list.sort({ debugSynchronous: true })',
    'rocket.launch({ debugSynchronous: true })',
    'const rocket = new Rocket(); rocket.launch(a, b, c, { debugSynchronous: true })',
    'const gpu = await createContext(); gpu.launch(k, { items: 1 }, { debugSynchronous: 1 })',
    'sort(zipped({ debugSynchronous: x }), { out: { debugSynchronous: x } })',
    'sort(x); // { debugSynchronous: true }\n"debug_synchronous"',
    'var a = b, b = a, c = c.d; c(a); sort(x, a, debugSynchronous)',
  ])('but not %s', (code) => expect(build('left.js', `${HEAD}\n${code}`)).resolves.toBeTypeOf('string'));
});
