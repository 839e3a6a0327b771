import { bounce } from './trampoline.ts';

/** One listener serves all callbacks, since Node takes more than ten on a signal for a leak. */
const callbacks = new WeakMap<AbortSignal, Set<() => void>>();

function tellAll(this: AbortSignal): void {
  for (const callback of callbacks.get(this) ?? []) bounce(callback);
}

/** Calls `callback` when a signal that is not yet aborted is. Returns what cancels that. */
export function onStop(signal: AbortSignal | undefined, callback: () => void): () => void {
  if (!signal) return () => {};
  const own = callbacks.get(signal) ?? new Set();
  callbacks.set(signal, own.add(callback));
  signal.addEventListener('abort', tellAll);
  return () => {
    if (own.delete(callback) && own.size === 0) signal.removeEventListener('abort', tellAll);
  };
}
