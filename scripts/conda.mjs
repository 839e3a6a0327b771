import { execFileSync, spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { CACHE, cached } from './cache.mjs';

/** The folder in which that version of a package of conda-forge is installed, on first use. */
export function condaPackage(name, version) {
  return cached(`${name}-${version}`, (prefix) => {
    if (spawnSync('micromamba', ['--version']).status !== 0) {
      throw new Error(`${name} comes from conda-forge, which needs micromamba on the PATH.`);
    }
    // One root for all packages spares them a download each of the channel's index.
    const places = ['--root-prefix', join(CACHE, 'micromamba'), '--prefix', prefix];
    const source = ['--override-channels', '--channel', 'conda-forge', `${name}=${version}`];
    execFileSync('micromamba', ['create', '--yes', '--quiet', ...places, ...source], { stdio: 'pipe' });
  });
}
