export const conditions: readonly string[] = ['gridlaunch-debug-sync'];
