import { GridlaunchError, type Site, summary } from '../errors/error.ts';
import { guarded, type Rejection } from '../memory/guarded.ts';

const COMPUTE_STAGE = 0x4;

/** What the process needs to be told of compilations. Only Node needs anything, and its first context says so. */
export interface Host {
  guardExit?(device: GPUDevice, compiled: Promise<unknown>): void;
}

export const host: Host = {};

export const SYNTAX_FIX = 'Correct the WGSL.';

export type LayoutEntry = Omit<GPUBindGroupLayoutEntry, 'visibility'>;

export interface PipelineSource {
  readonly code: string;
  readonly stage?: Omit<GPUProgrammableStage, 'module'>;
  readonly groups: readonly (readonly LayoutEntry[])[];
  /** Gives the error for a module that did not compile, or nothing if the module itself is valid. */
  readonly explain?:
    | ((site: Site, module: GPUShaderModule | undefined, cause: unknown) => Promise<GridlaunchError | undefined>)
    | undefined;
}

/** One compiled variant of a kernel. It compiles in the background, unless it is needed before that can start. */
export class Pipeline {
  readonly groups: PipelineSource['groups'] = [];
  /** The layout of each bind group. They exist before compiling ends, unless the pipeline starts with an `error`. */
  layouts: GPUBindGroupLayout[] = [];
  /** Present until it is known whether the pipeline compiles. */
  compiling: Promise<void> | undefined;
  error: GridlaunchError | undefined;
  /** A pipeline with an equivalent layout, which has taken this one's place. */
  replacement: Pipeline | undefined;
  readonly #device: GPUDevice;
  #descriptor: GPUComputePipelineDescriptor | undefined;
  #compiled: GPUComputePipeline | undefined;
  /** What the device said to the first attempt at compiling, once that has been made. */
  #refusal: Promise<unknown> | undefined;

  /** `source` is an error if the WGSL could not be made. */
  constructor(device: GPUDevice, site: Site, source: PipelineSource | GridlaunchError) {
    this.#device = device;
    if (source instanceof GridlaunchError) {
      this.error = source;
      return;
    }
    this.groups = source.groups;
    const described = guarded(device, () => this.#describe(site, source), 3);
    // Compiling starts in a microtask. By then a recording that needs the pipeline at once has asked for it, so it is
    // not compiled twice.
    queueMicrotask(() => this.start());
    this.compiling = this.#judge(site, source, described).then((error) => {
      this.error = error;
      this.compiling = undefined;
    });
  }

  /** Starts compiling in the background, if nothing has. */
  start(): void {
    if (this.#refusal || !this.#descriptor) return;
    this.#attempt(async (descriptor) => {
      const compiled = this.#device.createComputePipelineAsync(descriptor);
      host.guardExit?.(this.#device, compiled);
      this.#compiled = await compiled;
    });
  }

  /** Gives the pipeline at once, for work that cannot wait for `compiling`. It may then prove invalid. */
  get(): GPUComputePipeline {
    if (this.replacement) return this.replacement.get();
    if (this.#compiled) return this.#compiled;
    this.#attempt(async (descriptor) => {
      this.#compiled = this.#device.createComputePipeline(descriptor);
    });
    return this.#compiled as unknown as GPUComputePipeline;
  }

  #attempt(compile: (descriptor: GPUComputePipelineDescriptor) => Promise<void>): void {
    let thrown: Promise<unknown> | undefined;
    const rejection = guarded(
      this.#device,
      () => {
        thrown = compile(this.#descriptor as GPUComputePipelineDescriptor).catch((error: unknown) => error);
      },
      3,
    );
    this.#refusal ??= rejection.then((found) => found?.cause ?? thrown);
  }

  #describe({ name: label }: Site, { code, stage, groups }: PipelineSource): void {
    const device = this.#device;
    const module = device.createShaderModule({ label, code });
    this.layouts = groups.map((entries) =>
      device.createBindGroupLayout({ entries: entries.map((entry) => ({ ...entry, visibility: COMPUTE_STAGE })) }),
    );
    const layout = device.createPipelineLayout({ bindGroupLayouts: this.layouts });
    this.#descriptor = { label, layout, compute: { ...stage, module } };
  }

  async #judge(
    site: Site,
    source: PipelineSource,
    described: Promise<Rejection | undefined>,
  ): Promise<GridlaunchError | undefined> {
    const rejection = await described;
    const refused = await this.#refusal;
    const cause = rejection?.cause ?? refused;
    if (!cause) return undefined;

    // Some implementations refuse a pipeline for a lost device before they tell of the loss.
    if (!rejection) await this.#device.queue.onSubmittedWorkDone().catch(() => {});
    const explained = await source.explain?.(site, this.#descriptor?.compute.module, cause);
    if (explained) return explained;
    const problem = summary(cause);
    // If the WGSL is valid, the kernel must be asking too much of this device.
    const code = /workgroup/i.test(problem) ? 'invalid-config' : 'compile-failed';
    return new GridlaunchError(site, code, problem, "Keep within the device's limits and features.", { cause });
  }
}
