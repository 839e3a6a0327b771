// Runs device functions one after another in one thread of one dispatch.
import {
  type DataType,
  type DeviceFn,
  type DeviceScalar,
  defineKernel,
  type Fragment,
  GridlaunchError,
  type Kernel,
  output,
  wgsl,
} from '@gridlaunch/launch-core';
import { runCall } from '@gridlaunch/launch-core/abi';
import { invalid } from '../core/checks.ts';
import type { Task } from '../core/task.ts';
import type { Values } from '../protocol.ts';
import { ONE_THREAD, onDevice } from './chain.ts';
import { argumentsOf, storedType } from './signature.ts';

const RESULT = 'resultOfSteps';
/**
 * The most functions in one dispatch. A longer kernel takes more time to compile than the saved dispatches are worth.
 */
const MAX_FUSED = 128;

function statementsOf(fn: DeviceFn, index: number, isLast: boolean): Fragment {
  const args = wgsl.raw(index === 0 ? Object.keys(fn.params).join(', ') : isNullary(fn) ? '' : `gl_step${index - 1}`);
  const type = storedType(fn);
  const value = wgsl.raw(`gl_step${index}`);
  const result = fn.returns === type ? wgsl`${fn}(${args})` : wgsl`u32(${fn}(${args}))`;
  const call = type ? wgsl`let ${value} = ${result};` : wgsl`${result};`;
  const leave = fn.canRaise ? wgsl`if (hasRaised()) { return; }` : wgsl``;
  return wgsl`${call} ${leave} ${isLast && type ? wgsl`${wgsl.raw(RESULT)}[0] = ${value};` : wgsl``}`;
}

function isNullary({ params }: DeviceFn): boolean {
  return Object.keys(params).length === 0;
}

export class ScalarSteps {
  #kernel: Kernel | undefined;

  constructor(
    /** The name of the adaptor, which errors show. */
    readonly name: string,
    readonly functions: readonly DeviceFn[],
  ) {}

  /** These steps and one more, unless they are too many. */
  with(next: DeviceFn): ScalarSteps | undefined {
    const given = storedType(this.functions.at(-1) as DeviceFn)?.name;
    const wanted = Object.values(next.params)
      .map(({ name }) => name)
      .join(', ');
    if (wanted && wanted !== given) {
      const problem = `${next.name} takes ${wanted}, but the step before it gives ${given ?? 'nothing'}.`;
      invalid(this.name, problem, 'Make the types agree.');
    }
    return this.functions.length < MAX_FUSED ? new ScalarSteps(this.name, [...this.functions, next]) : undefined;
  }

  /** Gives the last function's result, if it has one. */
  enqueue(task: Task, values: Values): DeviceScalar[] {
    try {
      return this.#enqueueFused(task, values);
    } catch (error) {
      // The functions together may need more bindings or parameters than a kernel can have, so each half is tried
      // alone.
      const { name, functions } = this;
      if (functions.length === 1 || !(error instanceof GridlaunchError) || error.code !== 'unsupported') throw error;
      const half = functions.length >> 1;
      const middle = new ScalarSteps(name, functions.slice(0, half)).enqueue(task, values);
      return new ScalarSteps(name, functions.slice(half)).enqueue(task, middle);
    }
  }

  #enqueueFused(task: Task, values: Values): DeviceScalar[] {
    const { name, functions } = this;
    const [first, type] = [functions[0] as DeviceFn, storedType(functions.at(-1) as DeviceFn)];
    const args = argumentsOf(name, first, first.params, values);
    return onDevice(task, name, (gpu) =>
      runCall(gpu, name, undefined, [], (call) => {
        this.#kernel ??= this.#fuse(first, type);
        const results = type ? [call.scratch(type, 1).scalarAt(0)] : [];
        const all = type ? { ...args, [RESULT]: results[0] } : args;
        call.launch(this.#kernel, ONE_THREAD, all as never, { overwrites: results });
        return results;
      }),
    );
  }

  #fuse(first: DeviceFn, type: DataType | undefined): Kernel {
    const statements = this.functions.map((fn, index, { length }) => statementsOf(fn, index, index === length - 1));
    const body = statements.reduce((all, next) => wgsl`${all} ${next}`);
    const params = { ...first.params, ...(type && { [RESULT]: output(type) }) };
    return defineKernel({ name: this.name, params, code: wgsl`fn main() { ${body} }` });
  }
}
