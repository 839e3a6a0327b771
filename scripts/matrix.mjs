// Which cases run where. Each run is one process: see `MatrixRun` in test/matrix.ts.
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { publishedPackages } from './entry-points.mjs';
import { findTarget } from './targets.mjs';
import { pnpm, root } from './workspace.mjs';

const OTHER_PROFILES = ['portable', 'compatibility', 'borrowed'];
const OTHER_LEVELS = ['host-assertions-only', 'log', 'sync', 'host-assertions'];
const SOFTWARE = ['lavapipe', 'lavapipe-16', 'swiftshader'];

/** These are the starts of cases' names. */
export const EVERY_KERNEL = 'debug-levels/every-kernel: every kernel of the library, with grids from the host';
const USUAL_TILES = 'debug-levels/every-kernel: the kernels of the library, in their usual tiles';
/** Hosts differ most in how they report errors and wait for the device. */
const OF_HOSTS = ['launch-core/errors', 'launch-core/context', 'launch-core/polling', 'execution/faults'];

/** The modules of cases, each named as `package/file`. */
export const MODULES = publishedPackages().flatMap(({ name, folder }) =>
  (existsSync(join(folder, 'test')) ? readdirSync(join(folder, 'test')).sort() : [])
    .filter((file) => file.endsWith('.cases.ts'))
    .map((file) => `${name}/${file.slice(0, -'.cases.ts'.length)}`),
);

export const modulesIn = (...starts) => MODULES.filter((name) => starts.some((start) => name.startsWith(start)));

/** It follows from the files of the last commit, so a rewording of that commit draws the same samples. */
export function seedOfCommit() {
  try {
    const tree = execFileSync('git', ['rev-parse', 'HEAD^{tree}'], { cwd: root, encoding: 'utf8', stdio: 'pipe' });
    return Number.parseInt(tree.slice(0, 7), 16);
  } catch {
    // A copy of the sources has no commit.
    return 1;
  }
}

/** The run in `count` parts that can go side by side. A module stays whole, since its cases share kernels. */
export function inParts(run, count) {
  const { modules = MODULES } = run;
  const parts = Array.from({ length: Math.min(count, modules.length) }, (_, part) => part);
  return parts.map((part) => ({ ...run, modules: modules.filter((_, index) => index % count === part) }));
}

/** The runs of `npm test`, with the longest first. `main` is the target that runs every case at `none`. */
export function planMatrix(main, seed) {
  let samples = 0;
  // Each sample has a seed of its own, so that together they cover more.
  const sampled = (oneIn, ...always) => ({ sample: { oneIn, seed: seed + samples++, always } });
  // Other hosts draw only from cases whose results no host may change. So a new case that depends on how Dawn
  // behaves cannot fail there by the luck of a later commit.
  const inHost = (target, ...always) => ({
    target,
    modules: [...modulesIn('primitives/', 'debug-levels/every-kernel'), ...modulesIn(...OF_HOSTS)],
    ...sampled(100, ...OF_HOSTS, ...always),
  });
  const allButEveryKernel = MODULES.filter((each) => each !== 'debug-levels/every-kernel');
  const inTurn = (choices) => choices[seed % choices.length];
  return [
    ...inParts({}, 8),
    { build: 'device-assertions', ...sampled(50, 'debug-levels/', 'execution/failures') },
    { asGpu: true, modules: modulesIn('primitives/', 'debug-levels/every-kernel'), ...sampled(100, USUAL_TILES) },
    inHost('firefox', EVERY_KERNEL),
    // Chromium has the same compiler as Node, which runs every kernel, and its adapter keeps no compiled shaders.
    inHost('chromium'),
    inHost('deno'),
    { profile: 'portable', ...sampled(40, EVERY_KERNEL) },
    { profile: 'compatibility', ...sampled(100, EVERY_KERNEL) },
    { profile: 'borrowed', ...sampled(100) },
    ...SOFTWARE.filter((target) => target !== main).map((target) => ({ target, ...sampled(100) })),
    // The WGSL of assertions and printf exists at one level only, and Deno has another compiler for it.
    {
      target: 'deno',
      build: 'device-assertions',
      modules: modulesIn('debug-levels/'),
      ...sampled(10, 'debug-levels/device-assertions', 'debug-levels/printf'),
    },
    // These levels change no kernel, so they take turns at the cases that run every kernel, which are the slowest.
    ...OTHER_LEVELS.map((build) => ({
      build,
      ...(build === inTurn(OTHER_LEVELS)
        ? sampled(4, EVERY_KERNEL, ...allButEveryKernel)
        : { modules: allButEveryKernel, ...sampled(1) }),
    })),
    ...['hatch-off', 'hatch-on'].map((build) => ({ build })),
    { build: inTurn([...OTHER_LEVELS, 'device-assertions']), profile: inTurn(OTHER_PROFILES), ...sampled(100) },
  ].map((run) => ({ target: main, ...run }));
}

/** The same runs without samples, and each target in every profile. */
export function withoutSamples(runs) {
  const whole = runs.flatMap(({ target, build = 'none', asGpu, modules }) =>
    ['native', ...OTHER_PROFILES].map((profile) => ({ target, build, profile, asGpu, modules: asGpu && modules })),
  );
  const distinct = new Map(whole.map((run) => [JSON.stringify(run), run]));
  return [...distinct.values()].flatMap((run) => inParts(run, run.build === 'none' ? 4 : 1));
}

/** Has vitest do the runs. The tests that are no cases use the adapter of the first. */
export function runMatrix(runs, args) {
  const complete = runs.map(({ target, build = 'none', profile = 'native', modules = MODULES, ...others }, index) => ({
    name: `${index + 1} ${target}${others.asGpu ? ' as a GPU' : ''}, ${build}`,
    ...{ ...findTarget(target), build, profiles: [profile], ...others },
    ...(modules !== MODULES && { modules }),
  }));
  pnpm(['exec', 'vitest', 'run', ...args], {
    env: { ...(complete[0].host ? {} : complete[0].env), GRIDLAUNCH_MATRIX: JSON.stringify(complete) },
  });
}
