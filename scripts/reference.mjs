// Writes the API reference, from the built packages' declarations, to reference/ or to the folder that is named.
import { join } from 'node:path';
import { Application } from 'typedoc';
import { entryPoints } from './entry-points.mjs';
import { root } from './workspace.mjs';

const entries = entryPoints();
const app = await Application.bootstrap({
  name: 'gridlaunch',
  entryPoints: entries.map(({ types }) => types.replaceAll('\\', '/')),
  tsconfig: join(root, 'scripts/tsconfig.reference.json'),
  readme: 'none',
  disableSources: true,
  sortEntryPoints: false,
  validation: { notExported: false },
});
const project = await app.convert();
if (!project) process.exit(1);
// A module is named as users import it.
for (const [index, module] of project.children.entries()) module.name = entries[index].specifier;
await app.generateDocs(project, process.argv[2] ?? join(root, 'reference'));
if (app.logger.hasErrors()) process.exit(1);
