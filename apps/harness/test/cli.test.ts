import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { node, ROOT } from '../../../test/node.ts';
import { gridlaunch, report } from './command-line.ts';

test('--help names every command', async () => {
  const { status, stdout } = await gridlaunch('--help');
  expect(status).toBe(0);
  for (const command of ['info', 'check', 'bench', 'targets', 'tune', 'demo', 'serve'])
    expect(stdout).toMatch(new RegExp(`^  ${command} `, 'm'));
});

test.each([
  ['', /A command is missing/],
  ['benchmark', /no command named "benchmark"/],
  ['info --fast', /--fast/],
  ['demo --sizes 20', /demo has no option --sizes/],
  ['bench --sizes 20,big', /not "big"/],
  ['bench --filter reduce,nothing', /No workload matches "nothing"/],
  ['tune --filter copy', /No workload matches "copy"/],
  ['targets --profile portable', /chooses its own profiles/],
  ['serve --json', /serve has no option --json/],
  ['serve --port 65536', /from 0 to 65535/],
  ['check --shard 3', /such as 2\/8/],
  ['check --shard 3/2', /from 1 to 2/],
  ['check --jobs 0', /from 1 to 256/],
  ['check --seed 2', /--seed needs --sample/],
  ['check --profile tiny', /no profile named "tiny"/],
  ['check --build synch', /no build named "synch"\. The builds are none, /],
  ['check --filter nothing-has-this', /No case matches/],
])('"%s" is a usage error', async (line, pattern) => {
  expect(await gridlaunch(line)).toMatchObject({ status: 2, stderr: expect.stringMatching(pattern) });
});

test('info reports the adapter in a versioned format', async () => {
  expect(await report('info --profile portable')).toMatchObject({
    status: 0,
    format: 'gridlaunch-report',
    version: 1,
    command: 'info',
    ok: true,
    error: null,
    adapter: { vendor: expect.any(String), software: expect.any(Boolean) },
    result: { profile: 'portable', subgroupSize: null, limits: { maxComputeInvocationsPerWorkgroup: 256 } },
  });
});

test('with no adapter it fails, and says how to get one', async () => {
  const noAdapter = 'Object.defineProperty(globalThis,"navigator",{value:{gpu:{requestAdapter:async()=>null}}})';
  const { status, stdout } = await node([
    '--import',
    `data:text/javascript,${noAdapter}`,
    'apps/harness/dist/cli.js',
    'check',
    '--json',
  ]);
  expect({ status, ...JSON.parse(stdout) }).toMatchObject({
    status: 1,
    ok: false,
    adapter: null,
    error: expect.stringMatching(/install/),
  });
});

describe('check', () => {
  test('runs a package’s own case in every profile, from a copy of the built folder', async () => {
    const folder = mkdtempSync(join(ROOT, 'node_modules', '.harness-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    cpSync(join(ROOT, 'apps/harness/dist'), folder, { recursive: true });
    const { status, stdout, stderr } = await node([join(folder, 'cli.js'), 'check', '--filter', 'launch: saxpy']);
    expect(status, stderr).toBe(0);
    expect(stdout).toContain('5 passed, 0 failed, 0 skipped.');
    expect(stderr).toContain('[3/5] passed compatibility launch-core/launch: saxpy');
    expect(stderr).toContain('[5/5] passed device-assertions native launch-core/launch: saxpy');
  });

  test('runs each level, and the hatch on and off, whatever its own environment says', async () => {
    const env = { GRIDLAUNCH_DEBUG_SYNC: '1', GRIDLAUNCH_IGNORE_RUNTIME_DEBUG_SYNC: '1' };
    const { stdout } = await gridlaunch('check --json --cases apps/harness/test/builds.mjs --filter its-own', env);
    expect(JSON.parse(stdout).result.cases.map(({ build, reason }) => `${build}: ${reason}`)).toEqual([
      ...['none', 'host-assertions-only', 'log', 'sync', 'host-assertions', 'device-assertions'].map(
        (level) => `${level}: ${level} refuses`,
      ),
      'hatch-off: none refuses',
      'hatch-on: none ignores',
    ]);
  });

  test('a case that ends its process fails alone', async () => {
    const { status, result } = await report('check --cases apps/harness/test/builds.mjs --filter fatal --build none');
    expect([status, ...result.cases.map(({ reason }) => reason)]).toEqual([1, 'its process ended with SIGKILL', null]);
  });

  test('shards share out the cases', async () => {
    const line =
      'check --build none --profile native --cases apps/harness/test/outside.mjs --filter outside.mjs --shard';
    const shards = await Promise.all([report(`${line} 1/2`), report(`${line} 2/2`)]);
    expect(shards.map(({ result }) => result.cases[0].status)).toEqual(['passed', 'failed']);
    expect(shards.flatMap(({ result }) => result.cases)).toHaveLength(
      (await report(`${line} 1/1`)).result.cases.length,
    );
  });

  test('jobs run the same cases between them, within a shard too', async () => {
    const line = 'check --build none --profile native --cases apps/harness/test/many.mjs --filter many.mjs --shard 2/5';
    const namesOf = async (more) => (await report(`${line} ${more}`)).result.cases.map(({ name }) => name).sort();
    const [alone, together] = await Promise.all(['', '--jobs 3'].map(namesOf));
    expect(alone).toHaveLength(200);
    expect(together).toEqual(alone);
  });

  test('a sample is the same each time, differs by seed, and has the cases that every sample has', async () => {
    const line = 'check --build none --profile native --cases apps/harness/test/many.mjs --filter many.mjs --sample 10';
    const namesOf = async (more) => (await report(`${line} ${more}`)).result.cases.map(({ name }) => name);
    const [first, again, other] = await Promise.all(['', '--seed 1', '--seed 2'].map(namesOf));
    expect(again).toEqual(first);
    expect(other).not.toEqual(first);
    for (const names of [first, other]) {
      expect(names).toContain('case 0');
      expect(Math.abs(names.length - 100)).toBeLessThan(30);
    }
  });

  test('adds a third party’s cases, and fails if one does', async () => {
    const { status, ok, result } = await report(
      'check --build none --profile native --cases apps/harness/test/outside.mjs --filter outside.mjs',
    );
    expect([status, ok]).toEqual([1, false]);
    expect(result.cases.map(({ status, reason }) => [status, reason])).toEqual([
      ['passed', null],
      ['failed', 'the sum is 6'],
      ['skipped', 'needs no-such-feature'],
    ]);
  });

  test.each([
    ['absent.mjs', /Cannot load the cases of absent\.mjs/],
    ['scripts/workspace.mjs', /must export by default a list of cases/],
  ])('refuses --cases %s', async (module, pattern) => {
    expect(await report(`check --cases ${module}`)).toMatchObject({ status: 1, error: expect.stringMatching(pattern) });
  });
});
