// The places in which cases can run: an adapter under Node, or another host.
import { chromium, deno, firefox, lavapipe, ownAdapter, probed, swiftShader } from './adapter.mjs';

const underNode = (findAdapter) => () => ({ env: probed(findAdapter()) });

/** Each gives `{ env, host?, program? }`. It fetches what it needs, and throws if it cannot. */
const TARGETS = {
  gpu: () => ({ env: ownAdapter() }),
  lavapipe: underNode(() => lavapipe(8)),
  'lavapipe-16': underNode(() => lavapipe(16)),
  swiftshader: underNode(swiftShader),
  chromium: () => ({ host: 'chromium', ...chromium() }),
  firefox: () => ({ host: 'firefox', ...firefox(lavapipe(8)) }),
  deno: () => ({ host: 'deno', ...deno(findTarget(firstAdapter()).env) }),
};

export const TARGET_NAMES = Object.keys(TARGETS);

const found = new Map();

/** Why the target cannot be had, if it cannot. */
export function lackOf(name) {
  if (!found.has(name)) {
    try {
      found.set(name, TARGETS[name]());
    } catch (error) {
      found.set(name, { lack: error.message.split('\n')[0] });
    }
  }
  return found.get(name).lack;
}

export function findTarget(name) {
  if (lackOf(name)) throw new Error(`${name} is not available. ${lackOf(name)}`);
  return { target: name, ...found.get(name) };
}

/** The adapter that runs every case: the machine's own GPU if it has one. */
export function firstAdapter() {
  return ['gpu', 'lavapipe'].find((name) => !lackOf(name)) ?? 'swiftshader';
}
