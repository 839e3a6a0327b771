import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { publishedPackages } from '../scripts/entry-points.mjs';
import { manifestIn } from '../scripts/workspace.mjs';
import { CHROMIUM, RUNS } from './matrix.ts';
import { node, ROOT } from './node.ts';
import { link } from './packed.ts';
import { completeSnippets, expectOutputOf } from './snippets.ts';
import { env, expectSoundTarball, npmInstall, run } from './user.ts';
import { runViteApp } from './vite-app.ts';

const PACKAGES = publishedPackages();
const NAMES = PACKAGES.map(({ name }) => name);
const { packageManager } = manifestIn(ROOT);
const { devDependencies } = manifestIn(join(ROOT, 'packages/launch-core'));
const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'gridlaunch-')));
const tarballOf = (name) => join(scratch, `${name}.tgz`);

const pnpm = (cwd, ...args) => run(cwd, 'npx', '--yes', packageManager, ...args);

const INSTALL = {
  npm: npmInstall,
  pnpm: (cwd, specs) => pnpm(cwd, 'add', '--prefer-offline', ...specs),
};

beforeAll(async () => {
  for (const { name, folder } of PACKAGES) await pnpm(folder, 'pack', '--out', tarballOf(name));
});
afterAll(() => rmSync(scratch, { recursive: true }));

test('the public API is that of the committed reports', async () => {
  expect(await node(['scripts/api-report.mjs'])).toMatchObject({ status: 0, stderr: '' });
});

test.each(NAMES)('publint and attw find nothing in the tarball of %s', (name) => expectSoundTarball(tarballOf(name)));

/** A new project, which the test removes. */
async function projectWith(installer, names, others = []) {
  const project = mkdtempSync(join(scratch, 'project-'));
  onTestFinished(() => rmSync(project, { recursive: true }));
  writeFileSync(join(project, 'package.json'), '{ "private": true, "type": "module" }');
  await INSTALL[installer](project, [...names.map(tarballOf), ...others]);
  expect(readdirSync(join(project, 'node_modules/@gridlaunch')).sort()).toEqual(names.toSorted());
  return project;
}

function writeReadmeProgram(project, name) {
  const [program] = completeSnippets(join(project, 'node_modules/@gridlaunch', name, 'README.md'));
  writeFileSync(join(project, 'main.js'), program);
  return join(project, 'main.js');
}

describe.each(Object.keys(INSTALL))('installed by %s', (installer) => {
  const sets = [...NAMES.map((name) => [...new Set(['launch-core', name])]), NAMES];

  test.each(sets.map((names) => [names.join(', '), names]))('%s: their READMEs run', async (_, names) => {
    // Unpacking webgpu takes seconds, so only the project that has every package installs it. The others link it.
    const installsAll = names === NAMES;
    const project = await projectWith(installer, names, installsAll ? [`webgpu@${devDependencies.webgpu}`] : []);
    if (!installsAll) link(ROOT, project, 'webgpu');
    for (const name of names) await expectOutputOf(writeReadmeProgram(project, name));
  });
});

// `npm test` lists a host that it could not fetch.
const deno = RUNS.find(({ host }) => host === 'deno');

test.runIf(CHROMIUM).each(['serve', 'build'])(
  'under vite %s, an app sorts in its page and in a worker',
  async (command) => {
    const project = await projectWith('npm', ['launch-core', 'primitives', 'debug-levels']);
    expect(await runViteApp(project, command, CHROMIUM)).toEqual({ page: '-1,2,3', worker: '-7,8,9' });
  },
);

test.runIf(deno)('Deno runs the READMEs, with no permission and without the package webgpu', async () => {
  const project = await projectWith('npm', NAMES);
  const own = { ...env, ...deno.env, DENO_DIR: join(project, '.deno'), DENO_NO_UPDATE_CHECK: '1', NO_COLOR: '1' };
  const underDeno = (program) =>
    spawnSync(deno.program, ['run', '--unstable-webgpu', '--no-lock', program], {
      cwd: project,
      env: own,
      encoding: 'utf8',
      timeout: 60_000,
    });
  for (const name of NAMES) await expectOutputOf(writeReadmeProgram(project, name), underDeno);
});
