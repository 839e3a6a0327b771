export const conditions: readonly string[] = ['gridlaunch-debug-device-assertions'];
