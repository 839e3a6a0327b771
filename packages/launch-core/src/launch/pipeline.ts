import { GridlaunchError, type Site, summary } from '../errors/error.ts';
import { guarded } from '../errors/guarded.ts';
import { type Report, SYNTAX_FIX } from '../kernel/module.ts';
import type { ModuleInfo } from '../plugins/plugin.ts';
import type { MappedText } from '../wgsl/mapped-text.ts';
import { locate } from '../wgsl/source.ts';

const COMPUTE_STAGE = 0x4;

export interface PipelineSource {
  readonly text: MappedText;
  readonly stage: Omit<GPUProgrammableStage, 'module'>;
  readonly groups: readonly (readonly Omit<GPUBindGroupLayoutEntry, 'visibility'>[])[];
  readonly reports: readonly Report[];
  /** What plugins were shown, if they saw the source. */
  readonly module?: ModuleInfo;
}

/** Of a type error, wgpu's first line says only that a function is invalid. Its last note says why. */
function explain(error: GPUCompilationMessage): string {
  const note = [...error.message.matchAll(/^ += (.*)/gm)].at(-1)?.[1];
  return note ? `${summary(error)} ${summary(note)}` : summary(error);
}

/** One compiled variant of a kernel. It compiles in the background. */
export class Pipeline {
  readonly reports: readonly Report[] = [];
  readonly module: ModuleInfo | undefined;
  /** By group. They exist from the start, unless `error` does. */
  layouts: readonly GPUBindGroupLayout[] = [];
  /** Present until it is known whether the pipeline compiles. */
  compiling: Promise<void> | undefined;
  error: GridlaunchError | undefined;
  readonly #device: GPUDevice;
  #descriptor: GPUComputePipelineDescriptor | undefined;
  #compiled: GPUComputePipeline | undefined;

  /** If the source could not be made, `source` is why. */
  constructor(device: GPUDevice, site: Site, source: PipelineSource | GridlaunchError) {
    this.#device = device;
    if (source instanceof GridlaunchError) {
      this.error = source;
      return;
    }
    this.reports = source.reports;
    this.module = source.module;
    this.compiling = this.#compile(site, source).then((error) => {
      this.error = error;
      this.compiling = undefined;
    });
  }

  /** Only a recording asks before `compiling` has ended. It gets a pipeline that may prove invalid. */
  get(): GPUComputePipeline {
    this.#compiled ??= this.#device.createComputePipeline(this.#descriptor as GPUComputePipelineDescriptor);
    return this.#compiled;
  }

  async #compile(site: Site, { text, stage, groups }: PipelineSource): Promise<GridlaunchError | undefined> {
    const device = this.#device;
    let module: GPUShaderModule | undefined;
    let refusal: Promise<unknown> | undefined;
    const rejection = await guarded(device, () => {
      module = device.createShaderModule({ label: site.name, code: text.toString() });
      this.layouts = groups.map((entries) =>
        device.createBindGroupLayout({ entries: entries.map((entry) => ({ ...entry, visibility: COMPUTE_STAGE })) }),
      );
      const layout = device.createPipelineLayout({ bindGroupLayouts: [...this.layouts] });
      this.#descriptor = { label: site.name, layout, compute: { ...stage, module } };
      refusal = device.createComputePipelineAsync(this.#descriptor).then(
        (compiled) => {
          this.#compiled = compiled;
        },
        (error: unknown) => error,
      );
    });
    const refused = await refusal;
    const cause = rejection?.cause ?? refused;
    if (!cause) return undefined;

    // Some implementations refuse a pipeline for a lost device before they tell of the loss.
    if (!rejection) await device.queue.onSubmittedWorkDone().catch(() => {});
    const info = await module?.getCompilationInfo().catch(() => undefined);
    const message = info?.messages.find(({ type }) => type === 'error');
    // The author never wrote the prefixes that keep device functions apart.
    const problem = (message ? explain(message) : summary(cause)).replace(/\bgl_(fn\d+|own)_/g, '');
    if (!message) {
      // Valid WGSL, then, that asks too much of this device.
      const code = /workgroup/i.test(problem) ? 'invalid-config' : 'compile-failed';
      return new GridlaunchError(site, code, problem, "Keep within the device's limits and features.", { cause });
    }
    const origin = message.lineNum ? text.originAtLine(message.lineNum, message.linePos) : undefined;
    return new GridlaunchError(site, 'compile-failed', problem, SYNTAX_FIX, {
      cause,
      location: origin && locate(origin),
    });
  }
}
