export function isOpenByEnvironment(): boolean {
  return /^(1|true)$/i.test(globalThis.process?.env?.GRIDLAUNCH_IGNORE_RUNTIME_DEBUG_SYNC?.trim() ?? '');
}
