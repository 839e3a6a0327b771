import { arrivalAt, type BuiltinScheduler, type Submit } from './place.ts';

interface Immediates {
  setImmediate?(job: () => void): unknown;
  clearImmediate?(handle: unknown): void;
}

// A message starts the next task, since browsers delay each nested timer by 4 ms.
const inNextTurn: Submit = (job) => {
  const host = globalThis as Immediates;
  if (host.setImmediate) {
    const handle = host.setImmediate(job);
    return () => host.clearImmediate?.(handle);
  }
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => {
    port1.close();
    job();
  };
  port2.postMessage(undefined);
  return () => port1.close();
};

/** Runs work in a later task of the host's event loop, so that timers, input and rendering get their turn. */
export const eventLoopScheduler: BuiltinScheduler = { schedule: () => arrivalAt(eventLoopScheduler, inNextTurn) };
