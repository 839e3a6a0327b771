import type { CallOptions } from '../api/streams.ts';
import type { ValueOf } from '../types/data-type.ts';
import type { HostArray } from '../types/host-array.ts';
import type { BRAND } from '../util/brand.ts';
import { mapParts, REMAKE } from './parts.ts';

/** What a result reads back as: the same shape, with each array and scalar on the host. */
export type ReadResult<Part> = Part extends { readonly [BRAND]: infer Kind; readonly type: infer T }
  ? Kind extends 'scalar'
    ? ValueOf<T>
    : HostArray<T>
  : Part extends readonly (infer Each)[]
    ? ReadResult<Each>[]
    : {
        -readonly [Name in keyof Part as Part[Name] extends (...args: never) => unknown ? never : Name]: ReadResult<
          Part[Name]
        >;
      };

/** A result of several parts: arrays, scalars, or records and lists of them. */
export type Compound<Parts> = Readonly<Parts> &
  Disposable & {
    /** Disposes all the parts. */
    dispose(): void;
    /** Reads all the parts, with one wait. */
    read(options?: CallOptions): Promise<ReadResult<Parts>>;
  };

function dispose(part: unknown): void {
  const { dispose: own } = (part ?? {}) as { dispose?: unknown };
  if (typeof own === 'function') own.call(part);
  else if (typeof part === 'object' && part) Object.values(part).forEach(dispose);
}

async function readParts(parts: object, reads: Promise<unknown>[]): Promise<object> {
  const values = await Promise.all(reads);
  return mapParts(parts, () => values.shift());
}

function read(part: unknown, options: CallOptions | undefined): Promise<unknown> {
  if (typeof part !== 'object' || !part) return Promise.resolve(part);
  const { read: own } = part as { read?: unknown };
  return typeof own === 'function' ? own.call(part, options) : readAll(part, options);
}

function readAll(parts: object, options: CallOptions | undefined): Promise<object> {
  const reads: Promise<unknown>[] = [];
  for (const part of Object.values(parts)) {
    reads.push(read(part, options));
    // If a later part cannot be read, the call throws and nobody awaits this read. It must not become an unhandled
    // rejection then.
    reads.at(-1)?.catch(() => {});
  }
  return readParts(parts, reads);
}

/** Gives a result of several parts one `dispose` and one `read`, which are not among its enumerable keys. */
export function compound<Parts extends object>(parts: Parts): Compound<Parts> {
  const whole = mapParts(parts, (part) => part);
  const disposeAll = (): void => Object.values(whole).forEach(dispose);
  const methods = { dispose: disposeAll, read: (options?: CallOptions) => readAll(whole, options) };
  // A column named `read` or `dispose` hides that method. `using` still disposes the whole result.
  for (const [name, value] of Object.entries(methods))
    if (!(name in whole)) Object.defineProperty(whole, name, { value });
  const hidden = { [Symbol.dispose]: { value: disposeAll }, [REMAKE]: { value: compound } };
  return Object.defineProperties(whole, hidden) as Compound<Parts>;
}
