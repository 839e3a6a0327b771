import type { FlagFix, FlagName, FlagProblem } from '../flags.ts';
import { isOpenByEnvironment } from './environment.ts';

/** The type of a removed flag. No boolean is assignable to its message, which the compiler therefore prints. */
export type Flag<Name extends FlagName> = `${FlagProblem<Name>} ${FlagFix<Name>}`;

export const isHatchOpen: boolean = isOpenByEnvironment();
