// Makes the umbrella in the clone from which npm installs a git URL. Only the root's own dependencies are there.
import { existsSync, mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { workspacePackages } from './entry-points.mjs';
import { copyPackages } from './umbrella.mjs';
import { root, run } from './workspace.mjs';

// pnpm runs this after each install of a checkout, and npm runs it twice in its clone.
if (['node_modules/.pnpm', 'dist'].some((path) => existsSync(join(root, path)))) process.exit();

const unbuilt = new Map(workspacePackages().map((each) => [each.manifest.name, each]));

function buildAndLink(name) {
  if (!unbuilt.has(name)) return;
  const { folder, manifest } = unbuilt.get(name);
  unbuilt.delete(name);
  for (const needed of Object.keys(manifest.devDependencies)) buildAndLink(needed);
  run('npm', ['run', 'build'], { cwd: folder });
  symlinkSync(folder, join(root, 'node_modules', name), 'junction');
}

rmSync(join(root, 'node_modules/@gridlaunch'), { recursive: true, force: true });
mkdirSync(join(root, 'node_modules/@gridlaunch'));
for (const name of unbuilt.keys()) buildAndLink(name);
copyPackages(root);
