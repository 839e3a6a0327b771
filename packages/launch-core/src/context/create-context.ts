import type * as api from '../api/objects.ts';
import type { Plugin } from '../api/plugin.ts';
import { checkFunction, checkKeys } from '../errors/checks.ts';
import { describe } from '../errors/describe.ts';
import { type GridlaunchError, invalid } from '../errors/error.ts';
import { addPlugin, processPlugins } from '../launch/plugins.ts';
import { Context } from './context.ts';
import { type DeviceRequest, requestDevice } from './request-device.ts';

/** The options of `createContext`. */
export interface ContextOptions extends DeviceRequest {
  /** A device to borrow, with whatever features and limits it has. `dispose()` leaves it alive. */
  readonly device?: GPUDevice | undefined;
  /** Plugins for this context alone. They come after those of `registerPlugin`. */
  readonly plugins?: readonly Plugin[] | undefined;
  /** Gets each failure that nothing was awaiting, once. The default is `console.error`. */
  readonly onError?: ((error: GridlaunchError) => void) | undefined;
}

/** Opens a context on the best adapter, or on the caller's `device`. */
export async function createContext(options: ContextOptions = {}): Promise<api.Context> {
  const site = { name: 'createContext' };
  checkKeys(site, options, 'option', ['device', 'adapter', 'features', 'limits', 'plugins', 'onError']);
  const { device, plugins = [], onError = (error) => console.error(error) } = options;
  checkFunction(site, 'onError', onError);
  if (!Array.isArray(plugins)) invalid(site, `plugins is ${describe(plugins)}.`, 'Pass a list.');
  const all = new Map(processPlugins(site));
  for (const plugin of plugins) addPlugin(site, all, plugin);
  if (device !== undefined) {
    if (typeof device?.createBuffer !== 'function')
      invalid(site, `device is ${describe(device)}.`, 'Pass a GPUDevice.');
    if (options.adapter || options.features || options.limits) {
      invalid(
        site,
        'a borrowed device already has its adapter, features and limits.',
        'Leave out those options, or device.',
      );
    }
  }
  return new Context(device ?? (await requestDevice(site, options)), {
    ownsDevice: !device,
    plugins: [...plugins],
    onError,
  });
}
