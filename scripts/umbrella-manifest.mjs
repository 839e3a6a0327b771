// Holds the root's package.json against what follows from the packages' own. With --update, it rewrites it.
import { writeFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { publishedPackages, workspacePackages } from './entry-points.mjs';
import { placeOf } from './umbrella.mjs';
import { manifestIn, root } from './workspace.mjs';

/** What the build does without, so that npm does not download it for those who install the git URL. */
const SPARED = /^(webgpu|three|vega-datasets|playcanvas|arquero|@luma\.gl\/.*)$/;
/** What the build needs, though no package names it. */
const BUILD_TOOLS = ['fast-check', 'terser', 'tsup', 'typescript'];

const manifest = manifestIn(root);
const published = publishedPackages();

/** A target, or a tree of conditions, as seen from the root. */
function moved(name, target) {
  if (typeof target === 'string') return `./${posix.join(placeOf(name), target)}`;
  // The copies have no sources.
  const built = Object.entries(target).filter(([, each]) => typeof each !== 'string' || each.startsWith('./dist/'));
  return Object.fromEntries(built.map(([condition, each]) => [condition, moved(name, each)]));
}

const sorted = (entries) => Object.fromEntries(entries.toSorted(([a], [b]) => (a < b ? -1 : 1)));
const outside = (field, packages = published) =>
  packages
    .flatMap((each) => Object.entries(each.manifest[field] ?? {}))
    .filter(([name]) => !/^@gridlaunch\//.test(name));
const dependencies = sorted(outside('dependencies'));

const derived = {
  version: published[0].manifest.version,
  sideEffects: published.flatMap(({ name, manifest: { sideEffects = ['./dist/**'] } }) =>
    (sideEffects || []).map((path) => moved(name, path)),
  ),
  exports: Object.fromEntries(
    published.flatMap(({ name, manifest: { exports } }) =>
      Object.entries(exports).map(([subpath, target]) => [`./${name}${subpath.slice(1)}`, moved(name, target)]),
    ),
  ),
  imports: Object.assign({}, ...published.map(({ name, manifest: { imports = {} } }) => moved(name, imports))),
  dependencies,
  peerDependencies: sorted(outside('peerDependencies')),
  peerDependenciesMeta: sorted(outside('peerDependenciesMeta')),
  devDependencies: sorted([
    ...BUILD_TOOLS.map((name) => [name, manifest.devDependencies[name]]),
    ...outside('devDependencies', workspacePackages()).filter(([name]) => !SPARED.test(name) && !dependencies[name]),
  ]),
};

// The order of conditions matters, so they are compared as text.
const stale = Object.keys(derived).filter((key) => JSON.stringify(derived[key]) !== JSON.stringify(manifest[key]));
if (process.argv.includes('--update')) {
  writeFileSync(join(root, 'package.json'), `${JSON.stringify({ ...manifest, ...derived }, null, 2)}\n`);
} else if (stale.length > 0) {
  console.error(`package.json differs from the packages in ${stale.join(', ')}. Run \`npm run umbrella\`.`);
  process.exit(1);
}
