import type * as api from '../api/objects.ts';
import type { CallOptions } from '../api/streams.ts';
import type { Device } from '../device/device.ts';
import { checkAlive, type LiveCount } from '../device/stored.ts';
import { invalid, type Site } from '../errors/error.ts';
import { runPublic } from '../launch/call.ts';
import type { Runtime } from '../launch/runtime.ts';
import { type DataScope, disown, type Owned } from '../launch/scope.ts';
import type { Region } from '../memory/region.ts';
import type { Sink } from '../queue/sink.ts';
import { checkType, type DataType } from '../types/data-type.ts';
import { BRAND } from '../util/brand.ts';
import { readBytes } from './read.ts';

// `using` needs the symbol to exist. This is the one that compilers fall back on.
(Symbol as { dispose: symbol }).dispose ??= Symbol.for('Symbol.dispose');

function releaseAll(regions: readonly Region[]): void {
  for (const { block } of regions) block.release();
}

const backstop = new FinalizationRegistry(releaseAll);

export abstract class DeviceData<T extends DataType = DataType> implements api.DeviceData<T>, Owned {
  abstract readonly [BRAND]: 'array' | 'scalar' | 'counted';
  readonly home: Device;
  scope: DataScope | undefined;
  disposed = false;
  readonly #held: readonly Region[];
  /** The `prepare` that made it, if one did. */
  readonly #preparing: Sink | undefined;

  /**
   * `source` is the data that this is a part of. If no scope's code is running, the part joins the scope of its source.
   */
  constructor(
    readonly runtime: Runtime,
    readonly type: T,
    readonly regions: readonly Region[],
    source?: Owned,
    readonly live: LiveCount | undefined = undefined,
  ) {
    const { scope, preparing } = runtime.ambient;
    this.home = runtime.device;
    this.#preparing = preparing;
    this.#held = live ? [...regions, ...live.sources.map(({ region }) => region)] : regions;
    for (const { block } of this.#held) block.hold();
    backstop.register(this, this.#held, this);
    (scope ?? source?.scope)?.add(this);
  }

  get context(): api.Context {
    return this.runtime.context;
  }

  get isProtected(): boolean {
    const { preparing } = this.runtime.ambient;
    return preparing !== undefined && preparing !== this.#preparing;
  }

  readBytes(options?: CallOptions): Promise<ArrayBuffer> {
    return runPublic(this, 'readBytes', options, [], (call) => readBytes(call, this));
  }

  clearError(options?: CallOptions): void {
    runPublic(this, 'clearError', options, [], (call) =>
      call.enqueue({ outcome: call.outcome, overwrites: this.#held }),
    );
  }

  dispose(): void {
    this.release();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  /** Disposes this object, but not its `part`. */
  release(): void {
    if (this.disposed || this.isProtected) return;
    this.disposed = true;
    disown(this);
    backstop.unregister(this);
    releaseAll(this.#held);
  }

  /** Throws if the data is disposed, and otherwise gives the site for errors of the method `name`. */
  protected check(name: string): Site {
    checkAlive({ name }, this.home, this[BRAND] === 'scalar' ? 'the scalar' : 'the array', this);
    return { name };
  }

  protected checkReinterpret(type: DataType): void {
    const site = this.check('reinterpret');
    checkType(site, 'the type', type);
    const own = this.type;
    if (type.size !== own.size || type.stride !== own.stride || Math.min(type.align, 4) > own.align) {
      invalid(site, `${type.name} and ${own.name} are laid out differently.`, `Use a type of ${own.size} bytes.`);
    }
  }

  protected expose({ allocation, block }: Region): GPUBuffer {
    const site = this.check('buffer');
    if (block.isCell) {
      const fix = 'Give the call a counted array as out, whose count is a scalar of your own.';
      invalid(site, 'this count shares its buffer with others.', fix);
    }
    return this.home.pool.expose(allocation);
  }
}
