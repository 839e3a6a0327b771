import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './workspace.mjs';

export const CACHE = join(root, '.cache');

/** A folder in `.cache/`, which `fetch(folder, scratch)` fills on first use. What an interrupted run left is not trusted. */
export function cached(name, title, fetch) {
  const [folder, stamp] = [join(CACHE, name), join(CACHE, `${name}.done`)];
  if (existsSync(stamp) && existsSync(folder)) return folder;
  console.error(`Fetching ${title} into .cache/...`);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(CACHE, { recursive: true });
  const scratch = mkdtempSync(join(CACHE, 'download-'));
  try {
    fetch(folder, scratch);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
  writeFileSync(stamp, '');
  return folder;
}
