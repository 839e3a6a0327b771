// Holds the built packages against the reports in api/. With --update, it rewrites those that differ.
// It also fails if a public signature has a type that no entry point exports.
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { CompilerState, Extractor, ExtractorConfig } from '@microsoft/api-extractor';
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

/** The names that a package's entry points export between them. The bundler numbers a name that two files use. */
function exportsOf(folder) {
  const texts = entryPoints().flatMap((entry) => (entry.folder === folder ? [readFileSync(entry.types, 'utf8')] : []));
  const lists = texts.flatMap((text) => Array.from(text.matchAll(/^export \{(.*)\}/gm), ([, list]) => list));
  return new Set(lists.join().match(/[\w$]+/g));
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
      messages: {
        extractorMessageReporting: { 'ae-forgotten-export': { logLevel: 'warning', addToApiReportFile: false } },
      },
    },
  });
}

const entries = entryPoints();
const compilers = new Map();

/** A package's entry points share one compiler. Packages cannot, since deprecation-shims adds to launch-core's types. */
function compilerFor(entry) {
  const additionalEntryPoints = entries
    .filter(({ folder }) => folder === entry.folder)
    .map(({ types }) => moduleAt(types));
  if (!compilers.has(entry.folder))
    compilers.set(entry.folder, CompilerState.create(configOf(entry), { additionalEntryPoints }));
  return compilers.get(entry.folder);
}

const unnamed = new Set();
const changed = entries.filter((entry) => {
  const importable = exportsOf(entry.folder);
  function messageCallback(message) {
    message.handled = true;
    // Values, such as the symbol of a brand, have names in other forms.
    const [, type] = /^The symbol "([A-Z][a-z\d][\w$]*)" needs to be exported/.exec(message.text) ?? [];
    if (type && !importable.has(type.replace(/_\d+$/, ''))) unnamed.add(`${basename(entry.folder)}: ${type}`);
  }
  const options = { localBuild: updates, messageCallback, compilerState: compilerFor(entry) };
  return Extractor.invoke(configOf(entry), options).apiReportChanged;
});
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
  process.exitCode = 1;
}
if (unnamed.size > 0) {
  console.error(`These types are in public signatures, but cannot be imported:\n${[...unnamed].sort().join('\n')}`);
  console.error('Export each from an entry point of its package, or mark the member that has it @internal.');
  process.exitCode = 1;
}
