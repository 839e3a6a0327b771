import type { Runtime } from '../context/runtime.ts';
import { resite, type Site } from '../errors/error.ts';
import { GATE_BYTE, raisedError } from '../kernel/raise.ts';
import type { Region } from '../memory/region.ts';
import type { LaunchRecord, Plugin } from '../plugins/plugin.ts';
import { pluginError } from '../plugins/registry.ts';
import type { Commands } from '../stream/commands.ts';
import { abortError } from '../stream/failures.ts';
import type { Operation } from '../stream/operation.ts';
import type { Outcome } from '../stream/outcome.ts';
import { STOPWATCH_BYTES, Stopwatch } from '../stream/stopwatch.ts';
import type { Stream } from '../stream/stream.ts';
import type { Size3 } from './config.ts';
import type { Dispatch } from './dispatch.ts';

/** All about a launch that is the same each time it is replayed. */
export interface LaunchPlan extends Pick<Dispatch, 'uses' | 'reads' | 'writes'> {
  readonly runtime: Runtime;
  /** Whom its errors speak of. */
  readonly site: Site;
  readonly dispatch: Dispatch;
  /** The workgroups to dispatch, or where the device has them. */
  readonly grid: Size3 | Region;
  readonly overwrites: readonly Region[] | undefined;
  readonly signal: AbortSignal | undefined;
  readonly isGated: boolean;
  /** The word of the gate that a raise closes. */
  readonly trips: Region | undefined;
  readonly plugins: readonly Plugin[];
  /** Absent if no plugin would see it. */
  readonly record: LaunchRecord | undefined;
}

const NO_BUFFERS: readonly GPUBuffer[] = [];
const NO_OFFSETS: readonly number[] = [];

/** One dispatch in a queue. */
export class Launch implements Operation {
  readonly uses: readonly Region[];
  readonly reads: readonly Region[];
  readonly writes: readonly Region[];
  readonly overwrites: readonly Region[] | undefined;
  readonly isGated: boolean;
  readonly uploadBytes: number;
  readonly downloadBytes: number = 0;
  readonly #plan: LaunchPlan;
  readonly #record: LaunchRecord | undefined;
  readonly #stopwatch: Stopwatch | undefined;
  /** Where each report is among the batch's downloads, once the dispatch is encoded. */
  #reportOffsets: readonly number[] | undefined;

  constructor(
    plan: LaunchPlan,
    readonly outcome: Outcome,
    stream: Stream,
  ) {
    this.uses = plan.uses;
    this.reads = plan.reads;
    this.writes = plan.writes;
    this.overwrites = plan.overwrites;
    this.isGated = plan.isGated;
    this.uploadBytes = plan.dispatch.uploadBytes;
    for (const { byteLength } of plan.dispatch.bound.pipeline.reports) this.downloadBytes += byteLength;
    this.#plan = plan;
    if (!plan.record) return;
    this.#record = { ...plan.record, stream };
    if (plan.plugins.some(({ timesLaunches }) => timesLaunches) && plan.runtime.features.has('timestamp-query')) {
      this.#stopwatch = new Stopwatch(plan.runtime);
      this.downloadBytes += STOPWATCH_BYTES;
    }
  }

  again(outcome: Outcome, stream: Stream): Launch {
    return new Launch(this.#plan, outcome, stream);
  }

  warm(arena: GPUBuffer): void {
    if (!this.#isEmpty()) this.#plan.dispatch.groupsFor(arena, this.#reportBuffers());
  }

  prepare(): Promise<void> | undefined {
    const { dispatch, runtime, site } = this.#plan;
    const { compiling, error } = dispatch.bound.pipeline;
    if (error && runtime.scheduler.loss === undefined) this.outcome.fail(resite(site, error));
    return compiling?.then(() => this.prepare());
  }

  admit(): Promise<void> | undefined {
    const { signal, site, plugins } = this.#plan;
    if (signal?.aborted) this.outcome.fail(abortError(site, signal));
    return this.#record && this.#ask(plugins.length - 1);
  }

  encode(batch: Commands): void {
    if (this.#isEmpty()) return;
    const { dispatch, grid, trips } = this.#plan;
    const reports = this.#reportBuffers();
    for (const buffer of reports) batch.commands().clearBuffer(buffer);
    // The gate's word travels through the report of raises, so it needs no binding of its own.
    const word = trips && ([trips.allocation.block.buffer, trips.start] as const);
    if (word) batch.commands().copyBufferToBuffer(...word, reports[0] as GPUBuffer, GATE_BYTE, 4);
    this.#stopwatch?.start(batch);
    const pass = dispatch.bind(batch, reports);
    if ('allocation' in grid) pass.dispatchWorkgroupsIndirect(grid.allocation.block.buffer, grid.start);
    // Each argument costs a conversion.
    else if (grid[1] * grid[2] === 1) pass.dispatchWorkgroups(grid[0]);
    else pass.dispatchWorkgroups(grid[0], grid[1], grid[2]);
    this.#stopwatch?.stop(batch);
    if (word) batch.commands().copyBufferToBuffer(reports[0] as GPUBuffer, GATE_BYTE, ...word, 4);
    this.#reportOffsets =
      reports.length > 0 ? reports.map((buffer) => batch.download(buffer, 0, buffer.size)) : NO_OFFSETS;
  }

  discard(): void {
    this.#plan.dispatch.bound.groups.clear();
    this.#reportOffsets = undefined;
  }

  complete(downloads: ArrayBuffer | undefined): void {
    const { dispatch, site, plugins } = this.#plan;
    if (dispatch.raises.length > 0) {
      const [report] = Object.values(this.#reportsOf(undefined, downloads));
      const raised = report && raisedError(site, dispatch.raises, report);
      if (raised) this.outcome.fail(raised);
    }
    const record = this.#record;
    if (!record) return;
    const dispatched = this.#reportOffsets !== undefined && !this.outcome.skipped;
    const milliseconds = this.#stopwatch?.read(dispatched ? downloads : undefined);
    const common = { dispatched, milliseconds, module: dispatch.bound.pipeline.module };
    for (const plugin of plugins) {
      this.#asPlugin(plugin, () => {
        const result = { ...common, error: this.outcome.error, bindings: this.#reportsOf(plugin, downloads) };
        plugin.onComplete?.(record, result);
      });
    }
  }

  /** Asks the plugins from `last` down, each once the one before has let the launch through. */
  #ask(last: number): Promise<void> | undefined {
    for (let index = last; index >= 0 && !this.outcome.error; index--) {
      const plugin = this.#plan.plugins[index] as Plugin;
      let wait: PromiseLike<unknown> | undefined;
      this.#asPlugin(plugin, () => {
        wait = plugin.beforeSubmit?.(this.#record as LaunchRecord) as PromiseLike<unknown> | undefined;
      });
      if (!wait?.then) continue;
      return Promise.resolve(wait).then(
        () => this.#ask(index - 1),
        (thrown) => this.#pluginFailed(plugin, thrown),
      );
    }
    return undefined;
  }

  #isEmpty(): boolean {
    const { grid } = this.#plan;
    return !('allocation' in grid) && grid[0] * grid[1] * grid[2] === 0;
  }

  #reportBuffers(): readonly GPUBuffer[] {
    const { runtime, dispatch } = this.#plan;
    const { reports } = dispatch.bound.pipeline;
    if (reports.length === 0) return NO_BUFFERS;
    return reports.map(({ byteLength }, index) => runtime.pool.fixed(`report${index}`, byteLength).buffer);
  }

  #reportsOf(owner: Plugin | undefined, downloads: ArrayBuffer | undefined): Record<string, ArrayBuffer> {
    const entries = this.#plan.dispatch.bound.pipeline.reports.flatMap(({ plugin, name, byteLength }, index) => {
      const at = this.#reportOffsets?.[index];
      return plugin === owner && downloads && at !== undefined ? [[name, downloads.slice(at, at + byteLength)]] : [];
    });
    return Object.fromEntries(entries);
  }

  #asPlugin(plugin: Plugin, hook: () => void): void {
    try {
      hook();
    } catch (thrown) {
      this.#pluginFailed(plugin, thrown);
    }
  }

  #pluginFailed(plugin: Plugin, thrown: unknown): void {
    this.outcome.fail(pluginError(this.#plan.site, plugin, thrown, 'assertion-failed'));
  }
}
