import { conditions } from '#debug-conditions';
import { chooseLevel } from './choose-level.ts';
import { type DebugLevel, switchesOf } from './levels.ts';
import { nodeProcess } from './node-process.ts';

/** The level of this build or process. To decide anything, test the switches instead. */
export const level: DebugLevel = chooseLevel(conditions, nodeProcess());

const switches = switchesOf(level);

/** Each launch is logged. */
export const logEnabled: boolean = switches.log ?? false;
/** Each launch finishes before the next is submitted. */
export const syncEnabled: boolean = switches.sync ?? false;
/** The preconditions of algorithms are checked. */
export const hostAssertionsEnabled: boolean = switches.hostAssertions ?? false;
/** `assert` and `printf` work, and the indices of array parameters are checked. */
export const deviceAssertionsEnabled: boolean = switches.deviceAssertions ?? false;
