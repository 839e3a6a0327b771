import type { LaunchRecord, Plugin } from '../api/plugin.ts';
import type { Stream } from '../api/streams.ts';
import { DELIVERY_BYTES, deliveryGroup, deliveryPipeline, type Staged, stageWithCopies } from '../device/delivery.ts';
import type { Device } from '../device/device.ts';
import { encodeDispatch, groupsOf, isEmpty } from '../device/dispatch.ts';
import { STOPWATCH_BYTES, Stopwatch } from '../device/stopwatch.ts';
import { resite, type Site } from '../errors/error.ts';
import type { Outcome } from '../errors/outcome.ts';
import type { KernelDispatch } from '../kernel/kernel.ts';
import { pluginError } from '../kernel/source-plugin.ts';
import type { Block } from '../memory/block.ts';
import type { Region } from '../memory/region.ts';
import type { Commands, Place } from '../queue/commands.ts';
import { abortError } from '../queue/failures.ts';
import type { BatchBuffers, Operation } from '../queue/operation.ts';
import { STORAGE } from '../util/usage-flags.ts';
import type { ActiveCall } from './runtime.ts';

/** All about a launch that is the same each time it is replayed. */
export interface BoundLaunch {
  readonly device: Device;
  /** The call that the launch's errors name. */
  readonly site: Site;
  readonly dispatch: KernelDispatch;
  readonly signal: AbortSignal | undefined;
  readonly isGated: boolean;
  /** The flag of the gate that a raise in this launch must close. */
  readonly trips: Region | undefined;
  readonly plugins: readonly Plugin[];
  /** Absent if no plugin would see it. */
  readonly record: LaunchRecord | undefined;
}

/** Gives a dispatch what it takes from its call: its name, its plugins and its gate. */
export function bindLaunch(
  call: ActiveCall,
  given: KernelDispatch,
  signal?: AbortSignal,
  record?: LaunchRecord,
): BoundLaunch {
  const { gate, runtime } = call;
  const dispatch = gate ? gate.bind(given) : given;
  // A recording cannot wait, and compiles the pipeline when it encodes the launch.
  if (call.sink.mode !== 'record') dispatch.binder.pipeline.start();
  return {
    device: runtime.device,
    site: call.outcome.site,
    dispatch,
    signal: signal ?? gate?.signal,
    isGated: gate !== undefined && given.canBeGated,
    trips: given.reporting?.raise && gate?.word.regions[0],
    plugins: runtime.plugins,
    record,
  };
}

const NONE: readonly never[] = [];

/** One dispatch in a queue. */
export class Launch implements Operation {
  readonly uses: readonly Region[];
  readonly reads: readonly Region[];
  readonly writes: readonly Region[];
  readonly overwrites: readonly Region[] | undefined;
  readonly isGated: boolean;
  readonly uploadBytes: number;
  readonly reportBytes: number;
  readonly downloadBytes: number = 0;
  readonly #bound: BoundLaunch;
  readonly #record: LaunchRecord | undefined;
  readonly #stopwatch: Stopwatch | undefined;
  /** Where its words are, and the deliveries that it is the first to need, once it is staged. */
  #params: Place | undefined;
  #deliveries: Staged['own'] = NONE;
  /** Where the report of raises is among the batch's downloads. */
  #raiseAt: number | undefined;
  /** Where the plugins' reports are among the batch's downloads. It is absent until the dispatch is encoded. */
  #reportsAt: readonly number[] | undefined;

  constructor(
    bound: BoundLaunch,
    readonly outcome: Outcome,
    stream: Stream,
  ) {
    const { dispatch } = bound;
    this.uses = dispatch.uses;
    this.reads = dispatch.reads;
    this.writes = dispatch.writes;
    this.overwrites = dispatch.overwrites;
    this.isGated = bound.isGated;
    this.uploadBytes = 4 * dispatch.words.length + DELIVERY_BYTES * dispatch.copies.length;
    this.reportBytes = isEmpty(dispatch) ? 0 : (dispatch.reporting?.raise?.byteLength ?? 0);
    for (const { byteLength } of dispatch.reporting?.plugins ?? NONE) this.downloadBytes += byteLength;
    this.#bound = bound;
    if (!bound.record) return;
    this.#record = { ...bound.record, stream };
    if (bound.plugins.some(({ timesLaunches }) => timesLaunches) && bound.device.features.has('timestamp-query')) {
      this.#stopwatch = new Stopwatch(bound.device);
      this.downloadBytes += STOPWATCH_BYTES;
    }
  }

  again(outcome: Outcome, stream: Stream): Launch {
    return new Launch(this.#bound, outcome, stream);
  }

  warm({ arena, reports }: BatchBuffers): void {
    const { dispatch, device } = this.#bound;
    if (isEmpty(dispatch) || dispatch.binder.pipeline.error) return;
    for (const { region } of dispatch.copies) if (region.block.usage & STORAGE) deliveryGroup(device, arena, region);
    groupsOf(dispatch, arena, [...(this.reportBytes ? [reports(this.reportBytes)] : []), ...this.#pluginBlocks()]);
  }

  prepare(): Promise<void> | undefined {
    const { dispatch, device, site } = this.#bound;
    const { compiling, error } = dispatch.binder.pipeline;
    const delivery = dispatch.copies.length > 0 ? deliveryPipeline(device) : undefined;
    if (error && device.scheduler.loss === undefined) this.outcome.fail(resite(site, error));
    return (compiling ?? this.#stopwatch?.compiling ?? delivery?.compiling)?.then(() => this.prepare());
  }

  admit(): Promise<void> | undefined {
    const { signal, site, plugins } = this.#bound;
    if (signal?.aborted) this.outcome.fail(abortError(site, signal));
    return this.#record && this.#ask(plugins.length - 1);
  }

  stage(commands: Commands): Staged['known'] | undefined {
    const { dispatch, device, trips } = this.#bound;
    if (isEmpty(dispatch) || dispatch.words.length === 0) return undefined;
    const staged = dispatch.copies.length > 0 ? stageWithCopies(device, commands, dispatch) : undefined;
    this.#params = staged ? staged.params : commands.upload(dispatch.words);
    this.#deliveries = staged ? staged.own : NONE;
    if (trips) commands.deliveries.delete(trips.allocation);
    return staged?.known;
  }

  encode(commands: Commands): void {
    const { dispatch, trips } = this.#bound;
    if (isEmpty(dispatch)) return;
    for (const delivery of this.#deliveries) delivery.encode(commands);
    const blocks = this.#pluginBlocks();
    for (const { buffer } of blocks) commands.commands().clearBuffer(buffer);
    const raise = dispatch.reporting?.raise;
    const report = raise && commands.report(raise.byteLength);
    // The gate's flag travels in the buffer that reports raises, so it needs no binding of its own.
    const word = trips && report && { block: report.block, start: report.start + raise.gateByte };
    if (word) commands.copy(trips, word, 4);
    this.#stopwatch?.start(commands);
    encodeDispatch(commands, dispatch, this.#params, report ? [report.block, ...blocks] : blocks, report);
    this.#stopwatch?.stop(commands);
    if (word) commands.copy(word, trips, 4);
    this.#raiseAt = report?.downloadAt;
    this.#reportsAt =
      blocks.length > 0 ? blocks.map((block) => commands.download({ block, start: 0 }, block.size)) : NONE;
  }

  discard(): void {
    this.#bound.dispatch.binder.clear();
    this.#raiseAt = undefined;
    this.#reportsAt = undefined;
  }

  complete(downloads: ArrayBuffer | undefined): void {
    const { dispatch, site, plugins } = this.#bound;
    const at = this.#raiseAt;
    // The first word is zero unless a thread raised.
    if (downloads && at !== undefined && new Uint32Array(downloads, at, 1)[0]) {
      const raised = dispatch.reporting?.raise?.errorIn(site, downloads.slice(at, at + this.reportBytes));
      if (raised) this.outcome.fail(raised);
    }
    const record = this.#record;
    if (!record) return;
    const dispatched = this.#reportsAt !== undefined && !this.outcome.skipped;
    const milliseconds = this.#stopwatch?.read(dispatched ? downloads : undefined);
    const common = { dispatched, milliseconds, module: dispatch.reporting?.module };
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
      const plugin = this.#bound.plugins[index] as Plugin;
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

  #pluginBlocks(): readonly Block[] {
    const { device, dispatch } = this.#bound;
    const reports = dispatch.reporting?.plugins;
    if (!reports?.length) return NONE;
    return reports.map(({ byteLength }, index) => device.pool.shared(`plugin${index}:`, byteLength));
  }

  #reportsOf(owner: Plugin, downloads: ArrayBuffer | undefined): Record<string, ArrayBuffer> {
    const entries = (this.#bound.dispatch.reporting?.plugins ?? NONE).flatMap(({ plugin, name, byteLength }, index) => {
      const at = this.#reportsAt?.[index];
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
    this.outcome.fail(pluginError(this.#bound.site, plugin, thrown, 'assertion-failed'));
  }
}
