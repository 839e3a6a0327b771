// A module's one report buffer, in words: four counters, a row for each of the first failures, and then what printf
// wrote. A row and a printf both hold their site's number, their thread and their values.
import { type Site, valueWords } from './sites.ts';

export const BINDING = 'gl_debugReport';
export const FAILED_THREADS = 0;
export const PRINTED_WORDS = 1;
/** The count of the lines that did not fit takes two words, low first. */
export const DROPPED_PRINTS = 2;
export const FIRST_ROW = 4;
export const ROWS = 8;
const PRINT_WORDS = 1 << 14;

export interface Layout {
  /** The most words that the values of any one failure take. */
  readonly valueWords: number;
  readonly rowWords: number;
  readonly firstPrint: number;
  readonly words: number;
}

export function layoutOf(sites: readonly Site[]): Layout {
  const most = sites.reduce((words, site) => (site.kind === 'printf' ? words : Math.max(words, valueWords(site))), 2);
  const firstPrint = FIRST_ROW + ROWS * (2 + most);
  const prints = sites.some(({ kind }) => kind === 'printf');
  return { valueWords: most, rowWords: 2 + most, firstPrint, words: firstPrint + (prints ? PRINT_WORDS : 0) };
}
