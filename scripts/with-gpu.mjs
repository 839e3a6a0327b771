// Runs any command with an adapter at hand: `node scripts/with-gpu.mjs npx vitest run scan`.
import { adapterEnvironment } from './adapter.mjs';
import { run } from './workspace.mjs';

const [program, ...args] = process.argv.slice(2);
if (!program) {
  console.error('Usage: node scripts/with-gpu.mjs COMMAND [ARGUMENT...]');
  process.exit(2);
}
run(program, args, { env: adapterEnvironment(), cwd: process.cwd() });
