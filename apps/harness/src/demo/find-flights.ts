import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { DATA_FILE } from './flights.ts';

const PACKAGE = 'vega-datasets';

/**
 * Finds the data file: beside the bundle, or in the package vega-datasets as the harness or the working folder resolves
 * it.
 */
export function findFlights(): string | undefined {
  // The folders are searched by hand, since `resolve` remembers a miss and a running server should notice a later
  // install.
  const folders = [import.meta.url, resolve('index.js')].flatMap(
    (from) => createRequire(from).resolve.paths(PACKAGE) ?? [],
  );
  const installed = folders.map((folder) => join(folder, PACKAGE, 'data', DATA_FILE));
  return [fileURLToPath(new URL(DATA_FILE, import.meta.url)), ...installed].find((path) => existsSync(path));
}
