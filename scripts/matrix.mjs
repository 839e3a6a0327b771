// Which cases run where. Each run is one process: see `MatrixRun` in test/matrix.ts.
import { chromium, deno, lavapipe, ownAdapter, swiftShader } from './adapter.mjs';

const OTHER_PROFILES = ['portable', 'compatibility', 'borrowed'];
const ALL_PROFILES = ['native', ...OTHER_PROFILES];
const OTHER_BUILDS = ['host-assertions-only', 'log', 'sync', 'host-assertions', 'hatch-off', 'hatch-on'];

function attempt(find) {
  try {
    return { found: find() };
  } catch (error) {
    return { reason: error.message.split('\n')[0] };
  }
}

/** Every case, and every build. */
function inFull({ name, env }, sampleOf) {
  const run = (build, profiles, more) => ({ name: `${name}, ${build}`, env, build, profiles, ...more });
  const half = (index) => ({ name: `${name}, device-assertions, ${index + 1}/2`, shard: { index, count: 2 } });
  // The primitives take the longest to compile, and all their cases run at device-assertions.
  const sample = sampleOf({ oneIn: 30, whole: ['launch-core/', 'debug-levels/', 'execution/'] });
  return {
    long: [
      ...[0, 1].map((index) => run('device-assertions', ['native', 'portable'], half(index))),
      run('none', ['native'], { sample }),
    ],
    short: [
      ...OTHER_PROFILES.map((profile) => run('none', [profile], { name: `${name}, ${profile}`, sample: sampleOf() })),
      ...OTHER_BUILDS.map((build) => run(build, ['native', 'portable'])),
    ],
  };
}

/** Fetches what it can, and lists the longest runs first. With `everything`, no run is a sample. */
export function planMatrix({ everything, seed }) {
  let samples = 0;
  // Each sample has a seed of its own, so that together they cover more.
  const sampleOf = (more) => (everything ? undefined : { oneIn: 60, seed: seed + samples++, ...more });
  const missing = [];
  const available = (name, find) => {
    const { found, reason } = attempt(find);
    if (!found) missing.push({ name, reason });
    return found ? [{ name, ...found }] : [];
  };

  const own = attempt(ownAdapter).found;
  const software = [
    ...available('lavapipe 8', () => ({ env: lavapipe(8) })),
    ...available('lavapipe 16', () => ({ env: lavapipe(16) })),
    ...available('SwiftShader', () => ({ env: swiftShader() })),
  ];
  const [main, ...others] = [...(own ? [{ name: 'this GPU', env: own }] : []), ...software];
  if (!main) return { runs: [], missing };
  const hosts = [
    ...available('Chromium', () => ({ ...chromium(), host: 'chromium' })),
    ...available('Deno', () => ({ ...deno(), env: main.env, host: 'deno' })),
  ];
  // Implementations differ most in how they report errors, so the other hosts run all the cases of those.
  const sampled = (everything ? ALL_PROFILES : ['native']).flatMap((profile) =>
    [...others, ...hosts].map((target) => ({
      ...target,
      name: everything ? `${target.name}, ${profile}` : target.name,
      build: 'none',
      profiles: [profile],
      sample: sampleOf(target.host && { whole: ['launch-core/errors', 'launch-core/context'] }),
    })),
  );
  // The WGSL of assertions and printf exists at one level only, and Deno alone has another compiler for it.
  const probed = hosts
    .filter(({ host }) => host === 'deno')
    .map((target) => ({
      ...target,
      name: 'Deno, device-assertions',
      build: 'device-assertions',
      profiles: ['native'],
      filter: everything ? undefined : 'debug-levels/',
    }));
  const { long, short } = inFull(main, sampleOf);
  return { env: main.env, runs: [...long, ...sampled, ...probed, ...short], missing };
}
