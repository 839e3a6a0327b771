import { equal, rejects } from '@gridlaunch/testing';
import { evaluate } from '../../launch-core/test/kernels.ts';
import { atLevels, linesOf, matches } from './support.ts';

/** Each format, its arguments, and what C's printf writes for them. */
const FORMATS = [
  ['%u %d %i', '4294967295u, -7, 3', '4294967295 -7 3'],
  ['%u%% %d', 'true, 1 > 2', '1% 0'],
  ['[%5d|%-5d|%05d|%+d|% d|%.3u]', '-42, 42, -42, 42, 42, 7u', '[  -42|42   |-0042|+42| 42|007]'],
  ['%x %#X %08x', '255u, 255u, 48879u', 'ff 0XFF 0000beef'],
  ['%f %.2f %8.0f', '0.5, -1.256, 3', '0.500000 -1.26        3'],
  ['%e %.1e', '1536.0, 0.015625', '1.536000e+03 1.6e-02'],
  ['%g %g %g %g %.3g', '100.0, 0.25, 1e10, 0.0, 1234.0', '100 0.25 1e+10 0 1.23e+03'],
  ['%.1f', '0x1p80f', '1208925819614629174706176.0'],
  ['%v3u %.1v2f', 'vec3(1u, 2, 3), vec2(0.5, -2)', '(1, 2, 3) (0.5, -2.0)'],
  ['%llu %lld %lf', 'vec2u(1, 1), vec2u(~0u), vec2u(0, 0x3ff80000)', '4294967297 -1 1.500000'],
  ['a\\t\\"b\\\\, c)\\n', '', 'a\t"b\\, c)'],
];

export default atLevels(['device-assertions'], {
  async 'printf formats as C’s does'({ gpu, log }) {
    const calls = FORMATS.map(([format, args]) => `printf("${format}", ${args});`);
    await evaluate(gpu, `fn main() { ${calls.join('\n')} }`);
    equal(
      linesOf(log, 'printf'),
      FORMATS.map(([, , text]) => text),
    );
  },

  async 'lines come by thread, and each launch has its own'({ gpu, log }) {
    const code = 'fn main(t: Thread) { printf("%u a", t.index); printf("%u b", t.index); }';
    await Promise.all([300, 1].map((length) => evaluate(gpu, code, { length })));
    const threads = [...Array(300).keys(), 0];
    equal(
      linesOf(log, 'printf'),
      threads.flatMap((thread) => [`${thread} a`, `${thread} b`]),
    );
    equal(linesOf(log, 'notice'), []);
  },

  async 'output that is dropped is counted'({ gpu, log }) {
    await evaluate(gpu, 'fn main(t: Thread) { printf("%u", t.index); }', { config: { items: 1_000_000 } });
    equal(new Set(linesOf(log, 'printf')).size, 5461);
    matches(linesOf(log, 'notice'), [new RegExp(`evaluate dropped ${1_000_000 - 5461} more lines`)]);
  },

  async 'a mistake in a probe is an error at its line'({ gpu }) {
    for (const [probe, pattern] of [
      ['printf("%u and %u", 1)', /takes 2 values, but is given 1/],
      ['assert(true, "fine", 1)', /takes 0 values, but is given 1/],
      ['printf("%s", 1)', /no such conversion as %s/],
      ['printf("100%")', /no such conversion as %\./],
      ['assert(true, 5)', /not one string/],
      ['assert()', /assert has no arguments/],
      ['assert(missing > 0)', /missing/],
      ['printf("%u", vec2u())', /u32/],
    ]) {
      const { location } = await rejects(evaluate(gpu, `fn main() {\n\n  ${probe};\n}`), 'compile-failed', pattern);
      equal([location.line, location.column], [3, 3], probe);
    }
  },
});
