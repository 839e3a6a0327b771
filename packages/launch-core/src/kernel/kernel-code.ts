import { fail } from '../errors/error.ts';
import { type WorkgroupMemory, workgroupBytesOf } from '../launch/workgroup-memory.ts';
import { type DataType, isDataType } from '../types/data-type.ts';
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
import type { Params } from './params.ts';

/**
 * Everything that varies between launches of a pipeline is words in one uniform block:
 *
 *   0-3  the extent in threads, and the gate
 *   4-7  the grid in workgroups, and their number
 *   then for each array: its offset in its binding, its count, its capacity and its stride
 *   then the values
 */
const HEADER_WORDS = 8;
export const GATE_WORD = 3;
/** The smallest uniform binding that a device may offer. */
export const MAX_PARAM_WORDS = 4096;

/** A value of less than word alignment may be copied from mid-word, so a word before it tells at which byte it starts. */
export function isShifted(type: DataType): boolean {
  return type.align < 4;
}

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
  readonly offsets: number[] = [];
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
    this.paramNames = slots.map((slot) => slot.name).filter((each) => each !== HOLE);
    let arrayWord = HEADER_WORDS;
    let valueWord = HEADER_WORDS + 4 * slots.filter(({ access }) => access !== 'value').length;
    for (const { access, type } of slots) {
      this.offsets.push(access === 'value' ? valueWord : arrayWord);
      if (access === 'value') valueWord += Math.ceil(type.size / 4) + (isShifted(type) ? 2 : 0);
      else arrayWord += 4;
    }
    this.wordCount = 4 * Math.ceil(valueWord / 4);
    if (this.wordCount > MAX_PARAM_WORDS) {
      const problem = `the parameters take ${4 * this.wordCount} bytes, and the limit is ${4 * MAX_PARAM_WORDS}.`;
      fail({ name }, 'unsupported', problem, 'Pass the large ones as arrays.');
    }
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
    return this.#workgroupBytes.obtain(key, () =>
      this.metered(() => workgroupBytesOf(usage.reached, this.program.meanings(memory))),
    );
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

function slotOf([name, param]: [string, Params[string]]): Slot {
  if (isDataType(param)) return { name, access: 'value', type: param };
  if ('type' in param) return { name, access: param.access, type: param.type };
  return param.access === 'launch'
    ? { name, access: 'atomic', type: u32, isLaunchSlot: true }
    : { name, access: 'value', type: u32, resource: param };
}

const codes = new Cache<string, KernelCode>(1024, ({ program }) => program.size / 1024);

export function kernelCode(name: string, params: Params, code: Fragment, errors: ErrorTypes): KernelCode {
  const slots = Object.entries(params).map(slotOf);
  const signature = slots
    .map(
      (slot) => `${slot.name}:${slot.isLaunchSlot ? 'launch' : slot.access} ${slot.resource?.wgsl ?? slot.type.name}`,
    )
    .join();
  const key = `${code.key}|${signature}|${signatureKey(errors)}|${name}`;
  return codes.obtain(key, () => {
    const paramCount = slots.length;
    for (const capture of code.captures) slots.push({ name: HOLE, ...slotFor(capture) });
    const paramOf = (capture: Capture): number => paramCount + code.captures.indexOf(capture);
    const program = metered({ name }, 0, () => new Program(flatten(name, code, errors, paramOf), slots));
    return new KernelCode(shortKey(key), name, program);
  });
}
