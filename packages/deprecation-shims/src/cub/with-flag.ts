import type { Flag } from '#gridlaunch-hatch';
import { meetFlag } from '../meet-flag.ts';

/** The options that a CUB name implies, given the other arguments. */
export type Preset = (...args: unknown[]) => object;

export const IN_PLACE: Preset = (out) => ({ out });

/** CUB's integer sums and products wrap. */
export const WRAPPING: Preset = () => ({ wrap: true });

/** `algorithm`, with CUB 1.x's flag after its options. Those must be its last parameter, and have no default. */
/* @__NO_SIDE_EFFECTS__ */
export function withFlag<Args extends unknown[], Result>(
  name: string,
  algorithm: (...args: Args) => Result,
  preset?: Preset,
): (...args: [...Args, debugSynchronous?: Flag<'debugSynchronous'>]) => Result {
  const optionsAt = algorithm.length - 1;
  return (...given) => {
    // No algorithm takes a boolean, so a last one is the flag even where the options are left out.
    const end = Math.min(optionsAt + 1, given.length - Number(typeof given.at(-1) === 'boolean'));
    if (given.slice(end).some((extra) => extra !== undefined)) meetFlag({ name }, 'debugSynchronous');
    const args: unknown[] = given.slice(0, end);
    const options = args[optionsAt] === undefined ? {} : args[optionsAt];
    // Options that are no plain object are passed on as they are, for the algorithm to refuse.
    if (preset && options?.constructor === Object) args[optionsAt] = { ...preset(...args), ...options };
    return algorithm(...(args as Args));
  };
}
