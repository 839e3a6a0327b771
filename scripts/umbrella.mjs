// The umbrella is the root package. It carries a copy of each published package, as a subpath.
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { publishedPackages } from './entry-points.mjs';

/** A copy keeps its whole path, by which debug-levels knows a stack frame of ours and the shims know their hatch. */
export const placeOf = (name) => `./dist/packages/${name}`;

/** Text with the packages' names as the umbrella's users write them. */
export const throughUmbrella = (text) => text.replace(/@(?=gridlaunch\/\w)/g, '');

/** Copies the built packages into the umbrella at `folder`. The copies import each other, and advise, by its names. */
export function copyPackages(folder) {
  rmSync(join(folder, 'dist'), { recursive: true, force: true });
  for (const each of publishedPackages()) {
    const copy = join(folder, placeOf(each.name), 'dist');
    cpSync(join(each.folder, 'dist'), copy, { recursive: true });
    for (const file of readdirSync(copy, { recursive: true }).filter((path) => /\.[jt]s$/.test(path))) {
      writeFileSync(join(copy, file), throughUmbrella(readFileSync(join(copy, file), 'utf8')));
    }
  }
}
