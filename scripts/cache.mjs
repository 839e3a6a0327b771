import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';

const { GRIDLAUNCH_CACHE, XDG_CACHE_HOME } = process.env;

/** Drivers, browsers and compiled shaders are kept outside the checkout, so that a new clone finds them again. */
export const CACHE = resolve(GRIDLAUNCH_CACHE || join(XDG_CACHE_HOME || join(homedir(), '.cache'), 'gridlaunch'));

/**
 * A folder of the cache, which `fetch(folder, scratch)` fills on first use. What an interrupted run left is not trusted.
 * Checkouts share the folder, so its name must change whenever what it holds does.
 */
export function cached(name, fetch) {
  const [folder, stamp] = [join(CACHE, name), join(CACHE, `${name}.done`)];
  if (existsSync(stamp) && existsSync(folder)) return folder;
  console.error(`Fetching ${folder}...`);
  mkdirSync(CACHE, { recursive: true });
  const scratch = mkdtempSync(join(CACHE, 'download-'));
  const fetchAnew = () => {
    rmSync(folder, { recursive: true, force: true });
    fetch(folder, scratch);
  };
  try {
    fetchAnew();
  } catch {
    // A download fails now and then, and one more try costs less than a whole run of the tests.
    fetchAnew();
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
  writeFileSync(stamp, '');
  return folder;
}
