import { describe, kindOf } from '../abi.ts';
import { GridlaunchError } from '../index.ts';

/** Requires that the first argument of the call `name` is a context. */
export function checkContext(name: string, gpu: unknown): void {
  if (kindOf(gpu) === 'context') return;
  const problem = `the first argument is ${describe(gpu)}.`;
  throw new GridlaunchError({ name }, 'invalid-argument', problem, 'Pass the context, which createContext gives.');
}
