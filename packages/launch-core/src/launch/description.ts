// What an algorithm's plan may depend on: everything about its arguments, except which buffers they lie in and what
// their templates pass.
import type { Device } from '../device/device.ts';
import { isMapped, type Stored } from '../device/stored.ts';
import type { Allocation } from '../memory/allocation.ts';
import type { Region } from '../memory/region.ts';
import type { DataType, TypedValue } from '../types/data-type.ts';
import { brandOf } from '../util/brand.ts';
import type { Closure } from '../wgsl/fragment.ts';

/** An object of an author's own class, as an argument of `planned`. */
export interface Describable {
  /** All that a plan may depend on. */
  readonly madeOf: readonly unknown[];
}

/** Arguments with more values than this, such as a long list of levels, are planned anew in each call. */
const MAX_VALUES = 2048;

type Varying = TypedValue & { readonly isVarying?: boolean };

/** Marks a value among the arguments of `planned` that the body only puts in templates. One plan serves all such values. */
export function varying<T extends DataType>(value: TypedValue<T>): TypedValue<T> {
  return { ...value, isVarying: true } as TypedValue<T>;
}

/** What `bindTexture` gives adds itself to a description, so that a program without textures lacks the code for that. */
export interface Described {
  describe?(description: Description): void;
}

export function indexIn<T>(list: T[], member: T): number {
  const index = list.indexOf(member);
  return index < 0 ? list.push(member) - 1 : index;
}

/** Two calls with equal keys do the same work, each on its own allocations and values. */
export class Description {
  key = '';
  /** It is false if an argument cannot be described, or is one that the call must refuse. No plan is used then. */
  isWhole = true;
  /**
   * These three lists number their members in order of first appearance. The key holds those numbers, so it shows which
   * arguments share something.
   */
  readonly allocations: Allocation[] = [];
  readonly values: TypedValue[] = [];
  /** The values that templates pass at run time. The key leaves their contents out. */
  readonly passed: TypedValue[] = [];
  /** The arrays, scalars and views, which the call may give back as its result. */
  readonly objects: unknown[] = [];
  readonly textures: object[] = [];
  #count = 0;

  constructor(readonly device: Device) {}

  add(value: unknown): void {
    if (++this.#count > MAX_VALUES) this.isWhole = false;
    if (!this.isWhole) return;
    const brand = brandOf(value);
    if (brand === 'array' || brand === 'counted' || brand === 'scalar') {
      this.#addData(brand, value as Stored);
    } else if (brand === 'fragment' || brand === 'function') {
      this.key += `f${(value as Closure).key}(`;
      for (const capture of (value as Closure).captures) {
        if (brandOf(capture) === 'value') this.#addPassed(capture as TypedValue);
        else this.add(capture);
      }
      this.key += ')';
    } else if ((value as Varying | undefined)?.isVarying && brand === 'value') {
      this.key += (value as TypedValue).type.name;
      this.#addPassed(value as TypedValue);
    } else if (brand === 'value') {
      // A value outside a template goes into the key whole, since an algorithm may look at it to choose its steps.
      this.key += `v${indexIn(this.values, value as TypedValue)}${(value as TypedValue).type.name}=`;
      this.add((value as TypedValue).value);
    } else if (brand === 'type') {
      this.key += `t${(value as DataType).name};`;
    } else if (brand === 'bound' && (value as Described).describe) {
      (value as Required<Described>).describe(this);
    } else if (brand) {
      this.isWhole = false;
    } else {
      this.#addPlain(value);
    }
  }

  #addPassed(value: TypedValue): void {
    this.passed.push(value);
    this.key += `v${indexIn(this.values, value)}`;
  }

  #addData(brand: string, data: Stored): void {
    if (data.disposed || data.home !== this.device) this.isWhole = false;
    this.key += `${brand}${indexIn(this.objects, data)}${data.type.name}`;
    for (const region of data.regions) this.addRegion(region);
    for (const { region, skip } of data.live?.sources ?? []) {
      this.key += `-${skip}${data.live?.isDerived}`;
      this.addRegion(region);
    }
  }

  addRegion(region: Region): void {
    if (isMapped(region)) this.isWhole = false;
    this.key += `#${indexIn(this.allocations, region.allocation)}@${region.layout}u${region.block.usage};`;
  }

  #addPlain(value: unknown): void {
    if (typeof value === 'string') {
      this.key += `s${value.length}:${value}`;
    } else if (typeof value !== 'object' || value === null) {
      if (typeof value === 'symbol' || typeof value === 'function') this.isWhole = false;
      this.key += `${(typeof value)[1]}${Object.is(value, -0) ? '-0' : String(value)};`;
    } else if (Array.isArray(value) || (ArrayBuffer.isView(value) && 'length' in value && value.byteLength > 0)) {
      const list = value as unknown[];
      this.key += Array.isArray(value) ? '[' : `${value.constructor.name}[`;
      for (let at = 0; at < list.length && this.isWhole; at++) this.add(list[at]);
      this.key += ']';
    } else if (Object.getPrototypeOf(value) === Object.prototype) {
      this.addFields(value, []);
    } else {
      const { madeOf } = value as Describable;
      if (!Array.isArray(madeOf)) this.isWhole = false;
      this.key += `o${indexIn(this.objects, value)}`;
      this.add(madeOf);
    }
  }

  addFields(record: object, leftOut: readonly string[]): void {
    this.key += '{';
    for (const name in record) {
      if (leftOut.includes(name)) continue;
      this.key += `${name.length}:${name}`;
      this.add(record[name as keyof object]);
    }
    this.key += '}';
  }
}
