// Code cannot ask which export conditions are set, so package.json picks one of this folder's files by them.
export const conditions: readonly string[] = [];
