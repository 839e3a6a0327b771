/** A turn of the event loop that is shorter than this did nothing but poll. */
const IDLE_MILLISECONDS = 0.05;
const IDLE_TURNS = 50;
/** Each pause is this share of the wait so far, within these bounds. */
const [PAUSE_SHARE, SHORTEST_PAUSE, LONGEST_PAUSE] = [1 / 16, 0.5, 8];

/**
 * While anything is pending, Dawn under Node polls by `setImmediate`, and takes a core from the compiler that it waits
 * for. From this call on, a long wait sleeps between polls. That delays it a little, so it is not for benchmarks.
 */
export function calmPolling(): void {
  const host = globalThis as unknown as { setImmediate(...args: unknown[]): unknown };
  const { setImmediate } = host;
  const cell = new Int32Array(new SharedArrayBuffer(4));
  let [last, idleTurns, idleSince] = [0, 0, 0];
  host.setImmediate = (...args) => {
    const isIdle = performance.now() - last < (idleTurns > IDLE_TURNS ? 4 : 1) * IDLE_MILLISECONDS;
    idleTurns = isIdle ? idleTurns + 1 : 0;
    if (idleTurns <= IDLE_TURNS) idleSince = performance.now();
    else Atomics.wait(cell, 0, 0, Math.min(LONGEST_PAUSE, Math.max(SHORTEST_PAUSE, (last - idleSince) * PAUSE_SHARE)));
    last = performance.now();
    return setImmediate(...args);
  };
}
