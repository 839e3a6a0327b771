export function isOpenByEnvironment(): boolean {
  try {
    return /^(1|true)$/i.test(globalThis.process?.env?.GRIDLAUNCH_IGNORE_RUNTIME_DEBUG_SYNC?.trim() ?? '');
  } catch {
    // Deno refuses to show a variable without --allow-env.
    return false;
  }
}
