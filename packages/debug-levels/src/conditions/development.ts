export const conditions: readonly string[] = ['development'];
