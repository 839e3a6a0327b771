// The WebGPU implementations that run without a GPU. Each is fetched on first use, and throws if it cannot be.
import { execFileSync, spawnSync } from 'node:child_process';
import { delimiter, dirname, join } from 'node:path';
import { CACHE, cached } from './cache.mjs';
import { debianPackage, fileIn } from './debian.mjs';
import { root } from './workspace.mjs';

const LAVAPIPE = 'mesa-lavapipe=26.2';
const DENO = 'deno@2.9.6';

const ADVICE = `Install your GPU's driver (on Linux, its Vulkan driver and libvulkan1). Without a GPU, install a software
driver such as SwiftShader (Debian: chromium-common) and point VK_ICD_FILENAMES at its *_icd.json.`;

/** Gives `env` back if Dawn finds an adapter under it. */
function probed(env) {
  const script = join(root, 'scripts', 'probe-adapter.mjs');
  const { status, stderr } = spawnSync(process.execPath, [script], {
    env: { ...process.env, ...env },
    encoding: 'utf8',
  });
  if (status !== 0) throw new Error(`Dawn found no adapter. ${stderr.trim()}`);
  return env;
}

function isInstalled(program) {
  return spawnSync(program, ['--version']).status === 0;
}

function withLibraries(...folders) {
  return { LD_LIBRARY_PATH: [...folders, process.env.LD_LIBRARY_PATH].filter(Boolean).join(delimiter) };
}

function vulkanLoader() {
  if (process.platform !== 'linux') throw new Error('It is fetched only on Linux.');
  return withLibraries(dirname(fileIn(debianPackage('libvulkan1'), 'libvulkan.so.1')));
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
  return probed(onDriver(vulkanLoader(), fileIn(debianPackage('chromium-common'), 'vk_swiftshader_icd.json')));
}

/** Dawn rejects Debian 12's own lavapipe, so it comes from conda-forge. */
export function lavapipe(subgroupSize) {
  const loader = vulkanLoader();
  const folder = cached('lavapipe', "conda-forge's lavapipe", (prefix, scratch) => {
    if (!isInstalled('micromamba')) throw new Error('It comes from conda-forge, which needs micromamba on the PATH.');
    const args = ['create', '--yes', '--quiet', '--root-prefix', scratch, '--prefix', prefix, '--always-copy'];
    execFileSync('micromamba', [...args, '--channel', 'conda-forge', LAVAPIPE], { stdio: 'pipe' });
  });
  return probed({
    ...onDriver(
      loader,
      fileIn(join(folder, 'share', 'vulkan'), `lvp_icd.${process.arch === 'x64' ? 'x86_64' : 'aarch64'}.json`),
    ),
    LP_NATIVE_VECTOR_WIDTH: `${32 * subgroupSize}`,
    // Compiling takes far longer than running does.
    GALLIVM_PERF: 'nopt',
    // Mesa does not key its cache by the width, and code compiled for another one crashes.
    MESA_SHADER_CACHE_DIR: join(CACHE, `mesa-${subgroupSize}`),
  });
}

/** These give a program, and the variables that it needs. */
export function chromium() {
  if (isInstalled('chromium')) return { program: 'chromium', env: {} };
  if (process.platform !== 'linux') throw new Error('There is no chromium on the PATH.');
  const folder = join(debianPackage('chromium', true), 'usr', 'lib');
  const libraries = join(folder, `${process.arch === 'x64' ? 'x86_64' : 'aarch64'}-linux-gnu`);
  return {
    program: join(folder, 'chromium', 'chromium'),
    env: withLibraries(libraries, join(libraries, 'pulseaudio')),
  };
}

export function deno() {
  const folder = cached('deno', DENO, (prefix) => {
    execFileSync('npm', ['install', '--silent', '--prefix', prefix, DENO], {
      stdio: 'pipe',
      shell: process.platform === 'win32',
    });
  });
  return { program: join(folder, 'node_modules', '.bin', 'deno'), env: {} };
}

/** For a command that needs some adapter: the machine's own, or else SwiftShader. Ends the process if there is none. */
export function adapterEnvironment() {
  try {
    return ownAdapter();
  } catch {
    try {
      const env = swiftShader();
      console.error("No GPU found. Using Debian's SwiftShader, a CPU adapter, from .cache/.");
      return env;
    } catch (error) {
      console.error(`No WebGPU adapter is available. ${error.message}\n${ADVICE}`);
      return process.exit(1);
    }
  }
}
