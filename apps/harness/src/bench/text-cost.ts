// Whether the work on WGSL text is linear: what a character costs in a long text, beside a short one of the same shape.
import { type Context, createContext, GridlaunchError } from '@gridlaunch/launch-core';
import { HOSTILE_TEXTS, prepareText, stopBeforeDevice } from '@gridlaunch/testing';
import { median } from '../median.ts';
import { table } from '../table.ts';

export interface TextCost {
  readonly shape: string;
  /** This and `milliseconds` describe the long text. */
  readonly characters: number;
  readonly milliseconds: number;
  /** The cost of a character as a multiple of that in the short text. Linear work gives 1, and quadratic work 8. */
  readonly versusShort: number;
  readonly problem: string | null;
}

const [SHORT, LONG] = [500, 4000];
/** A long text takes up to a second, so no `--repeats` gets more samples than this. */
const MOST_REPEATS = 3;

export async function measureTextCost({ device }: Context, repeats = MOST_REPEATS): Promise<TextCost[]> {
  using gpu = await createContext({ device, plugins: [stopBeforeDevice] });
  const rows: TextCost[] = [];
  for (const [shape, textOf] of Object.entries(HOSTILE_TEXTS)) {
    let problem: string | null = null;
    const time = async (text: string): Promise<number> => {
      const samples: number[] = [];
      while (samples.length < Math.min(repeats, MOST_REPEATS)) {
        const start = performance.now();
        const error = await prepareText(gpu, text).catch((thrown: unknown) => thrown);
        samples.push(performance.now() - start);
        if (error && !(error instanceof GridlaunchError)) problem = `${error}`;
      }
      return median(samples);
    };
    const [short, long] = [textOf(SHORT), textOf(LONG)];
    const milliseconds = await time(long);
    const versusShort = milliseconds / long.length / ((await time(short)) / short.length);
    rows.push({ shape, characters: long.length, milliseconds, versusShort, problem });
  }
  return rows;
}

export function describeTextCost(rows: readonly TextCost[]): string {
  const cells = rows.map(({ shape, characters, milliseconds, versusShort, problem }) => [
    shape,
    `${characters}`,
    milliseconds.toFixed(1),
    versusShort.toFixed(2),
    problem ? `WRONG: ${problem}` : 'right',
  ]);
  return table([['WGSL text', 'characters', 'host ms', '× a short text, by character', 'result'], ...cells]);
}
