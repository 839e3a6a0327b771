import { checkKeys } from '../errors/checks.ts';
import { describe } from '../errors/describe.ts';
import { invalid, resite } from '../errors/error.ts';
import type { Kernel } from '../kernel/define-kernel.ts';
import { GATE_WORD } from '../kernel/kernel-code.ts';
import type { Report } from '../kernel/module.ts';
import { raisedError } from '../kernel/raise.ts';
import { checkAlive, type DeviceData } from '../memory/device-data.ts';
import type { DeviceScalar } from '../memory/device-scalar.ts';
import type { Region } from '../memory/region.ts';
import { ABI_VERSION, type LaunchRecord, type Plugin, type Precondition } from '../plugins/plugin.ts';
import { pluginError } from '../plugins/registry.ts';
import type { Batch } from '../stream/batch.ts';
import type { Operation } from '../stream/operation.ts';
import type { Outcome } from '../stream/outcome.ts';
import type { U32 } from '../types/scalars.ts';
import { brandOf } from '../util/brand.ts';
import { Arguments } from './arguments.ts';
import type { CallState } from './call.ts';
import { type Grid, type LaunchConfig, resolveConfig, volume } from './config.ts';
import type { BoundPipeline } from './pipelines.ts';

/** What an algorithm may declare about one of its launches. */
export interface LaunchDetails {
  /** Outputs that the launch writes in full. If it succeeds, their earlier errors are cleared. */
  readonly overwrites?: readonly DeviceData[] | undefined;
  /** For plugins to show. The default is 1. */
  readonly itemsPerThread?: number | undefined;
  /** For plugins to check. */
  readonly preconditions?: readonly Precondition[] | undefined;
  /** The device skips the launch if this is not zero when its turn comes. */
  readonly gate?: DeviceScalar<U32> | undefined;
}

const DETAILS = ['overwrites', 'itemsPerThread', 'preconditions', 'gate'];

/** One dispatch, checked and ready to be enqueued. */
export class Launch implements Operation {
  readonly outcome: Outcome;
  readonly uses: readonly Region[];
  readonly reads: readonly Region[];
  readonly writes: readonly Region[];
  readonly overwrites: readonly Region[] | undefined;
  readonly uploadBytes: number;
  readonly downloadBytes: number;
  readonly #arguments: Arguments;
  readonly #grid: Grid;
  readonly #bound: BoundPipeline;
  readonly #plugins: readonly Plugin[];
  readonly #record: LaunchRecord | undefined;
  /** Where each report is among the batch's downloads, once the dispatch is encoded. */
  #reportOffsets: number[] | undefined;

  constructor(
    call: CallState,
    kernel: Kernel,
    config: LaunchConfig,
    args: Readonly<Record<string, unknown>>,
    details: LaunchDetails,
  ) {
    const { runtime } = call;
    if (brandOf(kernel) !== 'kernel')
      invalid(call, `the kernel is ${describe(kernel)}.`, 'Pass what defineKernel returns.');
    checkKeys(call, details, 'launch detail', DETAILS);
    const grid = resolveConfig(call, runtime.limits, config, kernel.defaults);
    const checked = new Arguments(call, runtime, kernel, args);
    const { gate, overwrites, itemsPerThread = 1, preconditions = [] } = details;
    if (gate !== undefined) {
      if (brandOf(gate) !== 'scalar' || gate.type.name !== 'u32')
        invalid(call, `gate is ${describe(gate)}.`, 'Pass a DeviceScalar of u32.');
      checkAlive(call, runtime, 'gate', gate);
      checked.copyItem('gate', gate.regions[0] as Region, 4, GATE_WORD);
    }
    this.#bound = runtime.pipelines.bind(call, kernel.code, grid, checked.arrays, checked.arraysKey);

    const { words } = checked;
    for (let axis = 0; axis < 3; axis++) {
      words[axis] = grid.extent[axis] as number;
      words[4 + axis] = grid.workgroups[axis] as number;
    }
    words[7] = volume(grid.workgroups);
    this.#bound.plan.views.forEach((view, slot) => {
      const word = kernel.code.offsets[slot] as number;
      words[word] = view?.offset ?? 0;
      words[word + 3] = view?.stride ?? 0;
    });

    this.outcome = call.outcome;
    this.uses = checked.uses;
    this.reads = checked.reads;
    this.writes = checked.writes;
    this.overwrites = overwrites?.flatMap((data) => data.regions);
    this.uploadBytes = 4 * words.length;
    this.downloadBytes = this.#bound.pipeline.reports.reduce((sum, { byteLength }) => sum + byteLength, 0);
    this.#arguments = checked;
    this.#grid = grid;
    this.#plugins = runtime.plugins;
    if (runtime.plugins.length === 0) return;
    const { workgroups, workgroupSize } = grid;
    const given = { kernel, config: { ...config }, args: { ...args }, stream: call.stream, call };
    this.#record = {
      abiVersion: ABI_VERSION,
      ...given,
      workgroups,
      workgroupSize,
      itemsPerThread,
      preconditions,
      gate,
    };
  }

  prepare(): Promise<void> | undefined {
    const { compiling, error } = this.#bound.pipeline;
    if (error && this.#arguments.runtime.queue.loss === undefined) this.outcome.fail(resite(this.outcome.site, error));
    return compiling?.then(() => this.prepare());
  }

  admit(): Promise<void> | undefined {
    const record = this.#record;
    if (!record || this.outcome.error) return undefined;
    const waits: Promise<unknown>[] = [];
    for (const plugin of this.#plugins) {
      this.#asPlugin(plugin, () => {
        const wait = plugin.beforeSubmit?.(record) as PromiseLike<unknown> | undefined;
        if (wait?.then) waits.push(Promise.resolve(wait).catch((thrown) => this.#pluginFailed(plugin, thrown)));
      });
    }
    return waits.length > 0 ? Promise.all(waits).then(() => {}) : undefined;
  }

  encode(batch: Batch): void {
    const { compiled, reports } = this.#bound.pipeline;
    const { dispatch } = this.#grid;
    if (!compiled || volume(dispatch) === 0) return;
    const at = batch.upload(this.#arguments.words);
    for (const { buffer, offset, bytes, word } of this.#arguments.copies) {
      batch.commands().copyBufferToBuffer(buffer, offset, batch.arena, at + 4 * word, bytes);
    }
    const reportBuffers = reports.map((report, index) => this.#reportBuffer(report, index));
    for (const buffer of reportBuffers) batch.commands().clearBuffer(buffer);

    this.#bound.bindGroup ??= this.#createBindGroup(compiled.layout, batch.arena, reportBuffers);
    const pass = batch.passFor(compiled.pipeline);
    pass.setBindGroup(0, this.#bound.bindGroup, [at]);
    pass.dispatchWorkgroups(dispatch[0], dispatch[1], dispatch[2]);
    this.#reportOffsets = reportBuffers.map((buffer) => batch.download(buffer, 0, buffer.size));
  }

  discard(): void {
    this.#bound.bindGroup = undefined;
    this.#reportOffsets = undefined;
  }

  complete(downloads: ArrayBuffer | undefined): void {
    const { outcome } = this;
    const { pipeline, usage } = this.#bound;
    const contents = (owner: Plugin | undefined): [string, ArrayBuffer][] =>
      pipeline.reports.flatMap(({ plugin, name, byteLength }, index) => {
        const at = this.#reportOffsets?.[index];
        return plugin === owner && downloads && at !== undefined ? [[name, downloads.slice(at, at + byteLength)]] : [];
      });
    if (usage.raises.length > 0) {
      const [, report] = contents(undefined)[0] ?? [];
      const raised = report && raisedError(outcome.site, usage.raises, report);
      if (raised) outcome.fail(raised);
    }
    for (const plugin of this.#plugins) {
      this.#asPlugin(plugin, () => {
        plugin.onComplete?.(this.#record as LaunchRecord, {
          error: outcome.error,
          bindings: Object.fromEntries(contents(plugin)),
        });
      });
    }
  }

  #reportBuffer({ byteLength }: Report, index: number): GPUBuffer {
    return this.#arguments.runtime.pool.fixed(`report${index}`, byteLength).buffer;
  }

  #createBindGroup(layout: GPUBindGroupLayout, arena: GPUBuffer, reports: readonly GPUBuffer[]): GPUBindGroup {
    const resources: GPUBufferBinding[] = [
      { buffer: arena, size: this.uploadBytes },
      ...this.#bound.plan.bindings.map(({ block, offset, size }) => ({ buffer: block.buffer, offset, size })),
      ...reports.map((buffer) => ({ buffer })),
    ];
    const entries = resources.map((resource, binding) => ({ binding, resource }));
    return this.#arguments.runtime.device.createBindGroup({ layout, entries });
  }

  #asPlugin(plugin: Plugin, hook: () => void): void {
    try {
      hook();
    } catch (thrown) {
      this.#pluginFailed(plugin, thrown);
    }
  }

  #pluginFailed(plugin: Plugin, thrown: unknown): void {
    this.outcome.fail(pluginError(this.outcome.site, plugin, thrown, 'assertion-failed'));
  }
}
