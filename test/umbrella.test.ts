// The working tree, installed by its git URL in a project outside the workspace.
import { cpSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { served } from '../apps/harness/test/served.ts';
import { entryPoints, publishedPackages } from '../scripts/entry-points.mjs';
import { throughUmbrella } from '../scripts/umbrella.mjs';
import { manifestIn } from '../scripts/workspace.mjs';
import { BUNDLERS } from './bundlers.ts';
import { compileStatements } from './compile.ts';
import { CHROMIUM } from './matrix.ts';
import { node, ROOT, runModule } from './node.ts';
import { link, scratchProject } from './packed.ts';
import { completeSnippets, expectOutputOf, readText } from './snippets.ts';
import { env, expectSoundTarball, npmInstall, run } from './user.ts';
import { runViteApp } from './vite-app.ts';

const HATCH = 'gridlaunch-ignore-runtime-debug-sync';
const { folder, write } = scratchProject();
const installed = join(folder, 'node_modules/gridlaunch');
const logs = join(folder, 'logs');

/** A new repository, since the workspace may have uncommitted changes or be no checkout. */
async function urlOfWorkingTree() {
  const repository = join(folder, 'repository.git');
  const git = (...args) => run(ROOT, 'git', `--git-dir=${repository}`, '--work-tree=.', ...args);
  await run(folder, 'git', 'init', '--bare', repository);
  await git('add', '--all');
  await git('-c', 'user.name=test', '-c', 'user.email=', 'commit', '--no-gpg-sign', '--no-verify', '--message=test');
  return `git+${pathToFileURL(repository)}`;
}

beforeAll(async () => {
  // Unlike a flag, these reach the npm that builds the clone.
  Object.assign(env, { npm_config_logs_dir: logs, npm_config_logs_max: '100' });
  await npmInstall(folder, [await urlOfWorkingTree()]);
  // Linked, to spare the time that unpacking them takes.
  for (const name of Object.keys(manifestIn(installed).peerDependencies)) link(ROOT, folder, name);
}, 600_000);

test('the root’s manifest follows from the packages’', async () => {
  expect(await node(['scripts/umbrella-manifest.mjs'])).toMatchObject({ status: 0, stderr: '' });
});

test('npm fetches neither the data, the peers nor the workspace’s tools, not even to build', () => {
  const log = readdirSync(logs)
    .map((name) => readText(join(logs, name)))
    .join('');
  const added = Array.from(log.matchAll(/ silly ADD .*node_modules.(.*)/g), ([, name]) => name);
  // Only the clone has this one, so its install was seen.
  expect(added).toContain('tsup');
  expect(added.filter((name) => /^(webgpu|turbo|vite|vitest|three)$/.test(name))).toEqual([]);
  expect(log).not.toMatch(/vega-datasets|playcanvas|@luma\.gl|pnpm@/);
});

test('publint and attw find nothing in what npm packed', async () => {
  cpSync(installed, join(folder, 'package'), { recursive: true });
  await run(folder, 'tar', '-czf', 'gridlaunch.tgz', 'package');
  await expectSoundTarball(join(folder, 'gridlaunch.tgz'));
});

describe('the subpaths', () => {
  test('export what the packages do', async () => {
    const specifiers = JSON.stringify(entryPoints().map(({ specifier }) => specifier));
    const list = `for (const each of ${specifiers}) console.log(Object.keys(await import(each)).join());`;
    const { stdout } = await runModule(list);
    expect(stdout).toContain('createContext');
    expect(await node([write('list.js', throughUmbrella(list))])).toEqual({ status: 0, stdout, stderr: '' });
  });

  test.each(publishedPackages())('run the README of $name', ({ folder: source }) => {
    const [program] = completeSnippets(join(source, 'README.md'));
    return expectOutputOf(write('main.js', throughUmbrella(program)));
  });

  test('run a cooperative launch', () =>
    expectOutputOf(write('jacobi.js', throughUmbrella(readText(join(ROOT, 'examples/jacobi.mjs'))))));

  const SUM = `import { createContext, u32 } from 'gridlaunch/launch-core';
    import { sum } from 'gridlaunch/primitives';
    createContext().then(async (gpu) => {
      console.log(await sum(gpu.upload(u32, [1, 2]), OPTIONS).read());
      gpu.dispose();
    });`;
  const summing = (head, options = '{}') => write('sum.js', `${head}${SUM.replace('OPTIONS', options)}`);
  const flagged = () => summing("import 'gridlaunch/deprecation-shims';", '{ debugSynchronous: true }');

  test('take the debug level and the hatch from conditions', async () => {
    const flags = ['--conditions=gridlaunch-debug-log', `--conditions=${HATCH}`];
    const program = flagged();
    const register = pathToFileURL(write('register.js', "import 'gridlaunch/debug-levels/register';")).href;
    const { stdout, stderr } = await node([...flags, '--import', register, program], { GRIDLAUNCH_DEBUG: '' });
    expect(stdout, stderr).toBe('3\n');
    expect(stderr).toContain('reduceTiles');
    expect(stderr).toMatch(/debugSynchronous was removed\. It is ignored.* gridlaunch\/debug-levels/);
  });

  test('have types, to which the shims add', () => {
    const preamble = `import 'gridlaunch/deprecation-shims';
      import { createContext, type DeviceScalar, type U32, u32 } from 'gridlaunch/launch-core';
      import { sum } from 'gridlaunch/primitives';
      import { just, syncWait } from 'gridlaunch/execution';
      import { logEnabled } from 'gridlaunch/debug-levels';
      const gpu = await createContext();
      const x = gpu.upload(u32, [1]);`;
    const statements = [
      'is<DeviceScalar<U32>>()(sum(x)); is<GPUDevice>()(gpu.device); is<boolean>()(logEnabled)',
      'is<number>()((await syncWait(just(x.length)))[0])',
      'sum(x, { debugSynchronous: true })',
    ];
    const options = { path: join(folder, 'typed.mts') };
    const compile = (customConditions) => [
      ...compileStatements(preamble, statements, { ...options, customConditions }).values(),
    ];
    expect(compile([])).toEqual(['', '', expect.stringContaining('was removed')]);
    expect(compile([HATCH])).toEqual(['', '', '']);
  });

  // The tests' webpack has no minifier, to which it leaves the dropping.
  test.each(['esbuild', 'vite', 'rollup'])('keep their side effects under %s, and nothing unused', async (name) => {
    const marks = ['reduceTiles', 'sortPass', 'gl_syncState', 'debug-levels', 'timestamp_quantization'];
    const marksOf = async (head, conditions) => {
      const code = await BUNDLERS[name]({ entry: summing(head), conditions });
      return marks.filter((mark) => code.includes(mark));
    };
    const register = "import 'gridlaunch/debug-levels/register';";
    const both = `${register} import 'gridlaunch/launch-core/cooperative';`;
    expect(await marksOf(register)).toEqual(['reduceTiles']);
    expect(await marksOf(both, ['gridlaunch-debug-log'])).toEqual(['reduceTiles', 'gl_syncState', 'debug-levels']);
  });

  test.each(Object.keys(BUNDLERS))('fail under %s at a removed flag, unless the hatch is open', async (name) => {
    const { removedFlags } = await import(write('plugin.js', "export * from 'gridlaunch/deprecation-shims/unplugin';"));
    const build = (conditions) => BUNDLERS[name]({ entry: flagged(), plugin: removedFlags, conditions });
    await expect(build()).rejects.toThrow(/sum\.js:4:\d+: debugSynchronous was removed/);
    await expect(build([HATCH])).resolves.toContain('reduceTiles');
  });

  test.runIf(CHROMIUM)('sort under vite serve, in a page and in a worker', async () => {
    expect(await runViteApp(folder, 'serve', CHROMIUM, throughUmbrella)).toEqual({ page: '-1,2,3', worker: '-7,8,9' });
  });
});

describe('the command', () => {
  const gridlaunch = (line) => node([join(installed, manifestIn(installed).bin.gridlaunch), ...line.split(' ')]);

  test('runs a case', async () => {
    const args = 'check --build none --profile native --filter saxpy'.split(' ');
    expect((await run(folder, 'npx', '--no', 'gridlaunch', ...args)).stdout).toMatch(/^[1-9]\d* passed, 0 failed/m);
  });

  test('says to install webgpu', async () => {
    const place = join(folder, 'node_modules/webgpu');
    rmSync(place);
    onTestFinished(() => link(ROOT, folder, 'webgpu'));
    expect(await gridlaunch('info')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('install the package webgpu'),
    });
  });

  test('says how to add the demo’s data', async () => {
    // `run` rejects at any status but 0. The working folder must be the project's, in case the data is sought there.
    await expect(run(folder, 'npx', '--no', 'gridlaunch', 'demo')).rejects.toThrow('npm install vega-datasets');
  });

  test('serves the page, and the flights once the user has added them', async () => {
    const address = await served(installed, onTestFinished);
    const statusOf = async (path) => (await fetch(new URL(path, address), { method: 'HEAD' })).status;
    const paths = ['/', 'main.js', 'device-assertions/worker.js', 'flights-3m.parquet'];
    expect(await Promise.all(paths.map(statusOf))).toEqual([200, 200, 200, 404]);
    link(join(ROOT, 'apps/harness'), folder, 'vega-datasets');
    onTestFinished(() => rmSync(join(folder, 'node_modules/vega-datasets')));
    expect(await statusOf('flights-3m.parquet')).toBe(200);
  });

  test('times a peer that the user has added, and says how to add the other', async () => {
    link(join(ROOT, 'apps/harness'), folder, 'playcanvas');
    const { status, stdout, stderr } = await gridlaunch('bench --json --filter peer-cost --sizes 10 --repeats 1');
    expect(status, stderr).toBe(0);
    expect(stderr).toMatch(/npm install .*@luma\.gl\/gpgpu@\d/);
    const rows = JSON.parse(stdout).result.peerCost.map(({ library, peerProblem }) => `${library}: ${peerProblem}`);
    expect([...new Set(rows)]).toEqual(['playcanvas: null', 'luma.gl: not installed']);
  });
});
