/** The kind of a `GridlaunchError`. Branch on this, since a message's wording may change. */
export type ErrorCode =
  | 'invalid-argument'
  | 'invalid-config'
  | 'unsupported'
  | 'compile-failed'
  | 'out-of-memory'
  | 'device-lost'
  | 'dependency-failed'
  | 'assertion-failed'
  | 'device-raised'
  | 'aborted'
  | 'removed-flag'
  | 'abi-mismatch';

/** The call that an error names: a kernel, an algorithm or a method, with the label that the caller gave it. */
export interface Site {
  readonly name: string;
  readonly label?: string | undefined;
}

/** A place in the caller's WGSL. Lines and columns count from 1, columns in UTF-16 code units. */
export interface SourceLocation {
  /** The kernel or device function whose code this is. */
  readonly source: string;
  readonly line: number;
  readonly column: number;
  /** The whole line, with `${…}` for each interpolation. */
  readonly text: string;
}

/** The properties that only some errors have, as you give them to a new `GridlaunchError`. */
export interface ErrorDetails {
  readonly cause?: unknown;
  readonly location?: SourceLocation | undefined;
  readonly raised?: string | undefined;
  readonly payload?: unknown;
  readonly thread?: number | undefined;
}

const NAME = 'GridlaunchError';

function excerpt({ source, line, column, text }: SourceLocation): string {
  const start = Math.max(0, column - 80);
  const indent = text.slice(start, column - 1).replace(/[^\t]/g, ' ');
  return `\n  at ${source}:${line}:${column}\n    ${text.slice(start, column + 80)}\n    ${indent}^`;
}

/** Every error of every gridlaunch package. Branch on `code`; the wording may change. */
export class GridlaunchError extends Error {
  override readonly name = NAME;
  declare readonly code: ErrorCode;
  /** The kernel, algorithm or method that failed. */
  declare readonly operation: string;
  declare readonly label: string | undefined;
  /** What was wrong. */
  declare readonly problem: string;
  /** What to do about it. */
  declare readonly fix: string;
  /** Where the mistake is, for an error in WGSL. */
  declare readonly location?: SourceLocation;
  /** For `device-raised`: the name given to `raise`. */
  declare readonly raised?: string;
  /** For `device-raised`: the value given to `raise`. For `assertion-failed`: what was found. */
  declare readonly payload?: unknown;
  /** `t.index` of the lowest thread that raised, or of one that failed an assertion. */
  declare readonly thread?: number;

  constructor(site: Site, code: ErrorCode, problem: string, fix: string, details: ErrorDetails = {}) {
    const label = site.label === undefined ? '' : ` (${site.label})`;
    super(`${site.name}${label}: ${problem} ${fix}${details.location ? excerpt(details.location) : ''}`);
    Object.assign(this, details, { code, operation: site.name, label: site.label, problem, fix });
  }

  // A program may hold several copies of this package, and their errors are all alike.
  static override [Symbol.hasInstance](value: unknown): boolean {
    return value instanceof Error && value.name === NAME;
  }
}

export function fail(site: Site, code: ErrorCode, problem: string, fix: string, details?: ErrorDetails): never {
  throw new GridlaunchError(site, code, problem, fix, details);
}

export function invalid(site: Site, problem: string, fix: string): never {
  return fail(site, 'invalid-argument', problem, fix);
}

/** The first line of what was thrown or reported, as a sentence. */
export function summary(thrown: unknown): string {
  const text = String((thrown as { message?: unknown } | null)?.message ?? thrown).trim();
  return (text.split('\n')[0] as string).replace(/\.?$/, '.');
}

/**
 * Copies an error under another call's name: that of the algorithm which an inner kernel serves, or of a later launch
 * of the kernel.
 */
export function resite(site: Site, error: GridlaunchError): GridlaunchError {
  return new GridlaunchError(site, error.code, error.problem, error.fix, error);
}
