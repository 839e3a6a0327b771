// Unpacks Debian packages into a folder, without root and without touching the system's package state.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { CACHE, cached } from './cache.mjs';

let listsAreFresh = false;

function apt(args, archives) {
  const lists = join(CACHE, 'apt-lists');
  for (const folder of [lists, archives]) mkdirSync(join(folder, 'partial'), { recursive: true });
  const settings = [
    `Dir::State::Lists=${lists}`,
    `Dir::Cache=${join(CACHE, 'apt-cache')}`,
    `Dir::Cache::Archives=${archives}`,
    'Debug::NoLocking=1',
    'Acquire::Retries=3',
  ];
  execFileSync('apt-get', ['-qq', ...settings.flatMap((setting) => ['-o', setting]), ...args], {
    cwd: archives,
    stdio: 'pipe',
  });
}

/** The folder in which the packages are unpacked, on first use. With `withNeeds`, so is what they need and the system lacks. */
export function debianPackages(names, withNeeds = false) {
  return cached(`debian-${names.join('+')}`, (folder, archives) => {
    if (!listsAreFresh) apt(['update'], archives);
    listsAreFresh = true;
    const command = withNeeds ? ['install', '--download-only', '--reinstall', '--no-install-recommends'] : ['download'];
    apt([...command, ...names], archives);
    for (const archive of readdirSync(archives).filter((file) => file.endsWith('.deb'))) {
      execFileSync('dpkg-deb', ['-x', join(archives, archive), folder], { stdio: 'pipe' });
    }
  });
}

export function fileIn(folder, file) {
  const path = readdirSync(folder, { recursive: true }).find((entry) => basename(entry) === file);
  if (!path) throw new Error(`${folder} holds no ${file}.`);
  return join(folder, path);
}
