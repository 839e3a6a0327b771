import { checkKeys } from '../errors/checks.ts';
import { describe } from '../errors/describe.ts';
import { invalid } from '../errors/error.ts';
import { isDataType } from '../types/data-type.ts';
import { brandOf } from '../util/brand.ts';
import { checkErrorTypes, checkName, checkNamed, type ErrorTypes } from '../wgsl/device-fn.ts';
import { type Fragment, toFragment } from '../wgsl/fragment.ts';
import { CodeKernel } from './code-kernel.ts';
import { toSize3 } from './config.ts';
import type { Kernel, KernelDefaults } from './kernel.ts';
import { kernelCode } from './kernel-code.ts';
import type { Params } from './params.ts';
import { resolveLengths } from './workgroup-memory.ts';

/** What `defineKernel` takes: a kernel's name, its parameters and its WGSL code. */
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
