import type { Limits } from '../device/device.ts';
import { checkKeys } from '../errors/checks.ts';
import { describe } from '../errors/describe.ts';
import { fail, type Site } from '../errors/error.ts';
import { isU32, roundUp } from '../util/math.ts';
import type { Declaration } from '../wgsl/declarations.ts';
import type { Unit } from '../wgsl/flatten.ts';
import type { Meanings } from '../wgsl/layout.ts';
import { readDeclared } from '../wgsl/variables.ts';

/** The lengths of workgroup arrays that are declared without one, by name. */
export type WorkgroupMemory = Readonly<Record<string, number>>;

export const NO_MEMORY: WorkgroupMemory = {};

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

/** As WebGPU counts them. A variable whose size the host cannot work out is left to the device. */
export function workgroupBytesOf(declarations: Iterable<Declaration>, meaningsIn: (unit: Unit) => Meanings): number {
  let bytes = 0;
  for (const { keyword, tokens, unit } of declarations) {
    const variable = keyword === 'var' ? readDeclared(tokens) : undefined;
    if (variable?.modes[0] === 'workgroup') bytes += roundUp(meaningsIn(unit).layoutOf(variable.type)?.size ?? 0, 16);
  }
  return bytes;
}

export function checkWorkgroupBytes(
  site: Site,
  { maxComputeWorkgroupStorageSize: limit }: Limits,
  bytes: number,
): void {
  if (bytes <= limit) return;
  const problem = `${bytes} bytes of workgroup memory exceed this device's maxComputeWorkgroupStorageSize of ${limit}.`;
  fail(site, 'invalid-config', problem, 'Use shorter workgroup arrays.');
}
