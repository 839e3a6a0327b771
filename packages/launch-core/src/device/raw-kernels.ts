// Dispatches of the kernels that a context needs for itself.
import type { Region } from '../memory/region.ts';
import { roundDown, roundUp } from '../util/math.ts';
import { Binder, type Window } from './binder.ts';
import type { Device } from './device.ts';
import { type Dispatch, fold, PARAMS_ENTRY, type ParamCopy } from './dispatch.ts';
import { type LayoutEntry, Pipeline } from './pipeline.ts';
import { limitCountCode, SCATTER_THREADS, scatterBytesCode } from './raw-kernels.wgsl.ts';
import type { CountSource } from './stored.ts';

const PARAM_WORDS = 8;

/** `name` tells the kernel from the others. */
export function rawPipeline(
  device: Device,
  name: string,
  code: () => string,
  entries: readonly LayoutEntry[],
): Pipeline {
  const pipeline =
    device.rawPipelines.get(name) ?? new Pipeline(device.native, { name }, { code: code(), groups: [entries] });
  device.rawPipelines.set(name, pipeline);
  return pipeline;
}

export function rawBinder(device: Device, name: string, pipeline: Pipeline, windows: readonly Window[]): Binder {
  const key = windows.reduce((start, { offset, size }) => `${start} ${offset}+${size}`, name);
  return device.binders.obtain(key, () => new Binder(device.native, pipeline, windows));
}

interface RawLaunch {
  readonly params: readonly number[];
  /** Words on the device that take the place of parameters. */
  readonly copied?: readonly (Region | undefined)[];
  /** The region that the kernel reads. It must start its block, and no other work may touch it. */
  readonly source?: Region;
  readonly target: Region;
  readonly workgroups?: number;
}

function windowOf({ bindingAlignment }: Device, { start, end }: Region): Window {
  const offset = roundDown(start, bindingAlignment);
  return { offset, size: roundUp(end, 4) - offset };
}

function rawDispatch(device: Device, name: string, code: () => string, launch: RawLaunch): Dispatch {
  const { params, copied = [], source, target, workgroups = 1 } = launch;
  const bound = source ? [source, target] : [target];
  const entries = bound.map(
    (region, index): LayoutEntry => ({
      binding: index + 1,
      buffer: { type: region === target ? 'storage' : 'read-only-storage' },
    }),
  );
  const windows = [{ offset: 0, size: 4 * PARAM_WORDS }, ...bound.map((region) => windowOf(device, region))];
  const copies = copied.flatMap((region, word): ParamCopy[] => (region ? [{ region, word, bytes: 4 }] : []));
  const reads = copies.map(({ region }) => region);
  return {
    binder: rawBinder(device, name, rawPipeline(device, name, code, [PARAMS_ENTRY, ...entries]), windows),
    words: Array.from({ length: PARAM_WORDS }, (_, word) => params[word] ?? 0),
    copies,
    bound,
    resources: [],
    grid: fold([workgroups, 1, 1], device.limits.maxComputeWorkgroupsPerDimension),
    canBeGated: true,
    uses: [...bound, ...reads],
    reads,
    writes: [target],
    overwrites: [target],
  };
}

/** Writes to `target` how many items the source allows, up to `limit`. */
export function limitCount(
  device: Device,
  { region, skip }: CountSource,
  limit: number | Region,
  target: Region,
): Dispatch {
  const isKnown = typeof limit === 'number';
  const [params, copied] = [
    [0, skip, isKnown ? limit : 0],
    [region, undefined, isKnown ? undefined : limit],
  ];
  return rawDispatch(device, 'limitCount', limitCountCode, { params, copied, target });
}

/** Stores the items of `source`, which are `sourceStride` bytes apart, in `target`. Each must fit one binding. */
export function scatterBytes(device: Device, source: Region, sourceStride: number, target: Region): Dispatch {
  const bytes = target.length * target.width;
  const params = [bytes, target.width, sourceStride, 0, target.start - windowOf(device, target).offset, target.stride];
  const workgroups = Math.ceil(bytes / SCATTER_THREADS);
  return rawDispatch(device, 'write', scatterBytesCode, { params, source, target, workgroups });
}
