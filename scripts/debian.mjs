// Unpacks Debian packages into a folder, without root and without touching the system's package state.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';

let listsAreFresh = false;

function apt(cache, args, cwd) {
  const lists = join(cache, 'apt-lists');
  mkdirSync(join(lists, 'partial'), { recursive: true });
  const settings = [`Dir::State::Lists=${lists}`, `Dir::Cache=${join(cache, 'apt-cache')}`, 'Acquire::Retries=3'];
  mkdirSync(join(cache, 'apt-cache', 'archives', 'partial'), { recursive: true });
  execFileSync('apt-get', ['-qq', ...settings.flatMap((setting) => ['-o', setting]), ...args], { cwd, stdio: 'pipe' });
}

function unpack(cache, name, folder) {
  console.error(`Fetching Debian's ${name}...`);
  if (!listsAreFresh) apt(cache, ['update']);
  listsAreFresh = true;

  // Renamed into place at the end, so that an interrupted run leaves no half package.
  const scratch = mkdtempSync(join(cache, 'download-'));
  try {
    apt(cache, ['download', name], scratch);
    const [archive] = readdirSync(scratch);
    execFileSync('dpkg-deb', ['-x', archive, 'files'], { cwd: scratch, stdio: 'pipe' });
    renameSync(join(scratch, 'files'), folder);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** The path of `file` in package `name`, which is downloaded into `cache` on first use. */
export function unpackDebianFile(cache, name, file) {
  const folder = join(cache, name);
  if (!existsSync(folder)) unpack(cache, name, folder);
  const path = readdirSync(folder, { recursive: true }).find((entry) => basename(entry) === file);
  if (!path) throw new Error(`${name} holds no ${file}.`);
  return join(folder, path);
}
