// Checks a launch's arguments against its kernel's parameters, and turns them into words and regions.
import { GATE_WORD, type ParamCopy } from '../device/dispatch.ts';
import { checkAlive, checkUsage, type Stored } from '../device/stored.ts';
import { checkKeys } from '../errors/checks.ts';
import { describe } from '../errors/describe.ts';
import { fail, invalid } from '../errors/error.ts';
import { noteOn } from '../memory/list-counts.ts';
import { lengthOf, type Region } from '../memory/region.ts';
import { checkValue, type DataType, type TypedValue } from '../types/data-type.ts';
import { u32 } from '../types/scalars.ts';
import { brandOf } from '../util/brand.ts';
import { COPY_SRC, STORAGE } from '../util/usage-flags.ts';
import type { BoundParam, Capture, Slot } from '../wgsl/slots.ts';
import { HOLE } from '../wgsl/tokenize.ts';
import { bindCode } from './bind-code.ts';
import { type Grid, volume } from './config.ts';
import type { Arguments, KernelDispatch, Launcher, ValueSlot } from './kernel.ts';
import type { KernelCode } from './kernel-code.ts';
import { putScalar, putValue } from './param-layout.ts';
import type { ListSupport } from './params.ts';
import type { Resource, ResourceParam } from './resources.ts';

const NONE: readonly never[] = [];

class CheckedArguments {
  readonly words: number[];
  /** By slot; absent for values. */
  readonly arrays: (Region | undefined)[] = [];
  /** The textures and samplers, by name and in the order of their slots. */
  resources: Map<string, Resource> | undefined;
  values: ValueSlot[] | undefined;
  launchSlots: Region[] | undefined;
  overwrites: Region[] | undefined;
  copies: ParamCopy[] = [];
  readonly uses: Region[] = [];
  readonly reads: Region[] = [];
  readonly writes: Region[] = [];

  constructor(
    readonly launcher: Launcher,
    readonly code: KernelCode,
  ) {
    this.words = code.zeros.slice();
  }

  add(slot: Slot, index: number, argument: unknown): void {
    const { launcher } = this;
    const { name, access, type } = slot;
    const resource = slot.resource as ResourceParam | undefined;
    const what = name === HOLE ? 'data in the code' : name;
    const word = this.code.offsets[index] as number;
    if (argument === undefined) {
      const wanted = resource?.wgsl ?? `${access === 'value' ? 'a value' : 'an array'} of ${type.name}`;
      invalid(launcher, `the argument ${what} is missing.`, `Pass ${slot.isLaunchSlot ? 'gpu.launchSlot()' : wanted}.`);
    }
    if (slot.isLaunchSlot && brandOf(argument) !== 'scalar') this.refuse(what, argument, 'gpu.launchSlot()');
    if (resource) {
      this.#addResource(
        name === HOLE ? `${index}` : name,
        resource.check(launcher, launcher.target.device, what, argument),
      );
    } else if (access === 'value') {
      this.addValue(what, type, argument, word);
    } else if (slot.list) {
      this.#addList(slot, index, argument as Stored);
    } else {
      const region = this.#addArray(what, slot, index, argument as Stored, word);
      this.arrays[index] = region;
      if (slot.isLaunchSlot) this.launchSlots = [...(this.launchSlots ?? []), region];
    }
  }

  addValue(what: string, type: DataType, argument: unknown, word: number): void {
    const brand = brandOf(argument);
    if (brand && ((brand !== 'value' && brand !== 'scalar') || (argument as TypedValue).type.name !== type.name))
      this.refuse(what, argument, `a value or a DeviceScalar of ${type.name}`);
    if (brand === 'scalar') {
      checkAlive(this.launcher, this.launcher.target.device, what, argument as Stored);
      this.#addCopy(what, type, (argument as Stored).regions[0] as Region, word);
      return;
    }
    // The slot's type may be a bare one of the same name, which converts nothing.
    const given = brand ? (argument as TypedValue) : { type, value: argument };
    checkValue(this.launcher, what, given.type, given.value);
    putValue(this.words, word, given.type, given.value);
    if (!brand) return;
    this.values ??= [];
    this.values.push({ value: argument as TypedValue, word });
  }

  /** Makes the values on the device the launch's own, for one that overwrites them before or between its dispatches. */
  snapshotCopies(): void {
    this.copies = this.copies.map((copy) => {
      if (!this.writes.some((each) => each.overlaps(copy.region))) return copy;
      return { ...copy, region: this.#snapshot(copy.region) };
    });
  }

  /** WebGPU does not let one dispatch bind a buffer both read-only and writable, and cells may share theirs. */
  separateCells(): void {
    if (!this.writes.some(({ block }) => block.isCell)) return;
    this.arrays.forEach((region, index) => {
      if (region?.block.isCell && !this.writes.some(({ block }) => block === region.block))
        this.arrays[index] = this.#snapshot(region);
    });
  }

  refuse(what: string, argument: unknown, wanted: string): never {
    return invalid(this.launcher, `${what} is ${describe(argument)}.`, `Pass ${wanted}.`);
  }

  #snapshot(region: Region): Region {
    const snapshot = this.launcher.temporary(region.words().length);
    this.launcher.copy(region, snapshot);
    this.uses.push(snapshot);
    this.reads.push(snapshot);
    return snapshot;
  }

  /** What a list held does not matter if it has just been emptied, so then neither does a failure among its items. */
  #addList(slot: Slot, index: number, list: Stored): void {
    const count = (slot.list as ListSupport).countOf(this.launcher, slot.name, list);
    const note = noteOn(count.regions[0] as Region);
    const word = this.code.offsets[index] as number;
    const items = this.#addArray(slot.name, note.isEmptied ? { ...slot, access: 'output' } : slot, index, list, word);
    this.arrays[index] = items;
    this.add(this.code.program.slots[index + 1] as Slot, index + 1, count);
    if (note.isEmptied) this.overwrites = [...(this.overwrites ?? []), items];
    Object.assign(note, { items, isEmptied: false });
  }

  #addResource(name: string, resource: Resource): void {
    this.resources ??= new Map();
    this.resources.set(name, resource);
    const { reads, writes } = resource;
    if (reads) this.reads.push(reads);
    if (writes) this.writes.push(writes);
    if (reads ?? writes) this.uses.push((reads ?? writes) as Region);
  }

  #addCopy(what: string, type: DataType, region: Region, word: number): void {
    checkUsage(this.launcher, what, region, COPY_SRC, 'COPY_SRC');
    this.copies.push(putScalar(this.words, word, type, region));
    this.uses.push(region);
    this.reads.push(region);
  }

  #addArray(what: string, { name, access, type }: Slot, index: number, data: Stored, word: number): Region {
    const { launcher } = this;
    const brand = brandOf(data);
    if ((brand !== 'array' && brand !== 'counted' && brand !== 'scalar') || data.type.name !== type.name) {
      const hint = ArrayBuffer.isView(data) ? ', which gpu.upload makes' : '';
      this.refuse(what, data, `a DeviceArray of ${type.name}${hint}`);
    }
    checkAlive(launcher, launcher.target.device, what, data);
    const region = data.regions[0] as Region;
    const length = data.regions.length > 1 ? this.#countChunks(name, data, index) : region.length;
    checkUsage(launcher, what, region, STORAGE, 'STORAGE');
    this.words[word + 1] = length;
    this.words[word + 2] = length;
    if (data.live) this.#addCopy(`the count of ${what}`, u32, launcher.countOf(data), word + 1);
    this.uses.push(region);
    if (access !== 'output') this.reads.push(region);
    if (access !== 'input') this.writes.push(region);
    return region;
  }

  /** Code may count the items of an array of several chunks, but cannot reach them. */
  #countChunks(name: string, { regions }: Stored, index: number): number {
    if (!this.code.usage(false).slots[index]?.bound) return lengthOf(regions);
    const { maxBufferSize } = this.launcher.target.device.limits;
    const problem = `${name === HOLE ? 'an array' : name} lies in ${regions.length} buffers, since this device's maxBufferSize is ${maxBufferSize} bytes.`;
    return fail(this.launcher, 'unsupported', problem, 'Work on a subarray for each of its chunks.');
  }
}

/** A kernel's code, with the arguments of its slots that have no name. */
export interface ClosedCode {
  readonly code: KernelCode;
  readonly captures: readonly Capture[];
}

/** The dispatch of a kernel from `defineKernel`. It also enqueues what must come just before that. */
export function codeDispatch(
  launcher: Launcher,
  { code, captures }: ClosedCode,
  grid: Grid,
  args: Arguments,
  gate: Stored | undefined,
): KernelDispatch {
  checkKeys(launcher, args, 'parameter', code.paramNames);
  const checked = new CheckedArguments(launcher, code);
  let captured = 0;
  code.program.slots.forEach((slot, index, slots) => {
    if (slots[index - 1]?.list) return;
    const argument = slot.name === HOLE ? captures[captured++] : args[slot.name];
    const bound = slot.name === HOLE && brandOf(argument) === 'bound' && ((argument as BoundParam).argument as Stored);
    // Its slot was made from its argument, whose type therefore needs no check.
    if (bound) checked.add({ ...slot, type: bound.type }, index, bound);
    else checked.add(slot, index, argument);
  });
  const { words, arrays, launchSlots } = checked;
  if (grid.count) checked.addValue('items', u32, grid.count, 0);
  if (gate !== undefined && brandOf(gate) !== 'scalar') checked.refuse('gate', gate, 'a DeviceScalar of u32');
  if (gate) checked.addValue('gate', u32, gate, GATE_WORD);
  if (launchSlots || grid.cooperation) checked.snapshotCopies();
  checked.separateCells();
  for (const slot of launchSlots ?? NONE) launcher.write(slot, [0]);

  const binder = bindCode(launcher, launcher.target, code, grid, arrays, checked.resources);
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
    copies: checked.copies,
    bound: binder.sources.map((source) => (typeof source === 'number' ? (arrays[source] as Region) : source)),
    resources: checked.resources ? [...checked.resources.values()] : NONE,
    grid: grid.dispatch,
    canBeGated: !gate,
    uses: checked.uses,
    reads: checked.reads,
    writes: checked.writes,
    overwrites: checked.overwrites,
    reporting: binder.reporting,
    values: checked.values,
  };
}
