// Checks a launch's arguments against its kernel's parameters, and turns them into words and regions.
import type { Runtime } from '../context/runtime.ts';
import { checkKeys } from '../errors/checks.ts';
import { describe } from '../errors/describe.ts';
import { fail, invalid, type Site } from '../errors/error.ts';
import type { Kernel } from '../kernel/define-kernel.ts';
import { isShifted, MAX_PARAM_WORDS } from '../kernel/kernel-code.ts';
import { checkAlive, checkUsage, type DeviceData } from '../memory/device-data.ts';
import type { Region } from '../memory/region.ts';
import { checkValue, type DataType, type TypedValue } from '../types/data-type.ts';
import { brandOf } from '../util/brand.ts';
import { roundDown, roundUp } from '../util/math.ts';
import { COPY_SRC, STORAGE } from '../util/usage-flags.ts';
import type { Slot } from '../wgsl/program.ts';
import { HOLE } from '../wgsl/tokenize.ts';

/** A value on the device, copied into the uniform block just before the dispatch. It needs no binding. */
export interface ParamCopy {
  readonly buffer: GPUBuffer;
  readonly offset: number;
  readonly bytes: number;
  readonly word: number;
}

const scratch = new DataView(new ArrayBuffer(4 * MAX_PARAM_WORDS));

export class Arguments {
  /** The uniform block. The launch fills in the header, and where the arrays are in their bindings. */
  readonly words: number[];
  /** By slot; absent for values. */
  readonly arrays: (Region | undefined)[] = [];
  arraysKey = '';
  readonly copies: ParamCopy[] = [];
  readonly uses: Region[] = [];
  readonly reads: Region[] = [];
  readonly writes: Region[] = [];

  constructor(
    readonly site: Site,
    readonly runtime: Runtime,
    { code, captures }: Kernel,
    args: Readonly<Record<string, unknown>>,
  ) {
    const { paramNames, program, offsets } = code;
    checkKeys(site, args, 'parameter', paramNames);
    this.words = new Array<number>(code.wordCount).fill(0);
    program.slots.forEach((slot, index) => {
      const isParam = slot.name !== HOLE;
      const argument = isParam ? args[slot.name] : captures[index - paramNames.length];
      const what = isParam ? slot.name : 'data in the code';
      if (argument === undefined) {
        invalid(
          site,
          `the argument ${what} is missing.`,
          `Pass ${slot.access === 'value' ? 'a value' : 'an array'} of ${slot.type.name}.`,
        );
      }
      if (slot.access === 'value') this.#addValue(what, slot.type, argument, offsets[index] as number);
      else this.arrays[index] = this.#addArray(what, slot, argument as DeviceData, offsets[index] as number);
    });
  }

  /** Has the device copy one item into the uniform block. */
  copyItem(what: string, region: Region, size: number, word: number): void {
    checkUsage(this.site, what, region, COPY_SRC, 'COPY_SRC');
    const offset = roundDown(region.start, 4);
    this.copies.push({
      buffer: region.allocation.block.buffer,
      offset,
      bytes: roundUp(region.start + size, 4) - offset,
      word,
    });
    this.uses.push(region);
    this.reads.push(region);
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
      this.copyItem(what, region, type.size, first);
      return;
    }
    const value = brand === 'value' ? (argument as TypedValue).value : argument;
    checkValue(this.site, what, type, value);
    type.codec.write(scratch, 0, value as never);
    for (let at = 0; at < type.size; at += 4) this.words[first + at / 4] = scratch.getInt32(at, true);
  }

  #addArray(what: string, { access, type }: Slot, data: DeviceData, word: number): Region {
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
    if (data.regions.length > 1) {
      const problem = `${what} is larger than this device's maxBufferSize of ${this.runtime.limits.maxBufferSize} bytes.`;
      fail(this.site, 'unsupported', problem, 'Work on a subarray for each of its chunks.');
    }
    checkUsage(this.site, what, region, STORAGE, 'STORAGE');
    this.words[word + 1] = region.length;
    this.words[word + 2] = region.length;
    if (data.countRegion) this.copyItem(`the count of ${what}`, data.countRegion, 4, word + 1);
    this.arraysKey += region.key;
    this.uses.push(region);
    if (access !== 'output') this.reads.push(region);
    if (access !== 'input') this.writes.push(region);
    return region;
  }

  #refuse(what: string, argument: unknown, wanted: string): never {
    return invalid(this.site, `${what} is ${describe(argument)}.`, `Pass ${wanted}.`);
  }
}
