import { expect, test } from 'vitest';
import { compactSource } from '../scripts/compact-wgsl.mjs';

/** `#` stands for the dollar sign of an interpolation. */
const compact = (source) => compactSource(source.replaceAll('#', '$'), 'a.ts').replaceAll('$', '#');

test('the build strips comments and blank space from WGSL, and from nothing else', () => {
  const other = 'const url = `\n  // #{a}`; // kept\n';
  const wgsl = 'wgsl`\n  // A \\`note\\`\n  a = #{wgsl`\n    b // last`}; // more\n\n  printf("a // b");`;';
  expect(compact(`${other}${wgsl} const c = /* wgsl */ \`\n  x\`;`)).toBe(
    `${other}wgsl\`\na= #{wgsl\`\nb\`};printf("a // b");\`; const c = /* wgsl */ \`\nx\`;`,
  );
});

test('it keeps the spaces without which tokens would join, and the line after plain text that may end in a comment', () => {
  expect(compact('wgsl`let a: array<u32, 2> = b - -c / *d & &e;`')).toBe('wgsl`let a:array<u32,2> =b- -c/ *d& &e;`');
  expect(compact('f(/* wgsl */ `{ #{code}\n }`)')).toBe('f(/* wgsl */ `{#{code}\n}`)');
});

test('a comment that holds an interpolation fails the build, since the rest of it would become code', () => {
  expect(() => compact('wgsl`// of #{n} items\n`')).toThrow(/a.ts: a comment in WGSL holds an interpolation/);
});
