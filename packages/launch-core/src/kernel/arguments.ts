// Turns a launch's arguments into words and regions.
import { GATE_WORD, type ParamCopy } from '../device/dispatch.ts';
import { checkAlive, checkUsage, type Stored } from '../device/stored.ts';
import { fail } from '../errors/error.ts';
import { lengthOf, type Region } from '../memory/region.ts';
import { checkValue, type DataType, type TypedValue } from '../types/data-type.ts';
import { u32 } from '../types/scalars.ts';
import { brandOf } from '../util/brand.ts';
import { COPY_SRC, STORAGE } from '../util/usage-flags.ts';
import type { BoundParam, Capture, Slot } from '../wgsl/slots.ts';
import { HOLE } from '../wgsl/tokenize.ts';
import { bindCode, type CodeBinder } from './bind-code.ts';
import { type Grid, volume } from './config.ts';
import type { Arguments, KernelDispatch, Launcher, ValueSlot } from './kernel.ts';
import type { KernelCode } from './kernel-code.ts';
import { buildModule, type Module } from './module.ts';
import { putScalar, putValue } from './param-layout.ts';
import type { ModulePlan } from './probes.ts';

const NONE: readonly never[] = [];

/** A kernel's code, with the arguments of its slots that have no name. */
export interface ClosedCode {
  readonly code: KernelCode;
  readonly captures: readonly Capture[];
}

/** What an error calls a slot. */
export function nounOf({ name }: Slot): string {
  return name === HOLE ? 'data in the code' : name;
}

/** Gathers one launch's arguments. It trusts them to have their slots' types. */
export class Dispatcher {
  /** The region of each array argument, by slot. A value's slot has none. */
  protected readonly arrays: (Region | undefined)[] = [];
  protected readonly copies: ParamCopy[] = [];
  protected readonly uses: Region[] = [];
  protected readonly reads: Region[] = [];
  protected readonly writes: Region[] = [];
  readonly #words: number[];
  #values: ValueSlot[] | undefined;

  constructor(
    readonly launcher: Launcher,
    readonly code: KernelCode,
    readonly grid: Grid,
  ) {
    this.#words = code.zeros.slice();
  }

  /** Makes the dispatch, and enqueues whatever must run just before it. */
  dispatch(captures: readonly Capture[], args: Arguments, gate: Stored | undefined): KernelDispatch {
    const { code, grid, arrays } = this;
    const words = this.#words;
    let captured = 0;
    code.program.slots.forEach((slot, index) => {
      const argument = slot.name === HOLE ? captures[captured++] : args[slot.name];
      const bound =
        slot.name === HOLE && brandOf(argument) === 'bound' && ((argument as BoundParam).argument as Stored);
      // A capture's slot was made from its argument, so the argument's type needs no check.
      if (bound) this.add({ ...slot, type: bound.type }, index, bound);
      else this.add(slot, index, argument);
    });
    if (grid.count) this.addValue('items', u32, grid.count, 0);
    if (gate) this.addValue('gate', u32, gate, GATE_WORD);

    const binder = this.bind();
    for (let axis = 0; axis < 3; axis++) {
      words[axis] = grid.extent[axis] as number;
      words[4 + axis] = grid.workgroups[axis] as number;
    }
    words[7] = volume(grid.workgroups);
    binder.views.forEach((view, slot) => {
      const word = code.offsets[slot] as number;
      words[word] = view?.offset ?? 0;
      words[word + 3] = view?.stride ?? 0;
    });
    return {
      binder,
      words,
      copies: this.copies,
      bound: binder.sources.map((source) => (typeof source === 'number' ? (arrays[source] as Region) : source)),
      resources: NONE,
      grid: grid.dispatch,
      canBeGated: !gate,
      uses: this.uses,
      reads: this.reads,
      writes: this.writes,
      overwrites: undefined,
      reporting: binder.reporting,
      values: this.#values,
    };
  }

  protected add(slot: Slot, index: number, argument: unknown): void {
    const { launcher } = this;
    const { name, access, type } = slot;
    const what = nounOf(slot);
    const word = this.code.offsets[index] as number;
    if (access === 'value') {
      this.addValue(what, type, argument, word);
      return;
    }
    const data = argument as Stored;
    checkAlive(launcher, launcher.target.device, what, data);
    const region = data.regions[0] as Region;
    const length = data.regions.length > 1 ? this.#countChunks(name, data, index) : region.length;
    checkUsage(launcher, what, region, STORAGE, 'STORAGE');
    this.#words[word + 1] = length;
    this.#words[word + 2] = length;
    if (data.live) this.#addCopy(`the count of ${what}`, u32, launcher.countOf(data), word + 1);
    this.arrays[index] = region;
    this.uses.push(region);
    if (access !== 'output') this.reads.push(region);
    if (access !== 'input') this.writes.push(region);
  }

  protected addValue(what: string, type: DataType, argument: unknown, word: number): void {
    const brand = brandOf(argument);
    if (brand === 'scalar') {
      checkAlive(this.launcher, this.launcher.target.device, what, argument as Stored);
      this.#addCopy(what, type, (argument as Stored).regions[0] as Region, word);
      return;
    }
    // A typed value is written by its own type. The slot's type may be a bare one of the same name, which cannot
    // convert values.
    const given = brand ? (argument as TypedValue) : { type, value: argument };
    checkValue(this.launcher, what, given.type, given.value);
    putValue(this.#words, word, given.type, given.value);
    if (!brand) return;
    this.#values ??= [];
    this.#values.push({ value: argument as TypedValue, word });
  }

  protected bind(): CodeBinder {
    const { launcher, code, grid } = this;
    this.separateCells();
    const build = (planned: ModulePlan): Module => buildModule(code, planned, grid, launcher.target.plugins);
    return bindCode(launcher, launcher.target, code, grid, this.arrays, NONE, build);
  }

  /**
   * Copies each input that is a cell in the same buffer as an output. WebGPU does not let one dispatch bind a buffer
   * both read-only and writable.
   */
  protected separateCells(): void {
    if (!this.writes.some(({ block }) => block.isCell)) return;
    this.arrays.forEach((region, index) => {
      if (region?.block.isCell && !this.writes.some(({ block }) => block === region.block))
        this.arrays[index] = this.snapshot(region);
    });
  }

  protected snapshot(region: Region): Region {
    const snapshot = this.launcher.temporary(region.words().length);
    this.launcher.copy(region, snapshot);
    this.uses.push(snapshot);
    this.reads.push(snapshot);
    return snapshot;
  }

  #addCopy(what: string, type: DataType, region: Region, word: number): void {
    checkUsage(this.launcher, what, region, COPY_SRC, 'COPY_SRC');
    this.copies.push(putScalar(this.#words, word, type, region));
    this.uses.push(region);
    this.reads.push(region);
  }

  /** Code may count the items of an array of several chunks, but cannot reach them. */
  #countChunks(name: string, { regions }: Stored, index: number): number {
    if (!this.code.usage(false).slots[index]?.bound) return lengthOf(regions);
    const { maxBufferSize } = this.launcher.target.device.limits;
    const problem = `${name === HOLE ? 'an array' : name} lies in ${regions.length} buffers, since this device's maxBufferSize is ${maxBufferSize} bytes.`;
    return fail(this.launcher, 'unsupported', problem, 'Work on a subarray for each of its chunks.');
  }
}
