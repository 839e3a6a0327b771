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
  /**
   * Whether the first sorts, scans and selections may run as slower kernels that compile sooner, while the fast ones compile. The
   * results are the same. The default is true, except on a software adapter.
   */
  readonly standIns?: boolean | undefined;
}

/** Opens a context on the best adapter, or on the caller's `device`. */
export async function createContext(options: ContextOptions = {}): Promise<api.Context> {
  const site = { name: 'createContext' };
  checkKeys(site, options, 'option', ['device', 'adapter', 'features', 'limits', 'plugins', 'onError', 'standIns']);
  const { device, standIns, plugins = [], onError = (error) => console.error(error) } = options;
  checkFunction(site, 'onError', onError);
  if (!Array.isArray(plugins)) invalid(site, `plugins is ${describe(plugins)}.`, 'Pass a list.');
  if (standIns !== undefined && typeof standIns !== 'boolean')
    invalid(site, `standIns is ${describe(standIns)}.`, 'Pass true or false.');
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
  const native = device ?? (await requestDevice(site, options));
  return new Context(native, {
    ownsDevice: !device,
    standIns: standIns ?? !native.adapterInfo?.isFallbackAdapter,
    plugins: [...plugins],
    onError,
  });
}
