// A loop launches a kernel again and again with the same configuration and arrays, and only other plain values. All that
// was checked and worked out for the last launch then holds for the next.
import { isMapped, type Stored } from '../device/stored.ts';
import type { Grid, GridConfig } from '../kernel/config.ts';
import type { Arguments, KernelDispatch } from '../kernel/kernel.ts';
import type { KernelCode } from '../kernel/kernel-code.ts';
import { putValue } from '../kernel/param-layout.ts';
import type { Region } from '../memory/region.ts';
import { brandOf } from '../util/brand.ts';
import type { Slot } from '../wgsl/slots.ts';

function countKeys(record: object): number {
  let count = 0;
  for (const _ in record) count++;
  return count;
}

/** What a kernel's last launch on one context came to. It keeps no array alive. */
export class LastLaunch {
  readonly #items: unknown;
  readonly #workgroups: unknown;
  readonly #workgroupSize: unknown;
  readonly #fieldCount: number;
  #dispatch: KernelDispatch | undefined;
  /** By slot: the regions of the array, which only that array and its reinterpretations have. */
  #arrays: (readonly Region[] | undefined)[] = [];

  /** Gives nothing unless the configuration is only of numbers, which cannot change under it. */
  static of(config: GridConfig, grid: Grid): LastLaunch | undefined {
    const isPlain = Object.entries(config).every(([name, value]) => name !== 'maxSteps' && typeof value === 'number');
    return isPlain && Object.getPrototypeOf(config) === Object.prototype ? new LastLaunch(config, grid) : undefined;
  }

  constructor(
    config: GridConfig,
    readonly grid: Grid,
  ) {
    this.#items = config.items;
    this.#workgroups = config.workgroups;
    this.#workgroupSize = config.workgroupSize;
    this.#fieldCount = countKeys(config);
  }

  hasConfig(config: GridConfig): boolean {
    return (
      config?.items === this.#items &&
      config?.workgroups === this.#workgroups &&
      config.workgroupSize === this.#workgroupSize &&
      countKeys(config) === this.#fieldCount
    );
  }

  /** Keeps the dispatch, if it needed nothing ahead of it, and took only plain arrays and plain values. */
  keep({ program: { slots } }: KernelCode, args: Arguments, dispatch: KernelDispatch): void {
    const isPlain =
      dispatch.copies.length === 0 &&
      !dispatch.values &&
      !slots.some(({ resource, list, isLaunchSlot }) => resource ?? list ?? isLaunchSlot) &&
      !dispatch.uses.some(({ block }) => block.isCell);
    this.#dispatch = isPlain ? dispatch : undefined;
    if (isPlain)
      this.#arrays = slots.map(({ name, access }) => (access === 'value' ? undefined : (args[name] as Stored).regions));
  }

  /** The dispatch for these arguments, unless they differ in more than their values, or might have to be refused. */
  repeat({ program: { slots }, offsets }: KernelCode, args: Arguments): KernelDispatch | undefined {
    const last = this.#dispatch;
    if (!last || !args || countKeys(args) !== slots.length) return undefined;
    const words = last.words.slice();
    for (let index = 0; index < slots.length; index++) {
      const { name, type } = slots[index] as Slot;
      const regions = this.#arrays[index];
      if (regions) {
        const data = args[name] as Stored | undefined;
        const isSame = data?.regions === regions && !data.disposed && !data.live && data.type.name === type.name;
        if (!isSame || isMapped(regions[0] as Region)) return undefined;
      } else {
        const value = args[name];
        if ((typeof value === 'object' && brandOf(value)) || type.codec.problem(value)) return undefined;
        putValue(words, offsets[index] as number, type, value);
      }
    }
    return { ...last, words };
  }
}
