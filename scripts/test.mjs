// `npm test`. Arguments go to vitest.
import { adapterEnvironment } from './adapter.mjs';
import { installAndBuild, pnpm } from './workspace.mjs';

installAndBuild();
pnpm(['run', 'lint']);
pnpm(['run', 'typecheck', '--output-logs=errors-only']);
pnpm(['exec', 'vitest', 'run', ...process.argv.slice(2)], { env: adapterEnvironment() });
