import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { BUNDLERS } from '../../../test/bundlers.ts';
import { node, ROOT } from '../../../test/node.ts';
import { packedProject } from '../../../test/packed.ts';
import { KERNELS, PIECE_KERNELS } from './kernel-names.ts';

const { folder, write } = packedProject('launch-core', 'debug-levels');

const SWITCHES = {
  none: '',
  'host-assertions-only': 'hostAssertions',
  log: 'log',
  sync: 'log sync',
  'host-assertions': 'hostAssertions log sync',
  'device-assertions': 'deviceAssertions hostAssertions log sync',
};

/** Prints the level, the switches that are on, and the plugins of the process. */
const SHOW = `import '@gridlaunch/debug-levels/register';
  import * as debug from '@gridlaunch/debug-levels';
  const on = Object.keys(debug).sort().filter((name) => debug[name] === true).map((name) => name.replace('Enabled', ''));
  const plugins = [...(globalThis[Symbol.for('gridlaunch.registry')]?.plugins.values() ?? [])];
  console.log(JSON.stringify([debug.level, on.join(' '), plugins.map(({ variant }) => variant)]));`;

const shown = (level) => `${JSON.stringify([level, SWITCHES[level], level === 'none' ? [] : [level]])}\n`;
const run = (file, env = {}, flags = []) =>
  node([...flags, file], { GRIDLAUNCH_DEBUG: '', NODE_ENV: 'production', ...env });
const show = (env, flags) => run(write('show.js', SHOW), env, flags);

describe('under Node', () => {
  test.each(Object.keys(SWITCHES))('%s is chosen by the variable or by its condition', async (level) => {
    expect((await show({ GRIDLAUNCH_DEBUG: ` ${level.toUpperCase()}\t` })).stdout).toBe(shown(level));
    expect((await show({ NODE_ENV: 'test' }, [`--conditions=gridlaunch-debug-${level}`])).stdout).toBe(shown(level));
  });

  test.each([
    [{}, [], 'none'],
    [{ NODE_ENV: undefined }, [], 'host-assertions-only'],
    [{}, ['-C', 'development'], 'host-assertions-only'],
    [{ NODE_ENV: 'development', GRIDLAUNCH_DEBUG: 'none' }, ['-C', 'development'], 'none'],
    [{ GRIDLAUNCH_DEBUG_LOG: '1' }, [], 'log'],
    [{ GRIDLAUNCH_DEBUG_LOG: '1', GRIDLAUNCH_DEBUG_SYNC: '1', GRIDLAUNCH_DEBUG_HOST_ASSERTIONS: '0' }, [], 'sync'],
    [{ GRIDLAUNCH_DEBUG: 'log', GRIDLAUNCH_DEBUG_HOST_ASSERTIONS: '1' }, [], 'host-assertions'],
    [{ GRIDLAUNCH_DEBUG_DEVICE_ASSERTIONS: 'true' }, ['-C', 'gridlaunch-debug-log'], 'device-assertions'],
    [{ GRIDLAUNCH_DEBUG: 'sync' }, ['-C', 'gridlaunch-debug-none'], 'none'],
    [{ NODE_OPTIONS: '--conditions=gridlaunch-debug-Sync', GRIDLAUNCH_DEBUGGER: 'another program’s' }, [], 'sync'],
  ])('%o with %o is %s', async (env, flags, level) => {
    expect((await show(env, flags)).stdout).toBe(shown(level));
  });

  test.each([
    [{ GRIDLAUNCH_DEBUG: 'synch' }, []],
    [{ GRIDLAUNCH_DEBUG: '3' }, []],
    [{ GRIDLAUNCH_DEBUG_SYNCH: '1' }, []],
    [{}, ['--conditions', 'gridlaunch-debug-synch']],
  ])('%o with %o is an error that lists the levels', async (env, flags) => {
    const { status, stderr } = await show(env, flags);
    expect(status).toBe(1);
    expect(stderr).toContain(`The levels are ${Object.keys(SWITCHES).join(', ')}.`);
  });

  test('node --import reaches a context that knows nothing of it, and logs to standard error', async () => {
    const program = `import { createContext, defineKernel } from '@gridlaunch/launch-core';
      const gpu = await createContext();
      await gpu.launch(defineKernel({ name: 'hello', params: {}, code: 'fn main() { printf("%u%%d", 7); }' }), { items: 1 }, {});
      gpu.dispose();`;
    const flags = ['--import', '@gridlaunch/debug-levels/register'];
    const { status, stdout, stderr } = await run(
      write('hello.js', program),
      { GRIDLAUNCH_DEBUG: 'device-assertions' },
      flags,
    );
    expect([status, stdout]).toEqual([0, '']);
    expect(stderr).toMatch(/^gridlaunch #1 hello: .*hello\.js:3:\d+\ngridlaunch #1 hello took .*\n7%d\n$/m);
  });

  test.each([
    ['log', 0, /^$/],
    ['sync', 1, /abi-mismatch/],
  ])('beside a copy at the level log, a second copy at %s', async (level, status, pattern) => {
    cpSync(join(folder, 'node_modules/@gridlaunch/debug-levels'), join(folder, 'node_modules/second'), {
      recursive: true,
    });
    const program = `await import('@gridlaunch/debug-levels/register');
      process.env.GRIDLAUNCH_DEBUG = '${level}';
      await import('second/register');`;
    const result = await run(write('twice.js', program), { GRIDLAUNCH_DEBUG: 'log' });
    expect(result).toMatchObject({ status, stderr: expect.stringMatching(pattern) });
  });
});

describe('in a bundle', () => {
  const APP = `import { createContext } from '@gridlaunch/launch-core'; createContext().then(console.log);`;
  const DEBUGGED = `import '@gridlaunch/debug-levels/register';
    import { setLogSink } from '@gridlaunch/debug-levels';
    ${APP}
    setLogSink((line) => document.body.append(line));`;

  test.each([
    ['esbuild', {}],
    ['esbuild', { node: true }],
    ['esbuild', { node: true, conditions: ['my-own', 'gridlaunch-debug-none'] }],
    ['vite', {}],
    ['rollup', {}],
  ])('a production build by %s with %o is the same with the package as without', async (name, options) => {
    const build = (source) => BUNDLERS[name]({ entry: write('app.js', source), ...options });
    const [without, withPackage] = [await build(APP), await build(DEBUGGED)];
    // A minifier picks its names by how often each letter stands in the sources.
    const shape = (code) => code.replace(/(?<![\w$])[\w$]{1,2}(?![\w$])/g, '_');
    expect(shape(withPackage)).toBe(shape(without));
  });

  test.each(['esbuild', 'vite'])('%s drops the code that a switch guards', async (name) => {
    const source = "import { logEnabled } from '@gridlaunch/debug-levels'; if (logEnabled) console.log('guarded');";
    const build = (conditions) => BUNDLERS[name]({ entry: write('guarded.js', source), conditions });
    expect(await build(['gridlaunch-debug-log'])).toContain('guarded');
    expect(await build()).not.toContain('guarded');
  });

  test.each(
    Object.keys(BUNDLERS).flatMap((name) => [
      [name, [], 'none'],
      [name, ['development'], 'host-assertions-only'],
      [name, ['development', 'gridlaunch-debug-none'], 'none'],
      [name, ['gridlaunch-debug-log', 'gridlaunch-debug-device-assertions'], 'device-assertions'],
    ]),
  )('%s with the conditions %o gives %s', async (name, conditions, level) => {
    const code = await BUNDLERS[name]({ entry: write('show.js', SHOW), conditions });
    expect((await run(write('bundle.js', code))).stdout).toBe(shown(level));
  });
});

test('the list of kernels that every level compiles is complete', () => {
  const sources = readdirSync(join(ROOT, 'packages/primitives/src'), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), 'utf8'));
  const naming =
    /(?:(?:launch\w*|expand|countInto)\(\s*call,|(?:scanAnd\w+\(call, |job = |defineKernel\()\{\s*name:|\.\.\.job, name:)\s*['`](\w+)/g;
  const found = new Set(Array.from(sources.join('').matchAll(naming), ([, name]) => name));
  expect([...found].sort()).toEqual([...KERNELS, ...PIECE_KERNELS].sort());
});
