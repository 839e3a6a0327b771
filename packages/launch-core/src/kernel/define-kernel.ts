import type { Runtime } from '../context/runtime.ts';
import { checkKeys } from '../errors/checks.ts';
import { describe } from '../errors/describe.ts';
import { invalid, type Site } from '../errors/error.ts';
import { type Grid, type LaunchConfig, type Size, toSize3 } from '../launch/config.ts';
import type { Dispatch } from '../launch/dispatch.ts';
import type { LaunchRequest } from '../launch/start.ts';
import { resolveLengths, type WorkgroupMemory } from '../launch/workgroup-memory.ts';
import { isDataType } from '../types/data-type.ts';
import { type BRAND, brandOf } from '../util/brand.ts';
import { checkErrorTypes, checkName, checkNamed, type ErrorTypes } from '../wgsl/device-fn.ts';
import { type Fragment, toFragment } from '../wgsl/fragment.ts';
import { CodeKernel } from './code-kernel.ts';
import { kernelCode } from './kernel-code.ts';
import type { Params } from './params.ts';

/** What a launch uses where its configuration says nothing. */
export interface KernelDefaults {
  readonly workgroupSize?: Size | undefined;
  /** A launch overrides these name by name. */
  readonly workgroupMemory?: WorkgroupMemory | undefined;
}

export interface KernelDefinition<P extends Params, E extends ErrorTypes = ErrorTypes> {
  /** Shown in errors. */
  readonly name: string;
  /** The single source of the WGSL bindings and of the argument type. */
  readonly params: P;
  /** WGSL that declares `fn main(t: Thread)`, and names the parameters without declaring them. */
  readonly code: string | Fragment;
  /** What the code may `raise`. */
  readonly errors?: E | undefined;
  readonly defaults?: KernelDefaults | undefined;
}

/** Code and a signature. It belongs to no context, and is compiled for each at its first launch there. */
export interface Kernel<P extends Params = Params, E extends ErrorTypes = ErrorTypes> {
  readonly [BRAND]: 'kernel';
  readonly name: string;
  readonly params: P;
  readonly errors: E;
  readonly defaults: KernelDefaults;
  /** @internal Checks a configuration. */
  resolve(site: Site, runtime: Runtime, config: LaunchConfig): Grid;
  /** @internal Checks the arguments, and enqueues whatever must precede the launch. */
  dispatch(request: LaunchRequest): Dispatch;
}

/** Defines a kernel. Defining the same code again is cheap, and compiles nothing. */
export function defineKernel<const P extends Params, const E extends ErrorTypes = Record<never, never>>(
  definition: KernelDefinition<P, E>,
): Kernel<P, E> {
  checkKeys({ name: 'defineKernel' }, definition, 'field', ['name', 'params', 'code', 'errors', 'defaults']);
  const { name, defaults = {} } = definition;
  checkName({ name: 'defineKernel' }, name);
  const site = { name };
  const params = checkNamed(site, 'parameter', definition.params, (what, param) => {
    if (isDataType(param) || brandOf(param) === 'param') return;
    invalid(
      site,
      `${what} is ${describe(param)}.`,
      'Use a type such as f32, or input(…), output(…), inout(…) or atomic(…).',
    );
  });
  checkKeys(site, defaults, 'default', ['workgroupSize', 'workgroupMemory'], 'invalid-config');
  if (defaults.workgroupSize !== undefined) toSize3(site, 'workgroupSize', defaults.workgroupSize, 1);
  const fragment = toFragment(site, definition.code);
  const errors = checkErrorTypes(site, definition.errors);
  const code = kernelCode(name, params, fragment, errors);
  const own = { ...defaults };
  if (defaults.workgroupMemory !== undefined && !code.program.syntaxProblem) {
    own.workgroupMemory = resolveLengths(site, code.program.unsized, [], defaults.workgroupMemory, undefined);
  }
  return new CodeKernel(params, errors, own, code, fragment.captures);
}
