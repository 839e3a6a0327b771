// `npm start` runs the demo; `npm start -- check` runs any other harness command.
import { adapterEnvironment } from './adapter.mjs';
import { installAndBuild, run } from './workspace.mjs';

const args = process.argv.slice(2);

installAndBuild();
run(process.execPath, ['apps/harness/dist/cli.js', ...(args.length > 0 ? args : ['demo'])], {
  env: adapterEnvironment(),
});
