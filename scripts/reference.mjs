// Writes the site to reference/, or to the folder that is named: the manual and the API under one search, the harness's
// page, and the examples that are pages. It needs the packages built.
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { Application, Converter } from 'typedoc';
import { build } from 'vite';
import { entryPoints } from './entry-points.mjs';
import { root } from './workspace.mjs';

const site = resolve(process.argv[2] ?? join(root, 'reference'));
const { GITHUB_SERVER_URL, GITHUB_REPOSITORY } = process.env;
const repository = GITHUB_REPOSITORY && `${GITHUB_SERVER_URL}/${GITHUB_REPOSITORY}`;

const asGlob = (path) => path.replaceAll('\\', '/');

/** The manual's pages, in the order of the README's table. Those of a folder follow the page of the folder's name. */
function pagesOfManual() {
  const readme = readFileSync(join(root, 'README.md'), 'utf8');
  const listed = Array.from(readme.matchAll(/^\| \[.*?\]\((.*?)\.md\)/gm), ([, path]) => path);
  const inDocs = readdirSync(join(root, 'docs'), { recursive: true }).map((path) => `docs/${asGlob(path)}`);
  const pages = inDocs.filter((path) => path.endsWith('.md')).sort();
  const ordered = listed.flatMap((name) => [`${name}.md`, ...pages.filter((path) => path.startsWith(`${name}/`))]);
  return [...new Set([...ordered, ...pages])].map((path) => join(root, path));
}

/** The site may lie in any folder of its host, so each link must be relative to its page. */
function mendLinks(page) {
  const up = '../'.repeat(page.url.split('/').length - 1);
  // The generator copies a file that a page links to, but not a folder. Of those, the site has only the examples.
  const toFolder = (_, name) => {
    if (name === 'examples') return ` href="${up}examples/"`;
    return existsSync(join(root, 'examples', name)) ? ` href="${up}examples/${name}/"` : '';
  };
  page.contents = page.contents
    .replaceAll('href="/harness/', `href="${up}harness/`)
    .replace(/ href="(?:\.\.\/)?media\/([^".]+)"/g, toFolder);
}

async function writeManualAndApi() {
  const entries = entryPoints();
  const app = await Application.bootstrap({
    name: 'gridlaunch',
    entryPoints: entries.map(({ types }) => asGlob(types)),
    tsconfig: join(root, 'scripts/tsconfig.reference.json'),
    readme: join(root, 'README.md'),
    projectDocuments: pagesOfManual().map(asGlob),
    searchInComments: true,
    searchInDocuments: true,
    highlightLanguages: [
      'bash',
      'console',
      'cpp',
      'diff',
      'html',
      'javascript',
      'json',
      'python',
      'sql',
      'typescript',
      'wgsl',
    ],
    headings: { readme: false, document: false },
    navigation: { includeFolders: false },
    navigationLinks: { 'Test your GPU': '/harness/index.html', ...(repository && { Source: repository }) },
    // Names such as luma.gl are no addresses.
    markdownItOptions: { html: true, linkify: false },
    disableSources: true,
    sortEntryPoints: false,
    sort: ['documents-first', 'source-order'],
    // The build has checked the types.
    skipErrorChecking: true,
    validation: { notExported: false },
    logLevel: 'Warn',
  });
  // A page is named by its heading, and a module as users import it.
  app.converter.on(Converter.EVENT_CREATE_DOCUMENT, (_, page) => {
    page.name = /^# (.*)/.exec(page.content.map(({ text }) => text).join(''))?.[1].replaceAll('`', '') ?? page.name;
  });
  const project = await app.convert();
  if (!project) process.exit(1);
  for (const [index, module] of project.children.entries()) module.name = entries[index].specifier;
  app.renderer.on('endPage', mendLinks);
  await app.generateDocs(project, site);
  if (app.logger.hasErrors()) process.exit(1);
}

function copyHarness() {
  const [built, copy] = [join(root, 'apps/harness/dist'), join(site, 'harness')];
  cpSync(join(built, 'page'), copy, { recursive: true });
  cpSync(join(built, 'flights-3m.parquet'), join(copy, 'flights-3m.parquet'));
  // See links.ts of the page.
  const places = `data-site="../"${repository ? ` data-issues="${repository}/issues/new"` : ''}`;
  const markup = readFileSync(join(copy, 'index.html'), 'utf8');
  writeFileSync(join(copy, 'index.html'), markup.replace('<html', `<html ${places}`));
}

/** The manual links to examples/ and to what is in it. A page is built there, and anything else is copied. */
async function writeExamples() {
  const names = readdirSync(join(root, 'examples'));
  for (const name of names) {
    const [source, outDir] = [root, site].map((folder) => join(folder, 'examples', name));
    const options = { root: source, base: './', configFile: false, logLevel: 'error' };
    if (existsSync(join(source, 'index.html'))) await build({ ...options, build: { outDir, emptyOutDir: true } });
    else cpSync(source, outDir, { recursive: true });
  }
  const items = names.map((name) => `<li><a href="${name}">${name}</a></li>`).join('');
  const index = `<!doctype html><meta charset="utf-8"><title>Examples</title><h1>Examples</h1><ul>${items}</ul>`;
  writeFileSync(join(site, 'examples/index.html'), index);
}

await writeManualAndApi();
copyHarness();
await writeExamples();
console.log(`The site is in ${site}. To see it, run: npx vite preview --outDir ${site}`);
