// Holds the built packages against the reports in api/. With --update, it rewrites those that differ.
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Extractor, ExtractorConfig } from '@microsoft/api-extractor';
import { entryPoints } from './entry-points.mjs';
import { root } from './workspace.mjs';

const updates = process.argv.includes('--update');
const scratch = mkdtempSync(join(tmpdir(), 'gridlaunch-'));
const compilerOptions = {
  target: 'ES2022',
  module: 'ESNext',
  moduleResolution: 'Bundler',
  strict: true,
  skipLibCheck: true,
  types: [],
};

const reportOf = (specifier) => `${specifier.split('/').slice(1).join('-')}.api.md`;

/** The declarations of an entry point that exports nothing are no module, which the extractor needs. */
function moduleAt(types) {
  if (/^(import|export) /m.test(readFileSync(types, 'utf8'))) return types;
  writeFileSync(join(scratch, 'empty.d.ts'), 'export {};');
  return join(scratch, 'empty.d.ts');
}

function configOf({ specifier, folder, types }) {
  return ExtractorConfig.prepare({
    packageJsonFullPath: join(folder, 'package.json'),
    configObject: {
      projectFolder: folder,
      mainEntryPointFilePath: moduleAt(types),
      newlineKind: 'lf',
      compiler: { overrideTsconfig: { compilerOptions, files: [moduleAt(types)] } },
      apiReport: {
        enabled: true,
        reportFileName: reportOf(specifier),
        reportFolder: join(root, 'api'),
        reportTempFolder: scratch,
        // Users depend on the shape of a type that a signature names, whether or not they can import it.
        includeForgottenExports: true,
      },
    },
  });
}

// Each is compiled alone, since deprecation-shims adds to launch-core's types.
const options = { localBuild: updates, messageCallback: (message) => Object.assign(message, { handled: true }) };
const entries = entryPoints();
const changed = entries.filter((entry) => Extractor.invoke(configOf(entry), options).apiReportChanged);
const orphans = readdirSync(join(root, 'api')).filter(
  (name) => !entries.some((each) => reportOf(each.specifier) === name),
);
rmSync(scratch, { recursive: true });

for (const { specifier } of changed) console.error(`The API of ${specifier} has changed.`);
for (const name of orphans) {
  console.error(`The entry point of api/${name} is gone.`);
  if (updates) rmSync(join(root, 'api', name));
}
if (changed.length + orphans.length > 0 && !updates) {
  console.error('If that is meant, run `npm run api`, and commit the reports with a changeset.');
  process.exit(1);
}
