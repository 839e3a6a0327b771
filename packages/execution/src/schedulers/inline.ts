import { AT_ONCE, arrivalAt, type BuiltinScheduler } from './place.ts';

/** Runs work at once, wherever it is. */
export const inlineScheduler: BuiltinScheduler = { schedule: () => arrivalAt(inlineScheduler, AT_ONCE) };
