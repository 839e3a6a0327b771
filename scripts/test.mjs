// `npm test`. It takes these options, and passes the rest on to vitest:
//   --strict       fail if a part of the matrix cannot be fetched
//   --everything   run every case everywhere, in place of samples
//   --seed=N       draw other samples
import { planMatrix } from './matrix.mjs';
import { installAndBuild, pnpm } from './workspace.mjs';

const args = process.argv.slice(2);
const isOwn = (arg) => /^--(strict|everything|seed=\d+)$/.test(arg);
const seed = Number(args.filter(isOwn).join().match(/\d+/)?.[0] ?? 1);

installAndBuild();
const { env, runs, missing } = planMatrix({ everything: args.includes('--everything'), seed });
const listMissing = () => {
  for (const { name, reason } of missing) console.error(`Not run: ${name}. ${reason}`);
};
process.on('exit', listMissing);
if (runs.length === 0 || (args.includes('--strict') && missing.length > 0)) process.exit(1);

pnpm(['run', 'lint']);
pnpm(['run', 'typecheck', '--output-logs=errors-only']);
pnpm(['exec', 'vitest', 'run', ...args.filter((arg) => !isOwn(arg))], {
  env: { ...env, GRIDLAUNCH_MATRIX: JSON.stringify(runs) },
});
