import { ABI_VERSION, type Plugin } from '../api/plugin.ts';
import { checkFunction } from '../errors/checks.ts';
import { describe } from '../errors/describe.ts';
import { fail, invalid, type Site } from '../errors/error.ts';

/** Shared by every copy of this package in the process, so its shape is fixed for all ABI versions. */
interface Registry {
  readonly abiVersion: number;
  readonly plugins: Map<string, Plugin>;
}

const REGISTRY = Symbol.for('gridlaunch.registry');
const HOOKS = [
  'onCall',
  'onScratch',
  'onPrecondition',
  'lowerProbe',
  'guardIndex',
  'transformSource',
  'beforeSubmit',
  'onComplete',
] as const;

/** The plugins of the whole process, by name. */
export function processPlugins(site: Site): Map<string, Plugin> {
  const holder = globalThis as { [REGISTRY]?: Registry };
  holder[REGISTRY] ??= { abiVersion: ABI_VERSION, plugins: new Map() };
  const { abiVersion, plugins } = holder[REGISTRY];
  if (abiVersion !== ABI_VERSION) {
    const problem = `this process has loaded launch ABI ${abiVersion} and launch ABI ${ABI_VERSION}.`;
    fail(site, 'abi-mismatch', problem, 'Install one version of @gridlaunch/launch-core.');
  }
  return plugins;
}

export function addPlugin(site: Site, plugins: Map<string, Plugin>, plugin: Plugin): void {
  if (typeof plugin?.name !== 'string' || !plugin.name) {
    invalid(site, `a plugin is ${describe(plugin)} with no name.`, 'Pass { name, abiVersion, …hooks }.');
  }
  const { name, abiVersion, variant } = plugin;
  if (abiVersion !== ABI_VERSION) {
    const problem = `the plugin ${name} is for launch ABI ${abiVersion}, but this is launch ABI ${ABI_VERSION}.`;
    fail(site, 'abi-mismatch', problem, 'Install matching versions of it and @gridlaunch/launch-core.');
  }
  for (const hook of HOOKS) if (plugin[hook] !== undefined) checkFunction(site, `${hook} of ${name}`, plugin[hook]);
  const present = plugins.get(name) ?? plugin;
  if (present.variant !== variant) {
    const problem = `the plugin ${name} is loaded both as ${describe(present.variant)} and as ${describe(variant)}.`;
    fail(site, 'abi-mismatch', problem, 'Use one of them throughout the process.');
  }
  plugins.set(name, present);
}

/** Adds a plugin to every context of the process, present and future. Registering a name again does nothing. */
export function registerPlugin(plugin: Plugin): void {
  const site = { name: 'registerPlugin' };
  addPlugin(site, processPlugins(site), plugin);
}
