// What the published packages export.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './workspace.mjs';

/** Each as `{ name, folder, manifest }`, where `name` has no scope. */
export function publishedPackages() {
  return readdirSync(join(root, 'packages'))
    .map((name) => ({ name, folder: join(root, 'packages', name) }))
    .map((each) => ({ ...each, manifest: JSON.parse(readFileSync(join(each.folder, 'package.json'), 'utf8')) }))
    .filter(({ manifest }) => !manifest.private);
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
