import { BUILDS } from '../packages/testing/src/builds.ts';
import type { Choice } from '../packages/testing/src/choice.ts';
import { PROFILES } from '../packages/testing/src/profiles.ts';

/** One process of the matrix. Without a `host` it is Dawn under Node. */
export interface MatrixRun extends Choice {
  readonly name: string;
  readonly env: Record<string, string>;
  /** Its name in scripts/targets.mjs. */
  readonly target?: string;
  /** The modules of cases that it chooses from. The default is all of them. */
  readonly modules?: readonly string[];
  /** A software adapter runs the kernels that a GPU would get. */
  readonly asGpu?: boolean;
  readonly host?: 'chromium' | 'firefox' | 'deno';
  readonly program?: string;
}

const { GRIDLAUNCH_MATRIX: planned } = process.env;

/** What `npm test` has planned. When vitest is run by itself: every build, on the adapter at hand. */
export const RUNS: MatrixRun[] = planned
  ? JSON.parse(planned)
  : BUILDS.map((build) => ({ name: build, env: {}, build, profiles: Object.keys(PROFILES) }));

/** Absent if it could not be fetched, or if vitest is run by itself. */
export const CHROMIUM = RUNS.find(({ host }) => host === 'chromium');

/** The seed of this commit's samples. There is none if everything is to run. */
const SEED = RUNS.find(({ sample }) => sample)?.sample.seed;

/** One in every `turns` of the choices, by that seed, so that each is reached in time. Without a seed, all of them. */
export const inTurn = (choices, turns) =>
  choices.filter((_, index) => SEED === undefined || index % turns === SEED % turns);
