/** Chromium gives up once listeners, such as those of nested stops, are 44 deep. */
const MAX_DEPTH = 16;

let depth = 0;
let deferred: (() => void)[] = [];

function runDeferred(): void {
  while (deferred.length > 0) {
    const jobs = deferred;
    deferred = [];
    for (const job of jobs) {
      try {
        job();
      } catch (error) {
        // Only a receiver throws here, and it must not take other operations with it.
        queueMicrotask(() => {
          throw error;
        });
      }
    }
  }
}

/** Runs `job` at once, unless too many are already on the stack: then it runs before the outermost returns. */
export function bounce(job: () => void): void {
  if (depth >= MAX_DEPTH) {
    deferred.push(job);
    return;
  }
  depth++;
  try {
    job();
  } finally {
    if (depth === 1) runDeferred();
    depth--;
  }
}
