import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { DATA_FILE } from './flights.ts';

const PACKAGE = 'vega-datasets';

/** The data file's path: beside the bundle, or in the package as the harness or the working folder sees it. */
export function findFlights(): string | undefined {
  // `resolve` itself remembers a miss, and a running server should notice an install.
  const folders = [import.meta.url, resolve('index.js')].flatMap(
    (from) => createRequire(from).resolve.paths(PACKAGE) ?? [],
  );
  const installed = folders.map((folder) => join(folder, PACKAGE, 'data', DATA_FILE));
  return [fileURLToPath(new URL(DATA_FILE, import.meta.url)), ...installed].find((path) => existsSync(path));
}
