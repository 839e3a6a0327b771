// package.json picks this file under the escape hatch's export condition.

/** The type of a removed flag. */
export type Flag<_Name> = boolean;

export const isHatchOpen: boolean = true;
