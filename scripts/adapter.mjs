// The WebGPU implementations that run without a GPU. Each is fetched on first use, and throws if it cannot be.
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, dirname, join, resolve } from 'node:path';
import { CACHE, cached } from './cache.mjs';
import { condaPackage } from './conda.mjs';
import { debianPackages, fileIn } from './debian.mjs';
import { root } from './workspace.mjs';

const VERSIONS = { lavapipe: '26.2', firefox: '157', deno: '2.9.6' };
const PROCESSOR = process.arch === 'x64' ? 'x86_64' : 'aarch64';

const ADVICE = `Install your GPU's driver (on Linux, its Vulkan driver and libvulkan1). Without a GPU, install a software
driver such as SwiftShader (Debian: chromium-common) and point VK_ICD_FILENAMES at its *_icd.json.`;

/** Gives `env` back if Dawn finds an adapter under it. */
export function probed(env) {
  const script = join(root, 'scripts', 'probe-adapter.mjs');
  const { status, stderr } = spawnSync(process.execPath, [script], {
    env: { ...process.env, ...env },
    encoding: 'utf8',
  });
  if (status !== 0) throw new Error(`Dawn found no adapter. ${stderr.trim()}`);
  return env;
}

/** The whole path of a program on the PATH. Playwright takes no bare name. */
function installed(program) {
  const places = (process.env.PATH ?? '').split(delimiter).map((folder) => resolve(folder, program));
  return places.find((place) => existsSync(place) && spawnSync(place, ['--version']).status === 0);
}

function withLibraries(...folders) {
  return { LD_LIBRARY_PATH: [...folders, process.env.LD_LIBRARY_PATH].filter(Boolean).join(delimiter) };
}

function vulkanLoader() {
  if (process.platform !== 'linux') throw new Error('It is fetched only on Linux.');
  return withLibraries(dirname(fileIn(debianPackages(['libvulkan1']), 'libvulkan.so.1')));
}

const onDriver = (loader, driver) => ({ ...loader, VK_ICD_FILENAMES: driver, VK_DRIVER_FILES: driver });

/** These give the environment variables under which Dawn, or Deno, finds the adapter. */
export function ownAdapter() {
  try {
    return probed({});
  } catch {
    return probed(vulkanLoader());
  }
}

export function swiftShader() {
  return onDriver(vulkanLoader(), fileIn(debianPackages(['chromium-common']), 'vk_swiftshader_icd.json'));
}

/** Dawn rejects Debian 12's own lavapipe, so it comes from conda-forge. */
export function lavapipe(subgroupSize) {
  const loader = vulkanLoader();
  const drivers = join(condaPackage('mesa-lavapipe', VERSIONS.lavapipe), 'share', 'vulkan');
  return {
    ...onDriver(loader, fileIn(drivers, `lvp_icd.${PROCESSOR}.json`)),
    LP_NATIVE_VECTOR_WIDTH: `${32 * subgroupSize}`,
    // Compiling takes far longer than running does.
    GALLIVM_PERF: 'nopt',
    // Mesa does not key its cache by the width, and code compiled for another one crashes.
    MESA_SHADER_CACHE_DIR: join(CACHE, `shaders-${subgroupSize}`),
  };
}

const librariesIn = (unpacked) => join(unpacked, 'usr', 'lib', `${PROCESSOR}-linux-gnu`);

/** These give a program, and the variables that it needs. */
export function chromium() {
  const program = installed('chromium');
  if (program) return { program, env: {} };
  if (process.platform !== 'linux') throw new Error('There is no chromium on the PATH.');
  const folder = debianPackages(['chromium'], true);
  return {
    program: join(folder, 'usr', 'lib', 'chromium', 'chromium'),
    env: withLibraries(librariesIn(folder), join(librariesIn(folder), 'pulseaudio')),
  };
}

/** It runs on the driver that `adapter` names. conda-forge's build leaves its libraries to the system. */
export function firefox(adapter) {
  const libraries = librariesIn(debianPackages(['libgtk-3-0', 'libasound2', 'libx11-xcb1'], true));
  return {
    program: join(condaPackage('firefox', VERSIONS.firefox), 'bin', 'firefox'),
    env: { ...adapter, ...withLibraries(libraries, adapter.LD_LIBRARY_PATH) },
  };
}

export function deno(adapter) {
  const folder = cached(`deno-${VERSIONS.deno}`, (prefix) => {
    execFileSync('npm', ['install', '--silent', '--prefix', prefix, `deno@${VERSIONS.deno}`], {
      stdio: 'pipe',
      shell: process.platform === 'win32',
    });
  });
  return { program: join(folder, 'node_modules', '.bin', 'deno'), env: adapter };
}

/** For a command that needs some adapter: the machine's own, or else SwiftShader. Ends the process if there is none. */
export function adapterEnvironment() {
  try {
    return ownAdapter();
  } catch {
    try {
      const env = probed(swiftShader());
      console.error("No GPU found. Using Debian's SwiftShader, a CPU adapter.");
      return env;
    } catch (error) {
      console.error(`No WebGPU adapter is available. ${error.message}\n${ADVICE}`);
      return process.exit(1);
    }
  }
}
