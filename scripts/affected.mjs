// Which cases a change to some files and folders calls for.
import { execFileSync } from 'node:child_process';
import { EVERY_KERNEL, inParts, MODULES, modulesIn } from './matrix.mjs';
import { root } from './workspace.mjs';

/** What differs from the last commit, new files included. */
export function changedPaths() {
  const list = (...args) => execFileSync('git', args, { cwd: root, encoding: 'utf8' }).split('\n').filter(Boolean);
  return [...list('diff', '--name-only', 'HEAD'), ...list('ls-files', '--others', '--exclude-standard')];
}

/** A folder's own cases are in the modules that are named for it. Those of these folders have other names too. */
const ALSO_TESTED_BY = {
  'primitives/top-k': ['primitives/keys'],
  'primitives/sort': ['primitives/short', 'primitives/scratch', 'primitives/wide-sort'],
};

/** The modules that test a path, which is seen from the root, and whether other code is built on it. */
function reachOf(path) {
  const [, name, part, entry = ''] = /^packages\/([^/]+)(?:\/(src|test)(?:\/([^/.]+).*)?)?$/.exec(path) ?? [];
  if (!name) return { own: [] };
  const named = entry ? modulesIn(`${name}/${entry}`, ...(ALSO_TESTED_BY[`${name}/${entry}`] ?? [])) : [];
  if (path.endsWith('.cases.ts')) return { own: named };
  if (path.endsWith('.test.ts')) return { own: [] };
  // All of the primitives' cases take many minutes, so what their families share is left to the sample.
  if (name === 'primitives') return { own: part === 'test' ? [] : named, isBuiltOn: true };
  return { own: modulesIn(`${name}/`), isBuiltOn: ['launch-core', 'testing'].includes(name) };
}

/** Every case of the paths' own modules. If other code is built on them, also every kernel and a sample of the rest. */
export function runsAffectedBy(paths, seed) {
  const reaches = paths.map(reachOf);
  const own = MODULES.filter((module) => reaches.some((reach) => reach.own.includes(module)));
  const others = MODULES.filter((module) => !own.includes(module));
  const sample = { oneIn: own.length > 0 ? 100 : 25, seed, always: [EVERY_KERNEL] };
  return [
    ...inParts({ modules: own }, 2),
    ...(reaches.some(({ isBuiltOn }) => isBuiltOn) ? [{ modules: others, sample }] : []),
  ];
}
