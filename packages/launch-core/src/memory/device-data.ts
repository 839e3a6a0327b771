import type { Context } from '../context/context.ts';
import type { Runtime } from '../context/runtime.ts';
import { invalid, type Site } from '../errors/error.ts';
import type { CallOptions } from '../launch/call.ts';
import { checkType, type DataType } from '../types/data-type.ts';
import type { BRAND } from '../util/brand.ts';
import type { Region } from './region.ts';
import type { Owner } from './scope.ts';

// `using` needs the symbol to exist. This is the one that compilers fall back on.
(Symbol as { dispose: symbol }).dispose ??= Symbol.for('Symbol.dispose');

function releaseAll(regions: readonly Region[]): void {
  for (const { allocation } of regions) allocation.release();
}

const backstop = new FinalizationRegistry(releaseAll);

/** What arrays and scalars have in common: a type, and a hold on storage. */
export abstract class DeviceData<T extends DataType = DataType> {
  abstract readonly [BRAND]: 'array' | 'scalar' | 'counted';
  readonly type: T;
  /** @internal */
  readonly runtime: Runtime;
  /** @internal The items, one region for each chunk. */
  readonly regions: readonly Region[];
  /** @internal For a counted array, where its count is. */
  readonly countRegion: Region | undefined;
  /** @internal */
  owner: Owner | undefined;
  /** @internal */
  disposed = false;
  readonly #held: readonly Region[];

  /** @internal Outside any scope's own code, data joins the scope of the `source` that it is a part of. */
  constructor(runtime: Runtime, type: T, regions: readonly Region[], source?: DeviceData, countRegion?: Region) {
    this.runtime = runtime;
    this.type = type;
    this.regions = regions;
    this.countRegion = countRegion;
    this.#held = countRegion ? [...regions, countRegion] : regions;
    for (const { allocation } of this.#held) allocation.retain();
    backstop.register(this, this.#held, this);
    (runtime.owner ?? source?.owner)?.adopt(this);
  }

  get context(): Context {
    return this.runtime.context;
  }

  /** Accepts the contents as they are after a failed launch, so that they can be read and used again. */
  clearError(options?: CallOptions): void {
    this.runtime.clearError(this, this.#held, options);
  }

  /** Gives up this hold on the storage. Pending work and other arrays over the same storage are not affected. */
  dispose(): void {
    this.release();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  /** @internal Disposes this object, but not those that it offers as parts. */
  release(): void {
    if (this.disposed) return;
    this.disposed = true;
    this.owner?.members?.delete(this);
    this.owner = undefined;
    backstop.unregister(this);
    releaseAll(this.#held);
  }
}

export function checkAlive(site: Site, runtime: Runtime, what: string, data: DeviceData): void {
  runtime.checkOpen(site);
  if (data.runtime !== runtime) {
    invalid(
      site,
      `${what} belongs to another context.`,
      'Upload it to this one, or wrap its buffer if they share a device.',
    );
  }
  if (data.disposed) {
    invalid(site, `${what} has been disposed.`, 'Dispose it after its last use, or return it from its scope.');
  }
}

/** Requires what the context's own buffers always have, but a wrapped one may lack. */
export function checkUsage(site: Site, what: string, { allocation }: Region, flag: number, flagName: string): void {
  const { block } = allocation;
  if (!block.exposed) return;
  if (!(block.usage & flag)) {
    invalid(site, `the buffer of ${what} lacks the usage ${flagName}.`, `Create it with GPUBufferUsage.${flagName}.`);
  }
  // Asking costs as much as the rest of a launch, so only the first call of a batch does. The device catches the rest.
  if (block.idle && block.buffer.mapState !== 'unmapped')
    invalid(site, `the buffer of ${what} is mapped.`, 'Unmap it first.');
}

export function checkReinterpret(data: DeviceData, type: DataType): void {
  const site = { name: 'reinterpret' };
  checkAlive(site, data.runtime, 'the data', data);
  checkType(site, 'the type', type);
  const own = data.type;
  if (type.size !== own.size || type.stride !== own.stride || Math.min(type.align, 4) > own.align) {
    invalid(site, `${type.name} and ${own.name} are laid out differently.`, `Use a type of ${own.size} bytes.`);
  }
}
