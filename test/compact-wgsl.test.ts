import { expect, test } from 'vitest';
import { compactSource } from '../scripts/compact-wgsl.mjs';

/** `#` stands for the dollar sign of an interpolation. */
const compact = (source) => compactSource(source.replaceAll('#', '$'), 'a.ts').replaceAll('$', '#');

test('the build strips comments and indentation from WGSL, and from nothing else', () => {
  const other = 'const url = `\n  // #{a}`; // kept\n';
  const wgsl = 'wgsl`\n  // A \\`note\\`\n  a = #{wgsl`\n    b // last`}; // more\n\n  printf("a // b");`;';
  expect(compact(`${other}${wgsl} const c = /* wgsl */ \`\n  x\`;`)).toBe(
    `${other}wgsl\`\na = #{wgsl\`\nb\`};\nprintf("a // b");\`; const c = /* wgsl */ \`\nx\`;`,
  );
});

test('a comment that holds an interpolation fails the build, since the rest of it would become code', () => {
  expect(() => compact('wgsl`// of #{n} items\n`')).toThrow(/a.ts: a comment in WGSL holds an interpolation/);
});
