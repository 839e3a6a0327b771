import { arrivalAtOnce, type BuiltinScheduler } from './place.ts';

/** Runs work at once, wherever it is. */
export const inlineScheduler: BuiltinScheduler = { schedule: () => arrivalAtOnce(inlineScheduler) };
