export const conditions: readonly string[] = ['gridlaunch-debug-host-assertions'];
