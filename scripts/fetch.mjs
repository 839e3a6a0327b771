// Fetches the adapters and hosts of the matrix into the cache. `npm test` runs it beside the build, which needs none.
import { chromium, deno, firefox, lavapipe, swiftShader } from './adapter.mjs';

for (const fetch of [() => lavapipe(8), swiftShader, chromium, () => firefox(lavapipe(8)), deno]) {
  try {
    fetch();
  } catch {
    // The tests try again, and then say what is missing.
  }
}
