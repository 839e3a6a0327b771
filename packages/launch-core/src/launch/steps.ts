// The kinds of step that calls are made of. Each keeps only regions and plain values, never a call or an array, so a
// plan that keeps it keeps nothing of the caller's alive.
import type { DeviceArray } from '../api/objects.ts';
import { clearWords, copyWords, writeWords } from '../device/transfers.ts';
import type { KernelDispatch } from '../kernel/kernel.ts';
import { putValue } from '../kernel/param-layout.ts';
import { Region } from '../memory/region.ts';
import type { OperationMaker } from '../queue/operation.ts';
import { type U32, u32 } from '../types/scalars.ts';
import { bindLaunch, Launch } from './launch.ts';
import type { ActiveCall, Move, Step } from './runtime.ts';

export class LaunchStep implements Step {
  constructor(readonly dispatch: KernelDispatch) {}

  enqueue(call: ActiveCall): void {
    call.enqueue(new Launch(bindLaunch(call, this.dispatch), call.outcome, call.stream));
  }

  moved({ region, value, texture }: Move): Step {
    const { dispatch } = this;
    const { grid, copies, resources } = dispatch;
    let words = dispatch.words as number[];
    const values = dispatch.values?.map((slot) => {
      const given = value(slot.value);
      if (given === slot.value) return slot;
      if (words === dispatch.words) words = words.slice();
      putValue(words, slot.word, given.type, given.value);
      return { value: given, word: slot.word };
    });
    return new LaunchStep({
      binder: dispatch.binder,
      words,
      copies:
        copies.length > 0
          ? copies.map((copy) => ({ region: region(copy.region), word: copy.word, bytes: copy.bytes, grid: copy.grid }))
          : copies,
      storedCopies: dispatch.storedCopies?.map((stored) => ({
        copy: stored.copy,
        limit: stored.limit,
        region: region(stored.region),
      })),
      bound: dispatch.bound.map(region),
      resources:
        resources.length > 0
          ? resources.map(({ argument, binding }) => ({ argument: texture(argument), binding }))
          : resources,
      grid: grid instanceof Region ? region(grid) : grid,
      canBeGated: dispatch.canBeGated,
      uses: dispatch.uses.map(region),
      reads: dispatch.reads.map(region),
      writes: dispatch.writes.map(region),
      overwrites: dispatch.overwrites?.map(region),
      reporting: dispatch.reporting,
      values,
    });
  }
}

type Work = (call: ActiveCall, ...regions: Region[]) => void;

class RegionStep implements Step {
  constructor(
    readonly work: Work,
    readonly regions: readonly Region[],
  ) {}

  enqueue(call: ActiveCall): void {
    this.work(call, ...this.regions);
  }

  moved({ region }: Move): Step {
    return new RegionStep(this.work, this.regions.map(region));
  }
}

/** For one operation on the regions. */
export function operationStep(make: OperationMaker, regions: readonly Region[]): Step {
  return new RegionStep((call, ...own) => call.enqueue(make(call.outcome, ...own)), regions);
}

export function copyStep(from: Region, to: Region): Step {
  return operationStep(copyWords, [from, to]);
}

export function clearStep(region: Region): Step {
  return operationStep(clearWords, [region]);
}

export function writeStep(region: Region, words: ArrayLike<number>): Step {
  return operationStep((outcome, target) => writeWords(outcome, target, () => words), [region]);
}

export function randomStep(region: Region): Step {
  const draw = (): number[] => [Math.floor(Math.random() * 2 ** 32)];
  return operationStep((outcome, target) => writeWords(outcome, target, draw), [region]);
}

/**
 * A step that shows new scratch to the plugins. What they launch on it is not kept in a plan, since they launch it
 * again in each call.
 */
export function scratchStep(regions: readonly Region[]): Step {
  const show: Work = (call, ...parts) => {
    const { plugins, makeData } = call.runtime;
    const words = parts.map((part) => part.words());
    for (const plugin of plugins) plugin.onScratch?.(call, makeData('array', u32, words) as DeviceArray<U32>);
  };
  return new RegionStep(show, regions);
}
