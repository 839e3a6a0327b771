import { expect, test } from 'vitest';
import { compactSource, shortNamesOf } from '../scripts/compact-wgsl.mjs';
import { withArrows } from '../scripts/compress.mjs';

/** `#` stands for the dollar sign of an interpolation. */
const compact = (source) => compactSource(source.replaceAll('#', '$'), 'a.ts').replaceAll('$', '#');

test('the build strips comments and blank space from WGSL, and from nothing else', () => {
  const other = 'const url = `\n  // #{a}`; // kept\n';
  const wgsl = 'wgsl`\n  // A \\`note\\`\n  a = #{wgsl`\n    b // last`}; // more\n\n  printf("a // b");`;';
  expect(compact(`${other}${wgsl} const c = /* wgsl */ \`\n  x\`;`)).toBe(
    `${other}wgsl\`a=#{wgsl\`b\`};printf("a // b");\`; const c = /* wgsl */ \`\nx\`;`,
  );
});

test('it keeps the spaces without which tokens would join, and the line after plain text that may end in a comment', () => {
  expect(compact('wgsl`let a: array<u32, 2> = b - -c / *d & &e;`')).toBe('wgsl`let a:array<u32,2> =b- -c/ *d& &e;`');
  expect(compact('f(/* wgsl */ `{ #{code}\n }`)')).toBe('f(/* wgsl */ `{#{code}\n}`)');
});

test('a comment that holds an interpolation fails the build, since the rest of it would become code', () => {
  expect(() => compact('wgsl`// of #{n} items\n`')).toThrow(/a.ts: a comment in WGSL holds an interpolation/);
});

test('it shortens the names that WGSL declares, but none that is spelled elsewhere, is a member or is asserted', () => {
  const source = `
    wgsl\`fn loadTile(first: u32, live: u32) { let bound = scanned.total; assert(live > 0, "first %u", first); }\`;
    wgsl\`const THREADS = 1; const QUADS = 2; fn total() {} fn spread() { loadTile(THREADS, QUADS); }\`;
    unrolled('spread', { QUADS: 2 });`;
  const names = shortNamesOf([source]);
  expect([...names.keys()].sort()).toEqual(['THREADS', 'bound', 'first', 'loadTile']);
  expect(new Set(names.values()).size).toBe(4);
  const [tile, first, threads] = ['loadTile', 'first', 'THREADS'].map((name) => names.get(name));
  const built = compactSource(source, 'a.ts', names);
  expect(built).toContain(`assert(live>0,"first %u",${first});`);
  expect(built).toContain(`fn spread(){${tile}(${threads},QUADS);}`);
});

test("it keeps the name of a member that only users' code selects", () => {
  const source =
    'wgsl`struct Results { exclusive: #{type}, inclusive: u32 } fn scan(input: u32) { let exclusive = 1; }`';
  expect([...shortNamesOf([source.replace('#', '$')]).keys()].sort()).toEqual(['Results', 'input', 'scan']);
});

test('functions become arrows, but for those that run or are handed on above their declarations', () => {
  const code = withArrows(`
    var table = { early }, value = first();
    function first() { return second(); }
    function second() { return 2; }
    function early() { return 3; }
    async function late(a) { return a; }
    function* each() { yield 1; }`);
  expect(code.match(/var \w+ = (async )?\(.*=>/g)).toEqual(['var late = async (a) =>']);
  expect(new Function(`${code} return [value, table.early()];`)()).toEqual([2, 3]);
});
