import { checkKeys } from '../errors/checks.ts';
import { describe } from '../errors/describe.ts';
import { invalid } from '../errors/error.ts';
import { CodeKernel } from '../kernel/code-kernel.ts';
import { toSize3 } from '../kernel/config.ts';
import type { Kernel, KernelDefinition } from '../kernel/kernel.ts';
import { kernelCode } from '../kernel/kernel-code.ts';
import type { Params } from '../kernel/params.ts';
import { resolveLengths } from '../kernel/workgroup-memory.ts';
import { isDataType } from '../types/data-type.ts';
import { brandOf } from '../util/brand.ts';
import type { ErrorTypes } from '../wgsl/device-fn.ts';
import { checkErrorTypes, checkName, checkNamed, toFragment } from './definitions.ts';
import { UserProgram } from './user-program.ts';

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
  const code = kernelCode(name, params, fragment, errors, UserProgram);
  const own = { ...defaults };
  if (defaults.workgroupMemory !== undefined && !code.program.syntaxProblem) {
    own.workgroupMemory = resolveLengths(site, code.program.unsized, [], defaults.workgroupMemory, undefined);
  }
  return new CodeKernel(params, errors, own, code, fragment.captures);
}
