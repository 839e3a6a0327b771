// `npm test`. It takes these options, and passes the rest on to vitest:
//   --strict       fail if a part of the matrix cannot be fetched
//   --everything   run every case everywhere, in place of samples
//   --seed=N       draw other samples than those of the commit
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { planMatrix, runMatrix, seedOfCommit, withoutSamples } from './matrix.mjs';
import { firstAdapter, lackOf } from './targets.mjs';
import { installAndBuild, root } from './workspace.mjs';

const args = process.argv.slice(2);
const isOwn = (arg) => /^--(strict|everything|seed=\d+)$/.test(arg);
const seed = Number(args.filter(isOwn).join().match(/\d+/)?.[0] ?? seedOfCommit());

const fetching = spawn(process.execPath, [join(root, 'scripts', 'fetch.mjs')], { stdio: 'inherit' });
// A build that fails ends this process, and must not leave that one behind.
process.on('exit', () => fetching.kill());
installAndBuild({ alsoTasks: ['typecheck', '//#lint'] });
await once(fetching, 'exit');
const main = firstAdapter();
const planned = planMatrix(main, seed);
const missing = [...new Set(planned.map(({ target }) => target))].filter(lackOf);
process.on('exit', () => {
  for (const target of missing) console.error(`Not run: ${target}. ${lackOf(target)}`);
});
if (missing.includes(main) || (args.includes('--strict') && missing.length > 0)) process.exit(1);

const runs = planned.filter(({ target }) => !missing.includes(target));
console.log(`The samples are those of --seed=${seed}.`);
runMatrix(
  args.includes('--everything') ? withoutSamples(runs) : runs,
  args.filter((arg) => !isOwn(arg)),
);
