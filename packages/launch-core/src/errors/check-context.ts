import { brandOf } from '../util/brand.ts';
import { describe } from './describe.ts';
import { invalid } from './error.ts';

/** Requires that the first argument of the call `name` is a context. */
export function checkContext(name: string, gpu: unknown): void {
  if (brandOf(gpu) === 'context') return;
  invalid({ name }, `the first argument is ${describe(gpu)}.`, 'Pass the context, which createContext gives.');
}
