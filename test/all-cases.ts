const files = import.meta.glob('../packages/*/test/*.cases.ts', { eager: true, import: 'default' });
const moduleOf = (path) => path.replace(/.*packages\/(.*)\/test\/(.*)\.cases\.ts/, '$1/$2');

export const CASE_FILES = Object.keys(files);
export const ALL_CASES = Object.entries(files).flatMap(([path, cases]) =>
  cases.map((testCase) => ({ module: moduleOf(path), testCase })),
);
