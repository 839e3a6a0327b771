// The workspace's packages, and what the published ones export.
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { manifestIn, root } from './workspace.mjs';

/** Each as `{ name, folder, manifest }`, where `name` has no scope. */
export function workspacePackages() {
  return ['packages', 'apps']
    .flatMap((parent) => readdirSync(join(root, parent)).map((name) => ({ name, folder: join(root, parent, name) })))
    .filter(({ folder }) => existsSync(join(folder, 'package.json')))
    .map((each) => ({ ...each, manifest: manifestIn(each.folder) }));
}

export function publishedPackages() {
  return workspacePackages().filter(({ manifest }) => !manifest.private);
}

/** Each as `{ specifier, folder, types }`, where `types` is the path of its built declarations. */
export function entryPoints() {
  return publishedPackages().flatMap(({ folder, manifest }) =>
    Object.entries(manifest.exports).map(([subpath, { types }]) => ({
      specifier: manifest.name + subpath.slice(1),
      folder,
      types: join(folder, types),
    })),
  );
}
