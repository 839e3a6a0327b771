// Finds a WebGPU adapter for the commands to run on: the machine's own, or else SwiftShader.
import { spawnSync } from 'node:child_process';
import { dirname, join, relative } from 'node:path';
import { unpackDebianFile } from './debian.mjs';
import { root } from './workspace.mjs';

const ADVICE = `Install your GPU's driver (on Linux, its Vulkan driver and libvulkan1). Without a GPU, install a software
driver such as SwiftShader (Debian: chromium-common) and point VK_ICD_FILENAMES at its *_icd.json.`;

function probe(env) {
  const script = join(root, 'scripts', 'probe-adapter.mjs');
  const { status, stderr } = spawnSync(process.execPath, [script], {
    env: { ...process.env, ...env },
    encoding: 'utf8',
  });
  return { found: status === 0, log: stderr.trim() };
}

function giveUp(reason) {
  console.error(`No WebGPU adapter is available. ${reason}\n${ADVICE}`);
  process.exit(1);
}

/** The environment variables under which Dawn finds an adapter. Ends the process if there are none. */
export function adapterEnvironment() {
  const own = probe({});
  if (own.found) return {};
  if (process.platform !== 'linux') giveUp(own.log);

  const cache = join(root, '.cache', 'debian');
  try {
    const loader = unpackDebianFile(cache, 'libvulkan1', 'libvulkan.so.1');
    const libraries = { LD_LIBRARY_PATH: [dirname(loader), process.env.LD_LIBRARY_PATH].filter(Boolean).join(':') };
    if (probe(libraries).found) {
      console.error(`Using this machine's driver, with Debian's Vulkan loader unpacked in ${relative(root, cache)}.`);
      return libraries;
    }

    const driver = unpackDebianFile(cache, 'chromium-common', 'vk_swiftshader_icd.json');
    const env = { ...libraries, VK_ICD_FILENAMES: driver, VK_DRIVER_FILES: driver };
    const software = probe(env);
    if (!software.found) giveUp(`Dawn could not use SwiftShader. ${software.log}`);
    console.error(
      `No GPU found. Using Debian's SwiftShader (a CPU adapter) and Vulkan loader, unpacked in ${relative(root, cache)}.`,
    );
    return env;
  } catch (error) {
    giveUp(`Debian's SwiftShader could not be unpacked: ${error.message}`);
  }
}
