// What every kind of kernel is to the floors above: something that checks a configuration, and makes a dispatch of it
// and some arguments.
import type { Dispatch } from '../device/dispatch.ts';
import type { Stored } from '../device/stored.ts';
import type { Site } from '../errors/error.ts';
import type { Region } from '../memory/region.ts';
import type { OperationMaker } from '../queue/operation.ts';
import type { TypedValue } from '../types/data-type.ts';
import type { BRAND } from '../util/brand.ts';
import type { ErrorTypes } from '../wgsl/device-fn.ts';
import type { Fragment } from '../wgsl/fragment.ts';
import type { Grid, GridConfig, Size } from './config.ts';
import type { Params } from './params.ts';
import type { RaiseReport } from './raise.ts';
import type { ExtraBinding, ModuleInfo, SourcePlugin, Target } from './source-plugin.ts';
import type { WorkgroupMemory } from './workgroup-memory.ts';

/** What a launch uses where its configuration says nothing. */
export interface KernelDefaults {
  readonly workgroupSize?: Size | undefined;
  /** A launch overrides these name by name. */
  readonly workgroupMemory?: WorkgroupMemory | undefined;
}

/** What `defineKernel` takes: a kernel's name, its parameters and its WGSL code. */
export interface KernelDefinition<P extends Params, E extends ErrorTypes = ErrorTypes> {
  /** Shown in errors. */
  readonly name: string;
  /** The single source of the WGSL bindings and of the argument type. */
  readonly params: P;
  /** WGSL that declares `fn main(t: Thread)`, and names the parameters without declaring them. */
  readonly code: string | Fragment;
  /** What the code may `raise`. */
  readonly errors?: E | undefined;
  readonly defaults?: KernelDefaults | undefined;
}

/** Code and a signature. It belongs to no context, and is compiled for each at its first launch there. */
export interface Kernel<P extends Params = Params, E extends ErrorTypes = ErrorTypes> {
  readonly [BRAND]: 'kernel';
  readonly name: string;
  readonly params: P;
  readonly errors: E;
  readonly defaults: KernelDefaults;
  /** @internal Checks a configuration. */
  resolve(site: Site, target: Target, config: GridConfig): Grid;
  /** @internal Checks the arguments, and enqueues whatever must precede the launch. */
  dispatch(launcher: Launcher, grid: Grid, args: Arguments, gate: Stored | undefined): KernelDispatch;
}

export type Arguments = Readonly<Record<string, unknown>>;

/** What a kernel may ask of the call that launches it. All of it takes effect ahead of the launch. */
export interface Launcher extends Site {
  readonly target: Target;
  /** Words of any contents, which last until the call's work has run. */
  temporary(words: number, usage?: number): Region;
  /** Copies the words that `from` lies in to the start of `to`. */
  copy(from: Region, to: Region): void;
  /** Writes at most 64 KiB. */
  write(region: Region, words: ArrayLike<number>): void;
  /** Enqueues an operation of any other kind. */
  operate(make: OperationMaker, regions: readonly Region[]): void;
  /** A word that has the number of live items of a counted array, or more if all of them are live. */
  countOf(data: Stored): Region;
  /** Launches a helper kernel before the one that asks. */
  launchAhead(kernel: Kernel, config: GridConfig, args: Arguments): void;
}

export interface PluginReport extends ExtraBinding {
  readonly plugin: SourcePlugin;
}

/** The bindings that follow a dispatch's own, and are read back after it. */
export interface Reporting {
  /** What plugins were shown of the source. */
  readonly module: ModuleInfo;
  readonly raise: RaiseReport | undefined;
  readonly plugins: readonly PluginReport[];
}

/** Where a typed value from a template stands among a dispatch's words. */
export interface ValueSlot {
  readonly value: TypedValue;
  readonly word: number;
}

export interface KernelDispatch extends Dispatch {
  readonly reporting?: Reporting | undefined;
  readonly values?: readonly ValueSlot[] | undefined;
}
