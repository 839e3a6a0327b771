// Checks a launch's arguments against its kernel's parameters, and turns them into words and regions.

import type { Runtime } from '../context/runtime.ts';
import { checkKeys } from '../errors/checks.ts';
import { describe } from '../errors/describe.ts';
import { fail, invalid } from '../errors/error.ts';
import { GATE_WORD, isShifted, type KernelCode, MAX_PARAM_WORDS } from '../kernel/kernel-code.ts';
import type { Resource, ResourceParam } from '../kernel/resources.ts';
import { copyWords, wordSpan } from '../memory/copy.ts';
import { checkAlive, checkUsage, type DeviceData } from '../memory/device-data.ts';
import type { DeviceScalar } from '../memory/device-scalar.ts';
import { intersects, lengthOf, type Region } from '../memory/region.ts';
import { checkValue, type DataType, type TypedValue } from '../types/data-type.ts';
import { u32 } from '../types/scalars.ts';
import { brandOf } from '../util/brand.ts';
import { COPY_SRC, STORAGE } from '../util/usage-flags.ts';
import type { BoundParam, Capture, Slot } from '../wgsl/slots.ts';
import { HOLE } from '../wgsl/tokenize.ts';
import type { CallState } from './call.ts';
import type { LaunchRequest } from './start.ts';

/** A value on the device, copied into the uniform block just before the dispatch. It needs no binding. */
interface ParamCopy {
  region: Region;
  readonly word: number;
}

const scratch = new DataView(new ArrayBuffer(4 * MAX_PARAM_WORDS));

export class Arguments {
  readonly site: CallState;
  readonly runtime: Runtime;
  /** The uniform block. The dispatch fills in the header, and where the arrays are in their bindings. */
  readonly words: number[];
  /** By slot; absent for values. */
  readonly arrays: (Region | undefined)[] = [];
  arraysKey = '';
  /** The textures and samplers, by name and in the order of their slots. */
  resources: Map<string, Resource> | undefined;
  readonly copies: ParamCopy[] = [];
  readonly uses: Region[] = [];
  readonly reads: Region[] = [];
  readonly writes: Region[] = [];
  readonly #code: KernelCode;

  /** Also enqueues what must come just before the launch. */
  constructor({ call, grid, args, details: { gate } }: LaunchRequest, code: KernelCode, captures: readonly Capture[]) {
    this.site = call;
    this.#code = code;
    this.runtime = call.runtime;
    const { paramNames, program, offsets } = code;
    checkKeys(call, args, 'parameter', paramNames);
    this.words = code.zeros.slice();
    let captured = 0;
    let launchSlots: DeviceScalar[] | undefined;
    for (let index = 0; index < program.slots.length; index++) {
      const slot = program.slots[index] as Slot;
      const argument = slot.name === HOLE ? captures[captured++] : args[slot.name];
      if (slot.name === HOLE && brandOf(argument) === 'bound') {
        // Its slot was made from its argument, whose type therefore needs no check.
        const bound = (argument as BoundParam).argument as DeviceData;
        this.#add({ ...slot, type: bound.type }, index, bound, offsets[index] as number);
      } else {
        this.#add(slot, index, argument, offsets[index] as number);
      }
      if (slot.isLaunchSlot) launchSlots = [...(launchSlots ?? []), argument as DeviceScalar];
    }
    if (grid.count) this.#copyItem('items', grid.count.regions[0] as Region, 0);
    if (gate !== undefined && brandOf(gate) !== 'scalar') this.#refuse('gate', gate, 'a DeviceScalar of u32');
    if (gate) this.#addValue('gate', u32, gate, GATE_WORD);

    // A launch keeps the values that it started with, also if it overwrites them between its dispatches.
    if (launchSlots || grid.cooperation) this.#snapshotCopies();
    for (const slot of launchSlots ?? []) slot.write(0);
  }

  #add(slot: Slot, index: number, argument: unknown, word: number): void {
    const { name, access, type } = slot;
    const resource = slot.resource as ResourceParam | undefined;
    const what = name === HOLE ? 'data in the code' : name;
    if (argument === undefined) {
      const wanted = resource?.wgsl ?? `${access === 'value' ? 'a value' : 'an array'} of ${type.name}`;
      invalid(
        this.site,
        `the argument ${what} is missing.`,
        `Pass ${slot.isLaunchSlot ? 'gpu.launchSlot()' : wanted}.`,
      );
    }
    if (slot.isLaunchSlot && brandOf(argument) !== 'scalar') this.#refuse(what, argument, 'gpu.launchSlot()');
    if (resource)
      this.#addResource(name === HOLE ? `${index}` : name, resource.check(this.site, this.runtime, what, argument));
    else if (access === 'value') this.#addValue(what, type, argument, word);
    else this.arrays[index] = this.#addArray(what, slot, index, argument as DeviceData, word);
  }

  #addResource(name: string, resource: Resource): void {
    this.resources ??= new Map();
    this.resources.set(name, resource);
    const { reads, writes } = resource;
    if (reads) this.reads.push(reads);
    if (writes) this.writes.push(writes);
    if (reads ?? writes) this.uses.push((reads ?? writes) as Region);
  }

  /** Has the device copy one item into the uniform block. */
  #copyItem(what: string, region: Region, word: number): void {
    checkUsage(this.site, what, region, COPY_SRC, 'COPY_SRC');
    this.copies.push({ region, word });
    this.uses.push(region);
    this.reads.push(region);
  }

  #snapshotCopies(): void {
    for (const copy of this.copies) {
      const { region } = copy;
      if (!this.writes.some((each) => each.allocation === region.allocation && intersects(each, region))) continue;
      copy.region = this.site.scratch(u32, wordSpan(region).bytes / 4).regions[0] as Region;
      copyWords(this.site, region, copy.region);
      this.uses.push(copy.region);
      this.reads.push(copy.region);
    }
  }

  #addValue(what: string, type: DataType, argument: unknown, word: number): void {
    const brand = brandOf(argument);
    if (brand && (argument as TypedValue).type?.name !== type.name)
      this.#refuse(what, argument, `a value or a DeviceScalar of ${type.name}`);
    const first = isShifted(type) ? word + 1 : word;
    if (brand === 'scalar') {
      checkAlive(this.site, this.runtime, what, argument as DeviceData);
      const region = (argument as DeviceData).regions[0] as Region;
      this.words[word] = region.start % 4;
      this.#copyItem(what, region, first);
      return;
    }
    const value = brand === 'value' ? (argument as TypedValue).value : argument;
    checkValue(this.site, what, type, value);
    type.codec.write(scratch, 0, value as never);
    for (let at = 0; at < type.size; at += 4) this.words[first + at / 4] = scratch.getInt32(at, true);
  }

  #addArray(what: string, { name, access, type }: Slot, index: number, data: DeviceData, word: number): Region {
    const brand = brandOf(data);
    if ((brand !== 'array' && brand !== 'counted' && brand !== 'scalar') || data.type.name !== type.name) {
      this.#refuse(
        what,
        data,
        `a DeviceArray of ${type.name}${ArrayBuffer.isView(data) ? ', which gpu.upload makes' : ''}`,
      );
    }
    checkAlive(this.site, this.runtime, what, data);
    const region = data.regions[0] as Region;
    const length = data.regions.length > 1 ? this.#addChunks(name, data, index) : region.length;
    checkUsage(this.site, what, region, STORAGE, 'STORAGE');
    this.words[word + 1] = length;
    this.words[word + 2] = length;
    if (data.countRegion) this.#copyItem(`the count of ${what}`, data.countRegion, word + 1);
    this.arraysKey += region.key;
    this.uses.push(region);
    if (access !== 'output') this.reads.push(region);
    if (access !== 'input') this.writes.push(region);
    return region;
  }

  /** Code may count the items of an array of several chunks, but cannot reach them. Gives their number. */
  #addChunks(name: string, { regions }: DeviceData, index: number): number {
    if (this.#code.usage(false).slots[index]?.bound) {
      const problem = `${name === HOLE ? 'an array' : name} lies in ${regions.length} buffers, since this device's maxBufferSize is ${this.runtime.limits.maxBufferSize} bytes.`;
      fail(this.site, 'unsupported', problem, 'Work on a subarray for each of its chunks.');
    }
    return lengthOf(regions);
  }

  #refuse(what: string, argument: unknown, wanted: string): never {
    return invalid(this.site, `${what} is ${describe(argument)}.`, `Pass ${wanted}.`);
  }
}
