import type { Device } from '../device/device.ts';
import type { Site } from '../errors/error.ts';
import { type DataType, isDataType } from '../types/data-type.ts';
import { Cache } from '../util/cache.ts';
import type { ErrorTypes } from '../wgsl/device-fn.ts';
import { flatten, type Unit } from '../wgsl/flatten.ts';
import type { Fragment } from '../wgsl/fragment.ts';
import { shortKey } from '../wgsl/keys.ts';
import type { Program } from '../wgsl/program.ts';
import { type Capture, type Slot, slotFor } from '../wgsl/slots.ts';
import { HOLE } from '../wgsl/tokenize.ts';
import { Usage } from '../wgsl/usage.ts';
import type { BindingPlan } from './bindings.ts';
import { layOut } from './param-layout.ts';
import type { Param } from './params.ts';
import { type Raising, WITHOUT_MESSAGES } from './raise.ts';

/** What all kernels of one text and signature share, whatever their templates captured. */
export class KernelCode {
  /** For each slot, the first of its words. */
  readonly offsets: readonly number[];
  readonly wordCount: number;
  /** A uniform block to copy and fill in. */
  readonly zeros: readonly number[];
  /** What the code uses: first without its probes, and then with them. */
  readonly #usages: Usage[] = [];

  constructor(
    readonly key: string,
    readonly name: string,
    readonly program: Program,
  ) {
    ({ offsets: this.offsets, wordCount: this.wordCount } = layOut({ name }, program.slots));
    this.zeros = Array.from({ length: this.wordCount }, () => 0);
  }

  /** How its raises reach the host. */
  get raising(): Raising {
    const unit = this.program.units.find(({ explanation }) => explanation?.raising);
    return (unit?.explanation?.raising as Raising | undefined) ?? WITHOUT_MESSAGES;
  }

  usage(withProbes: boolean): Usage {
    this.#usages[+withProbes] ??= this.analyze(withProbes);
    return this.#usages[+withProbes] as Usage;
  }

  /** Refuses a way of binding the arrays that the code cannot work with. Bare code works with any. */
  checkViews?(site: Site, usage: Usage, views: BindingPlan['views']): void;

  protected analyze(withProbes: boolean): Usage {
    return new Usage(this.program, withProbes).analyze();
  }

  /**
   * Gives the reason why the probes would stop a launch that works without them, if there is one. Bare code never has
   * one.
   */
  obstacleToProbes(_device: Device): string | undefined {
    return undefined;
  }
}

const codes = new Cache<string, KernelCode>(1024, ({ program }) => program.size / 1024);

/** Finds the code of a definition, or has `make` make it. `params` has the slots that have names. */
export function kernelCode<Code extends KernelCode>(
  { name, code, errors }: { readonly name: string; readonly code: Fragment; readonly errors: ErrorTypes },
  params: readonly Slot[],
  signature: string,
  make: (key: string, slots: readonly Slot[], unitsOf: () => Unit[]) => Code,
): Code {
  const key = `${code.key}|${signature}|${name}`;
  return codes.obtain(key, () => {
    const slots = [...params, ...code.captures.map((capture) => ({ name: HOLE, ...slotFor(capture) }))];
    const paramOf = (capture: Capture): number => params.length + code.captures.indexOf(capture);
    return make(shortKey(key), slots, () => flatten(name, code, errors, paramOf));
  }) as Code;
}

export function slotOf([name, param]: [string, DataType | Param]): Slot {
  return isDataType(param) ? { name, access: 'value', type: param } : { name, access: param.access, type: param.type };
}

export function signatureOf(slots: readonly Slot[]): string {
  return slots
    .map(
      (slot) => `${slot.name}:${slot.isLaunchSlot ? 'launch' : slot.access} ${slot.resource?.wgsl ?? slot.type.name}`,
    )
    .join();
}
