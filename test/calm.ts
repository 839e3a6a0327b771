// For programs that mostly wait for a software adapter to compile, and whose timings no test reads.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { transformSync } from 'esbuild';
import { node, ROOT } from './node.ts';

// Importing the package would also load launch-core, before the program does.
const source = readFileSync(join(ROOT, 'packages/testing/src/polling.ts'), 'utf8');
const { code } = transformSync(`${source}\ncalmPolling();`, { loader: 'ts', minify: true });

/** As `node`, with `calmPolling` in that process and in those that it forks. */
export const calmNode = (args, env = {}) =>
  node([`--import=data:text/javascript;base64,${Buffer.from(code).toString('base64')}`, ...args], env);
