// In every package, files and folders import one way, types included. `npm run lint` fails if they do not.
import { existsSync } from 'node:fs';

/**
 * Each package's floors, lowest first. A floor names files and folders of `src/`, which may import only from the floors
 * below, and not from each other. A file in `src/` that no floor names is an entry point, above them all.
 */
const FLOORS = {
  'packages/launch-core': [
    'util',
    'errors',
    'types',
    'wgsl memory',
    'queue',
    'device',
    'kernel',
    'user-code',
    'api',
    'launch',
    'data streams',
    'context',
    'index abi',
    'arrow cooperative reflect three typegpu',
  ],
  'packages/primitives': [
    'common',
    'tuning',
    'readers',
    'operators',
    'collectives',
    'passes',
    'results',
    'views',
    'reduce',
    'scan',
    'select',
    'runs',
    'move',
    'search',
    'histogram',
    'merge',
    'sort',
    'top-k',
    'segmented',
    'expand random tables',
  ],
  'packages/execution': ['protocol', 'core', 'factories schedulers', 'consumers device', 'adaptors'],
  'packages/debug-levels': [
    'conditions levels',
    'choose-level',
    'node-process',
    'log switches',
    'host off turns',
    'device',
  ],
  'packages/deprecation-shims': ['flags', 'bundler hatch meet-flag', 'cub'],
  'packages/testing': [
    'assertions builds disguises hostile-text hosts inputs poison polling profiles',
    'case references',
    'choice modes',
    'case-runner',
    'judge',
  ],
  'apps/harness': [
    'command median open-profile report table',
    'arguments bench check demo info',
    'serve targets tune page/dom page/remote',
    'page/adapter page/links page/run-control',
    'page/bench page/check page/flights',
    'page/findings',
    'page/main',
  ],
};

/** The rules that hold one package to its floors. */
function rulesFor(folder, floors) {
  const sources = `^${folder}/src/`;
  // A file beside a folder of its name, such as cub.ts, is that folder's entry point and no part of it.
  const pathOf = (name) => (existsSync(`${folder}/src/${name}`) ? `${sources}${name}/` : `${sources}${name}\\.ts$`);
  const paths = floors.map((floor) => floor.split(' ').map(pathOf));
  const upward = paths.flatMap((floor, level) =>
    floor.map((path) => ({
      name: 'upward-import',
      from: { path },
      to: { path: sources, pathNot: [path, ...paths.slice(0, level).flat()] },
    })),
  );
  const unplaced = { name: 'folder-on-no-floor', from: {}, to: { path: `${sources}.+/`, pathNot: paths.flat() } };
  return [...upward, unplaced];
}

export default {
  forbidden: [
    { name: 'import-cycle', from: {}, to: { circular: true } },
    ...Object.entries(FLOORS).flatMap(([folder, floors]) => rulesFor(folder, floors)),
  ].map((rule) => ({ ...rule, severity: 'error', comment: 'See the floors in .dependency-cruiser.mjs.' })),
  options: { includeOnly: '^(packages|apps)/[^/]+/src/', tsPreCompilationDeps: true },
};
