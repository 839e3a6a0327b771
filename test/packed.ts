import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, beforeAll } from 'vitest';
import { ROOT } from './node.ts';

export function link(from, project, name) {
  const place = join(project, 'node_modules', name);
  mkdirSync(dirname(place), { recursive: true });
  symlinkSync(realpathSync(join(from, 'node_modules', name)), place, 'junction');
}

function unpack(project, name) {
  const [source, target] = [join(ROOT, 'packages', name), join(project, 'node_modules/@gridlaunch', name)];
  const options = { cwd: source, encoding: 'utf8', shell: process.platform === 'win32' };
  const tarball = execFileSync('npm', ['pack', '--silent', '--pack-destination', project], options).trim();
  mkdirSync(target, { recursive: true });
  execFileSync('tar', ['-xzf', join(project, tarball), '-C', target, '--strip-components=1']);
  const { dependencies = {} } = JSON.parse(readFileSync(join(target, 'package.json'), 'utf8'));
  for (const dependency of Object.keys(dependencies)) link(source, project, dependency);
}

/** A user's project outside the workspace, with nothing installed. */
export function scratchProject() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'gridlaunch-')));
  const write = (file, text) => {
    mkdirSync(dirname(join(folder, file)), { recursive: true });
    writeFileSync(join(folder, file), text);
    return join(folder, file);
  };
  beforeAll(() => void write('package.json', '{ "type": "module" }'));
  afterAll(() => rmSync(folder, { recursive: true }));
  return { folder, write };
}

/** One that has these packages as their tarballs hold them. */
export function packedProject(...names) {
  const project = scratchProject();
  beforeAll(() => {
    for (const name of names) unpack(project.folder, name);
    for (const peer of ['webgpu', 'apache-arrow']) link(ROOT, project.folder, peer);
  });
  return project;
}
