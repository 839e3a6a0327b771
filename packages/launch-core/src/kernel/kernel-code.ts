import { fail } from '../errors/error.ts';
import { isDataType } from '../types/data-type.ts';
import { u32 } from '../types/scalars.ts';
import { Cache } from '../util/cache.ts';
import { type ErrorTypes, signatureKey } from '../wgsl/device-fn.ts';
import { metered } from '../wgsl/effort.ts';
import { flatten } from '../wgsl/flatten.ts';
import type { Fragment } from '../wgsl/fragment.ts';
import { shortKey } from '../wgsl/keys.ts';
import { Program } from '../wgsl/program.ts';
import { type Capture, type Slot, slotFor } from '../wgsl/slots.ts';
import { HOLE } from '../wgsl/tokenize.ts';
import { analyze, misuse, type Usage } from '../wgsl/usage.ts';
import { layOut } from './param-layout.ts';
import type { Params } from './params.ts';
import { type WorkgroupMemory, workgroupBytesOf } from './workgroup-memory.ts';

const NO_USAGE: Usage = {
  reached: new Set(),
  collective: new Set(),
  slots: [],
  features: new Map(),
  raises: [],
  syncs: [],
  unsized: [],
};

/** What all kernels of one text and signature share, whatever their templates captured. */
export class KernelCode {
  /** For each slot, the first of its words. */
  readonly offsets: readonly number[];
  readonly wordCount: number;
  /** A uniform block to copy and fill in. */
  readonly zeros: readonly number[];
  readonly #workgroupBytes = new Cache<string, number>(64);
  readonly paramNames: readonly string[];
  readonly #usages: [withoutProbes: Usage, withProbes?: Usage];

  constructor(
    readonly key: string,
    readonly name: string,
    readonly program: Program,
  ) {
    const { slots } = program;
    this.paramNames = slots
      .filter(({ name }, index) => name !== HOLE && !slots[index - 1]?.list)
      .map(({ name }) => name);
    ({ offsets: this.offsets, wordCount: this.wordCount } = layOut({ name }, slots));
    this.zeros = Array.from({ length: this.wordCount }, () => 0);
    checkMain(name, program);
    this.#usages = [this.#analyze(false)];
  }

  usage(withProbes: boolean): Usage {
    if (!withProbes) return this.#usages[0];
    this.#usages[1] ??= this.#analyze(true);
    return this.#usages[1];
  }

  /** `memoryKey` identifies `memory`. */
  workgroupBytes(usage: Usage, memory: WorkgroupMemory, memoryKey: string): number {
    const key = usage === this.#usages[0] ? memoryKey : `+${memoryKey}`;
    return this.#workgroupBytes.obtain(key, () => {
      // Each list has one word, and WebGPU counts a variable in units of 16 bytes.
      const lists = usage.raises.filter(({ list }) => list !== undefined);
      return 16 * lists.length + this.metered(() => workgroupBytesOf(usage.reached, this.program.meanings(memory)));
    });
  }

  #analyze(withProbes: boolean): Usage {
    return this.program.syntaxProblem ? NO_USAGE : this.metered(() => analyze(this, this.program, withProbes));
  }

  /** Runs work on the code within the limits on that. */
  metered<R>(work: () => R): R {
    return metered(this, this.program.size, work);
  }
}

function checkMain(name: string, { main, syntaxProblem, declarations }: Program): void {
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
  if (isDataType(param)) return { name, access: 'value', type: param };
  if (param.access === 'append') {
    const items: Slot = { name, access: 'inout', type: param.type, list: param.list };
    return [items, { name: `the count of ${name}`, access: 'atomic', type: u32 }];
  }
  if ('type' in param) return { name, access: param.access, type: param.type };
  return param.access === 'launch'
    ? { name, access: 'atomic', type: u32, isLaunchSlot: true }
    : { name, access: 'value', type: u32, resource: param };
}

const codes = new Cache<string, KernelCode>(1024, ({ program }) => program.size / 1024);

export function kernelCode(
  name: string,
  params: Params,
  code: Fragment,
  errors: ErrorTypes,
  Kind = Program,
): KernelCode {
  const slots = Object.entries(params).flatMap(slotsOf);
  const signature = slots
    .map(
      (slot) => `${slot.name}:${slot.isLaunchSlot ? 'launch' : slot.access} ${slot.resource?.wgsl ?? slot.type.name}`,
    )
    .join();
  const key = `${code.key}|${signature}|${signatureKey(errors)}|${name}|${Kind === Program}`;
  return codes.obtain(key, () => {
    const paramCount = slots.length;
    for (const capture of code.captures) slots.push({ name: HOLE, ...slotFor(capture) });
    const paramOf = (capture: Capture): number => paramCount + code.captures.indexOf(capture);
    const program = metered({ name }, 0, () => new Kind(flatten(name, code, errors, paramOf), slots));
    return new KernelCode(shortKey(key), name, program);
  });
}
