// The part of the launch ABI that concerns a module's source.
import type { Device } from '../device/device.ts';
import { type ErrorCode, GridlaunchError, type Site, type SourceLocation, summary } from '../errors/error.ts';
import type { Edit } from '../wgsl/mapped-text.ts';

/** A storage buffer for a plugin's code. It is zeroed before each dispatch, and read back after it. */
export interface ExtraBinding {
  readonly name: string;
  /** Its WGSL type, such as `array<atomic<u32>>`. */
  readonly type: string;
  /** A multiple of 4. */
  readonly byteLength: number;
}

/** One variant of a kernel's WGSL. Each hook gets the same object for it. */
export interface ModuleInfo {
  readonly kernelName: string;
  /** The storage bindings that the kernel leaves for all plugins together. */
  readonly freeBindings: number;
  /** Why `lowerProbe` is not asked: the probes would stop a launch that works without them. */
  readonly probesErased: string | undefined;
}

/** A complete WGSL module, about to be compiled. In its code, `gl_thread` is the thread's `t.index`. */
export interface ModuleSource {
  readonly module: ModuleInfo;
  readonly code: string;
  /** Where the author wrote what stands at `offset` of `code`. Nothing for generated text. */
  locate(offset: number): SourceLocation | undefined;
}

/** The changes that a plugin asks for in a kernel's WGSL. */
export interface SourceChanges {
  /** The edits may not overlap. Errors still point at the right places in the author's code after them. */
  readonly edits?: readonly Edit[];
  readonly append?: string;
  /** Statements for each thread that has run `main`. */
  readonly epilogue?: string;
  readonly bindings?: readonly ExtraBinding[];
}

/** An `assert(…)` or `printf(…)` statement. */
export interface Probe {
  readonly module: ModuleInfo;
  readonly name: 'assert' | 'printf';
  /** The WGSL of each argument. A format keeps its quotes. */
  readonly args: readonly string[];
  readonly location: SourceLocation;
}

/** A place where the code indexes an array parameter. */
export interface IndexUse {
  readonly module: ModuleInfo;
  /** The parameter's name. Absent for an array in a template. */
  readonly array: string | undefined;
  /** For `load4` and `store4`, the index counts groups of four items. */
  readonly kind: 'item' | 'load4' | 'store4';
  /** A WGSL expression for the array's length, or its capacity if it is counted. */
  readonly length: string;
  readonly location: SourceLocation;
}

/** The hooks of a plugin that shape a module. */
export interface SourcePlugin {
  /** A second plugin of the same name is ignored. */
  readonly name: string;
  /** Gives the WGSL statement that replaces a probe, without its semicolon. Otherwise the probe is erased. */
  lowerProbe?(probe: Probe): string | undefined;
  /**
   * Gives the WGSL to put before and after an index of type `u32`. The whole must be a `u32` too, and is used as the
   * index.
   */
  guardIndex?(use: IndexUse): readonly [before: string, after: string] | undefined;
  /** Runs once for each module, not for each launch. */
  transformSource?(module: ModuleSource): SourceChanges | undefined;
}

/** What a kernel is compiled for. */
export interface Target {
  readonly device: Device;
  readonly plugins: readonly SourcePlugin[];
}

/**
 * Makes an error of what a plugin threw. A `GridlaunchError` is kept as it is, and anything else becomes the cause of
 * one.
 */
export function pluginError(site: Site, plugin: SourcePlugin, thrown: unknown, code: ErrorCode): GridlaunchError {
  if (thrown instanceof GridlaunchError) return thrown;
  const problem = `the plugin ${plugin.name} threw: ${summary(thrown)}`;
  return new GridlaunchError(site, code, problem, 'Fix or remove the plugin.', { cause: thrown });
}
