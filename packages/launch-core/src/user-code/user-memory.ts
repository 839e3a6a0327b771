// The workgroup memory of users' code, whose lengths the launch may give.

import { checkKeys } from '../errors/checks.ts';
import { describe } from '../errors/describe.ts';
import { fail, type Site } from '../errors/error.ts';
import { NO_MEMORY, type WorkgroupMemory } from '../kernel/workgroup-memory.ts';
import { isU32, roundUp } from '../util/math.ts';
import type { Declaration } from '../wgsl/declarations.ts';
import type { Unit } from '../wgsl/flatten.ts';
import type { Meanings } from './layout.ts';
import { readDeclared } from './variables.ts';

/** `given` over `defaults`, for the arrays in `declared`. Those in `needed` must end up with a length. */
export function resolveLengths(
  site: Site,
  declared: ReadonlySet<string>,
  needed: readonly string[],
  given: unknown,
  defaults: WorkgroupMemory | undefined,
): WorkgroupMemory {
  if (given === undefined && declared.size === 0) return NO_MEMORY;
  if (given !== undefined) checkKeys(site, given, 'unsized workgroup array', [...declared], 'invalid-config');
  const wanted = new Set(needed);
  const entries = [...declared].flatMap((name): [string, number][] => {
    const length = (given as WorkgroupMemory | undefined)?.[name] ?? defaults?.[name];
    if (length === undefined && !wanted.has(name)) return [];
    if (isU32(length) && length > 0) return [[name, length]];
    const fix = `Give a positive whole number, as in workgroupMemory: { ${name}: 256 }.`;
    return fail(site, 'invalid-config', `the length of the workgroup array ${name} is ${describe(length)}.`, fix);
  });
  return Object.fromEntries(entries);
}

/**
 * Adds up workgroup memory as WebGPU counts it. A variable whose size the host cannot work out is left for the device
 * to check.
 */
export function workgroupBytesOf(declarations: Iterable<Declaration>, meaningsIn: (unit: Unit) => Meanings): number {
  let bytes = 0;
  for (const { keyword, tokens, unit } of declarations) {
    const variable = keyword === 'var' ? readDeclared(tokens) : undefined;
    if (variable?.modes[0] === 'workgroup') bytes += roundUp(meaningsIn(unit).layoutOf(variable.type)?.size ?? 0, 16);
  }
  return bytes;
}
