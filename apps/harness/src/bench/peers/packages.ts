import manifest from '../../../package.json';

/** The packages of a library, as `[name, version]`. Their names start with its own. */
export function packagesOf(library: string): [string, string][] {
  return Object.entries(manifest.devDependencies).filter(([name]) => name.replace('@', '').startsWith(library));
}
