// Checks a launch's arguments against its kernel's parameters, and takes those that only users' kernels have: textures,
// samplers, lists and launch slots.

import type { Stored } from '../device/stored.ts';
import { checkKeys } from '../errors/checks.ts';
import { describe } from '../errors/describe.ts';
import { invalid } from '../errors/error.ts';
import { Dispatcher, nounOf } from '../kernel/arguments.ts';
import { bindCode, type CodeBinder } from '../kernel/bind-code.ts';
import type { Arguments, KernelDispatch } from '../kernel/kernel.ts';
import type { Module } from '../kernel/module.ts';
import type { ListSupport } from '../kernel/params.ts';
import type { ModulePlan } from '../kernel/probes.ts';
import { layoutsOf, type Resource, type ResourceParam } from '../kernel/resources.ts';
import type { Region } from '../memory/region.ts';
import type { DataType, TypedValue } from '../types/data-type.ts';
import { brandOf } from '../util/brand.ts';
import type { Capture, Slot } from '../wgsl/slots.ts';
import { HOLE } from '../wgsl/tokenize.ts';
import type { UserCode } from './user-code.ts';
import { buildUserModule } from './user-module.ts';

export class UserDispatcher extends Dispatcher {
  declare readonly code: UserCode;
  /** The textures and samplers, by name and in the order of their slots. */
  #resources: Map<string, Resource> | undefined;
  #launchSlots: Region[] | undefined;
  /** The slots of the lists. */
  #lists: number[] | undefined;

  override dispatch(captures: readonly Capture[], args: Arguments, gate: Stored | undefined): KernelDispatch {
    checkKeys(this.launcher, args, 'parameter', this.code.paramNames);
    if (gate !== undefined && brandOf(gate) !== 'scalar') this.#refuse('gate', gate, 'a DeviceScalar of u32');
    const dispatch = super.dispatch(captures, args, gate);
    if (this.#lists) this.#recoverLists(this.#lists);
    return this.#resources ? { ...dispatch, resources: [...this.#resources.values()] } : dispatch;
  }

  protected override add(slot: Slot, index: number, argument: unknown): void {
    // The slot after a list's is its count, which was added with the list.
    if (this.code.program.slots[index - 1]?.list) return;
    const { launcher } = this;
    const { name, access, type } = slot;
    const resource = slot.resource as ResourceParam | undefined;
    const what = nounOf(slot);
    if (argument === undefined) {
      const wanted = resource?.wgsl ?? `${access === 'value' ? 'a value' : 'an array'} of ${type.name}`;
      invalid(launcher, `the argument ${what} is missing.`, `Pass ${slot.isLaunchSlot ? 'gpu.launchSlot()' : wanted}.`);
    }
    if (slot.isLaunchSlot && brandOf(argument) !== 'scalar') this.#refuse(what, argument, 'gpu.launchSlot()');
    if (resource) {
      this.#addResource(
        name === HOLE ? `${index}` : name,
        resource.check(launcher, launcher.target.device, what, argument),
      );
    } else if (slot.list) {
      this.#addList(slot, index, argument as Stored);
    } else {
      if (access !== 'value') this.#checkArray(slot, argument as Stored);
      super.add(slot, index, argument);
      if (slot.isLaunchSlot) this.#launchSlots = [...(this.#launchSlots ?? []), this.arrays[index] as Region];
    }
  }

  protected override addValue(what: string, type: DataType, argument: unknown, word: number): void {
    const brand = brandOf(argument);
    if (brand && ((brand !== 'value' && brand !== 'scalar') || (argument as TypedValue).type.name !== type.name))
      this.#refuse(what, argument, `a value or a DeviceScalar of ${type.name}`);
    super.addValue(what, type, argument, word);
  }

  protected override bind(): CodeBinder {
    const { launcher, code, grid } = this;
    if (this.#launchSlots || grid.cooperation) this.#snapshotCopies();
    this.separateCells();
    if (this.#launchSlots) for (const slot of this.#launchSlots) launcher.write(slot, [0]);
    const layouts = this.#resources ? layoutsOf(this.#resources, code.program.neighbours) : [];
    const build = (planned: ModulePlan): Module => buildUserModule(code, planned, grid, launcher.target.plugins);
    return bindCode(launcher, launcher.target, code, grid, this.arrays, layouts, build);
  }

  /**
   * Copies the launch's values on the device to storage of its own. That is needed if it overwrites them before or
   * between its dispatches.
   */
  #snapshotCopies(): void {
    this.copies.forEach((copy, index) => {
      if (this.writes.some((each) => each.overlaps(copy.region)))
        this.copies[index] = { ...copy, region: this.snapshot(copy.region) };
    });
  }

  #refuse(what: string, argument: unknown, wanted: string): never {
    return invalid(this.launcher, `${what} is ${describe(argument)}.`, `Pass ${wanted}.`);
  }

  #checkArray(slot: Slot, data: Stored): void {
    const brand = brandOf(data);
    if ((brand === 'array' || brand === 'counted' || brand === 'scalar') && data.type.name === slot.type.name) return;
    const hint = ArrayBuffer.isView(data) ? ', which gpu.upload makes' : '';
    this.#refuse(nounOf(slot), data, `a DeviceArray of ${slot.type.name}${hint}`);
  }

  #addList(slot: Slot, index: number, list: Stored): void {
    const count = (slot.list as ListSupport).countOf(this.launcher, slot.name, list);
    this.#checkArray(slot, list);
    super.add(slot, index, list);
    super.add(this.code.program.slots[index + 1] as Slot, index + 1, count);
    this.#lists = [...(this.#lists ?? []), index];
  }

  #recoverLists(lists: readonly number[]): void {
    const { launcher, arrays } = this;
    const slots = lists.map((index) => this.code.program.slots[index] as Slot);
    const { recovery } = (slots[0] as Slot).list as ListSupport;
    const names = slots.map(({ name }) => name);
    const regions = lists.flatMap((index) => [arrays[index + 1], arrays[index]] as Region[]);
    launcher.operate(recovery(launcher.target.device, names), regions);
  }

  #addResource(name: string, resource: Resource): void {
    this.#resources ??= new Map();
    this.#resources.set(name, resource);
    const { reads, writes } = resource;
    if (reads) this.reads.push(reads);
    if (writes) this.writes.push(writes);
    if (reads ?? writes) this.uses.push((reads ?? writes) as Region);
  }
}
