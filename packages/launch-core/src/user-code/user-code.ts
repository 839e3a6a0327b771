import type { Device } from '../device/device.ts';
import { fail, type Site } from '../errors/error.ts';
import type { BindingPlan } from '../kernel/bindings.ts';
import { KernelCode, kernelCode, signatureOf, slotOf } from '../kernel/kernel-code.ts';
import type { Params } from '../kernel/params.ts';
import type { Raising } from '../kernel/raise.ts';
import { WITH_MESSAGES } from '../kernel/raise-messages.ts';
import type { WorkgroupMemory } from '../kernel/workgroup-memory.ts';
import { tolerateOverflows } from '../queue/overflows.ts';
import { isDataType } from '../types/data-type.ts';
import { u32 } from '../types/scalars.ts';
import { Cache } from '../util/cache.ts';
import { type ErrorTypes, signatureKey } from '../wgsl/device-fn.ts';
import { metered } from '../wgsl/effort.ts';
import type { Fragment } from '../wgsl/fragment.ts';
import type { Slot } from '../wgsl/slots.ts';
import { locate } from '../wgsl/source.ts';
import { HOLE } from '../wgsl/tokenize.ts';
import type { Usage } from '../wgsl/usage.ts';
import { workgroupBytesOf } from './user-memory.ts';
import { UserProgram } from './user-program.ts';
import { misuse, UserUsage } from './user-usage.ts';

/** The code of a kernel that may hold any text. Its mistakes are found as it is made, and all work on it is metered. */
export class UserCode extends KernelCode {
  declare readonly program: UserProgram;
  readonly paramNames: readonly string[];
  readonly #workgroupBytes = new Cache<string, number>(64);

  constructor(key: string, name: string, program: UserProgram) {
    super(key, name, program);
    const { slots } = program;
    this.paramNames = slots
      .filter(({ name }, index) => name !== HOLE && !slots[index - 1]?.list)
      .map(({ name }) => name);
    tolerateOverflows();
    checkMain(name, program);
    this.usage(false);
  }

  override get raising(): Raising {
    return WITH_MESSAGES;
  }

  override checkViews(site: Site, { slots }: Usage, views: BindingPlan['views']): void {
    views.forEach((view, slot) => {
      const address = slots[slot]?.address;
      if (!address || view?.direct) return;
      const problem = `the items of ${this.program.slots[slot]?.name} have no address: they are packed, spaced out, or share a buffer with another type.`;
      const fix = 'Use them by value, or give the array a buffer of its own.';
      fail(site, 'unsupported', problem, fix, { location: locate(address) });
    });
  }

  override usage(withProbes: boolean): UserUsage {
    return super.usage(withProbes) as UserUsage;
  }

  protected override analyze(withProbes: boolean): UserUsage {
    return this.metered(() => new UserUsage(this, this.program, withProbes).analyze());
  }

  override obstacleToProbes(device: Device): string | undefined {
    const [plain, probed] = [this.usage(false), this.usage(true)];
    const feature = [...probed.features.keys()].find((each) => !plain.features.has(each) && !device.features.has(each));
    if (feature) return `they need ${feature}, which is not available here`;
    if ([...probed.collective].some((each) => plain.reached.has(each) && !plain.collective.has(each))) {
      return 'they add a barrier or a subgroup operation, which would change what threads run';
    }
    return probed.unsized.length > plain.unsized.length ? 'they need a workgroup array of their own' : undefined;
  }

  /** `memoryKey` identifies `memory`. */
  workgroupBytes(usage: Usage, memory: WorkgroupMemory, memoryKey: string): number {
    const key = usage.withProbes ? `+${memoryKey}` : memoryKey;
    return this.#workgroupBytes.obtain(key, () => {
      // Each list has one word, and WebGPU counts a variable in units of 16 bytes.
      const lists = usage.raises.filter(({ list }) => list !== undefined);
      return 16 * lists.length + this.metered(() => workgroupBytesOf(usage.reached, this.program.meanings(memory)));
    });
  }

  /** Runs work on the code within the limits on that. */
  metered<R>(work: () => R): R {
    return metered(this, this.program.size, work);
  }
}

function checkMain(name: string, { main, syntaxProblem, declarations }: UserProgram): void {
  const first = main?.tokens[0];
  if (first?.text === '@' && main?.tokens.some(({ text }) => text === 'compute')) {
    misuse(
      { name },
      first,
      'main is not an entry point here.',
      'Write fn main(t: Thread), and give the workgroup size at launch.',
    );
  }
  // Text that is not WGSL at all is for the device's compiler to explain.
  const isWellFormed =
    !syntaxProblem &&
    declarations.every((each) => each.name || /^(enable|requires|diagnostic|const_assert)$/.test(each.keyword));
  if (!main && isWellFormed)
    fail({ name }, 'compile-failed', 'the code has no main function.', 'Declare fn main(t: Thread).');
}

function slotsOf([name, param]: [string, Params[string]]): Slot | Slot[] {
  if (!isDataType(param) && param.access === 'append') {
    const items: Slot = { name, access: 'inout', type: param.type, list: param.list };
    return [items, { name: `the count of ${name}`, access: 'atomic', type: u32 }];
  }
  if (isDataType(param) || 'type' in param) return slotOf([name, param]);
  return param.access === 'launch'
    ? { name, access: 'atomic', type: u32, isLaunchSlot: true }
    : { name, access: 'value', type: u32, resource: param };
}

export function userCode(name: string, params: Params, code: Fragment, errors: ErrorTypes): UserCode {
  const named = Object.entries(params).flatMap(slotsOf);
  // The signature has a prefix, since the same text is treated differently in a bare kernel.
  const signature = `user ${signatureOf(named)}|${signatureKey(errors)}`;
  return kernelCode({ name, code, errors }, named, signature, (key, slots, unitsOf) => {
    const program = metered({ name }, 0, () => new UserProgram(unitsOf(), slots));
    return new UserCode(key, name, program);
  });
}
