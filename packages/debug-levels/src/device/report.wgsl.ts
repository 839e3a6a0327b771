// A thread keeps its first failure to itself, and reports it when it ends. So a check is a few selects, with no
// atomic and no early return, and may stand between barriers.
import { type Conversion, conversionsOf, scalarTypeOf, wordsOf } from './format.ts';
import { BINDING, DROPPED_PRINTS, FAILED_THREADS, FIRST_ROW, type Layout, PRINTED_WORDS, ROWS } from './layout.ts';
import type { Site } from './sites.ts';

export const EPILOGUE = 'gl_debugFlush();';

export function parameterType(conversion: Conversion): string {
  if (conversion.isWide) return 'vec2u';
  return conversion.components > 1
    ? `vec${conversion.components}<${scalarTypeOf(conversion)}>`
    : scalarTypeOf(conversion);
}

/** Declares `gl_debugSite…`, which takes the arguments of a probe's format. */
function probeCode(site: Site, number: number): string {
  if (!('format' in site)) return '';
  const conversions = conversionsOf(site.format);
  const parameters = conversions.map((conversion, at) => `value${at}: ${parameterType(conversion)}`);
  const words = conversions.flatMap((conversion, at) => {
    const count = wordsOf(conversion);
    return Array.from({ length: count }, (_, part) => `bitcast<u32>(value${at}${count > 1 ? `[${part}]` : ''})`);
  });
  const body =
    site.kind === 'assert'
      ? `if (gl_debugFailure == 0) {
          gl_debugFailure = ${number};
          ${words.map((word, at) => `gl_debugValues[${at}] = ${word};`).join(' ')}
        }`
      : `let at = gl_debugReserve(${2 + words.length});
        if (at > 0) {
          ${[`${number}u`, 'gl_thread', ...words].map((word, at) => `atomicStore(&${BINDING}[at + ${at}], ${word});`).join(' ')}
        }`;
  return `fn gl_debugSite${number}(${parameters.join(', ')}) -> bool { ${body} return true; }\n`;
}

export function reportCode(sites: readonly Site[], { valueWords, rowWords, firstPrint, words }: Layout): string {
  return /* wgsl */ `
    var<private> gl_debugFailure: u32;
    var<private> gl_debugValues: array<u32, ${valueWords}>;

    // An index that is not below end becomes the last that is. The result is as uniform as the arguments are.
    fn gl_debugIndex(index: u32, end: u32, length: u32, site: u32) -> u32 {
      let isFirst = (index >= end) & (gl_debugFailure == 0);
      gl_debugFailure = select(gl_debugFailure, site, isFirst);
      gl_debugValues[0] = select(gl_debugValues[0], index, isFirst);
      gl_debugValues[1] = select(gl_debugValues[1], length, isFirst);
      return min(index, end - min(end, 1));
    }

    // Reserves words for a printf, and gives where they start, or 0 if there is no room. A full buffer's counter stands
    // still, so that it cannot wrap.
    fn gl_debugReserve(count: u32) -> u32 {
      if (atomicLoad(&${BINDING}[${PRINTED_WORDS}]) < ${words - firstPrint}) {
        let at = ${firstPrint} + atomicAdd(&${BINDING}[${PRINTED_WORDS}], count);
        if (at + count <= ${words}) { return at; }
      }
      if (atomicAdd(&${BINDING}[${DROPPED_PRINTS}], 1) == ~0u) { atomicAdd(&${BINDING}[${DROPPED_PRINTS + 1}], 1); }
      return 0;
    }

    fn gl_debugFlush() {
      if (gl_debugFailure == 0) { return; }
      let row = atomicAdd(&${BINDING}[${FAILED_THREADS}], 1);
      if (row >= ${ROWS}) { return; }
      let at = ${FIRST_ROW} + row * ${rowWords};
      atomicStore(&${BINDING}[at], gl_debugFailure);
      atomicStore(&${BINDING}[at + 1], gl_thread);
      ${Array.from({ length: valueWords }, (_, word) => `atomicStore(&${BINDING}[at + ${2 + word}], gl_debugValues[${word}]);`).join(' ')}
    }
    ${sites.map((site, index) => probeCode(site, index + 1)).join('')}`;
}
