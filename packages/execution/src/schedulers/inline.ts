import { AT_ONCE, arrivalAt, type OwnScheduler } from './place.ts';

/** Runs work at once, wherever it is. */
export const inlineScheduler: OwnScheduler = { schedule: () => arrivalAt(inlineScheduler, AT_ONCE) };
