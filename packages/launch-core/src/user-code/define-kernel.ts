import { checkKeys } from '../errors/checks.ts';
import { describe } from '../errors/describe.ts';
import { invalid } from '../errors/error.ts';
import type { Kernel, KernelDefinition } from '../kernel/kernel.ts';
import type { Params } from '../kernel/params.ts';
import { isDataType } from '../types/data-type.ts';
import { brandOf } from '../util/brand.ts';
import type { ErrorTypes } from '../wgsl/device-fn.ts';
import { checkErrorTypes, checkName, checkNamed, toFragment } from './definitions.ts';
import { userCode } from './user-code.ts';
import { toSize3 } from './user-config.ts';
import { UserKernel } from './user-kernel.ts';
import { resolveLengths } from './user-memory.ts';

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
  const code = userCode(name, params, fragment, errors);
  const own = { ...defaults };
  if (defaults.workgroupMemory !== undefined && !code.program.syntaxProblem) {
    own.workgroupMemory = resolveLengths(site, code.program.unsized, [], defaults.workgroupMemory, undefined);
  }
  return new UserKernel(params, errors, own, code, fragment.captures);
}
