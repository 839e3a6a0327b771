// `npm run test:cases`: some of the cases, without the lint, the types or the other tests.
import { existsSync } from 'node:fs';
import { relative, resolve, sep } from 'node:path';
import { parseArgs } from 'node:util';
import { changedPaths, runsAffectedBy } from './affected.mjs';
import { runMatrix, seedOfCommit } from './matrix.mjs';
import { firstAdapter, lackOf, TARGET_NAMES } from './targets.mjs';
import { installAndBuild, root } from './workspace.mjs';

const USAGE = `Usage: npm run test:cases -- [PATH...] [options]
Runs the cases that those files and folders affect. The default is what has changed since the last commit.

  --filter TEXT    Only the cases whose module or name contains TEXT. Without a path, all such cases
  --on TARGET      ${TARGET_NAMES.join(', ')}
  --build NAME     A debug level, hatch-off or hatch-on. The default is none
  --profile NAME   native, portable, compatibility or borrowed. The default is native
  --as-gpu         Have a software adapter run the kernels that a GPU would get`;

const TEXT = { type: 'string' };
const OPTIONS = { filter: TEXT, on: TEXT, build: TEXT, profile: TEXT, 'as-gpu': { type: 'boolean' } };

function refuse(problem) {
  console.error(`${problem}\n${USAGE}`);
  process.exit(2);
}

function readArguments() {
  try {
    return parseArgs({ options: OPTIONS, allowPositionals: true });
  } catch (error) {
    return refuse(error.message);
  }
}

function seenFromRoot(given) {
  // npm runs a script in the root, and says in INIT_CWD where the user was.
  const path = resolve(process.env.INIT_CWD ?? '.', given);
  if (!existsSync(path)) refuse(`There is no ${given}.`);
  return relative(root, path).replaceAll(sep, '/');
}

const { values, positionals } = readArguments();
const { on, 'as-gpu': asGpu, ...choice } = values;
if (on && !TARGET_NAMES.includes(on)) refuse(`There is no target named "${on}".`);

const paths = positionals.map(seenFromRoot);
const runs =
  paths.length === 0 && choice.filter
    ? [{}]
    : runsAffectedBy(paths.length > 0 ? paths : changedPaths(), seedOfCommit());
if (runs.length === 0) refuse(`No case depends on ${paths.join(', ') || 'what has changed'}.`);

installAndBuild({ forCases: true });
const target = on ?? firstAdapter();
if (lackOf(target)) refuse(`${target} is not available. ${lackOf(target)}`);
runMatrix(
  runs.map((run) => ({ ...run, ...choice, target, asGpu })),
  ['--project=!host'],
);
