import type { Limits } from '../device/device.ts';
import { fail, type Site } from '../errors/error.ts';
import { isPacked } from '../types/data-type.ts';
import { roundUp } from '../util/math.ts';
import type { Node } from '../wgsl/nodes.ts';
import type { Program } from '../wgsl/program.ts';
import type { Usage } from '../wgsl/usage.ts';

/** The lengths of workgroup arrays that are declared without one, by name. */
export type WorkgroupMemory = Readonly<Record<string, number>>;

export const NO_MEMORY: WorkgroupMemory = {};

const STRIDES = /* @__PURE__ */ new Map([
  ['u32', 4],
  ['vec2u', 8],
  ['vec4u', 16],
]);

/**
 * Evaluates a constant expression of bare code, or the stride of one of its types. One parser serves both, since
 * `array<T, n>` is the product of its arguments. Anything else gives NaN.
 */
function measure(program: Program, nodes: readonly Node[], after: string): number {
  let at = nodes.findIndex(({ token }) => token.text === after) + 1;
  const take = (text: string): boolean => nodes[at]?.token.text === text && ++at > 0;

  function operand(): number {
    const node = nodes[at++];
    // WGSL holds an integer of 8 or 16 bits in 32.
    if (node?.kind === 'type') return isPacked(node.type) ? 4 : node.type.stride;
    if (node?.kind === 'declared') return measure(program, program.resolved(node.declaration).nodes, '=');
    const text = node?.token.text ?? '';
    if (text !== '(' && !take('(') && !take('<')) return STRIDES.get(text) ?? Number(text.replace(/u$/, ''));
    const args = [sum()];
    while (take(',')) args.push(sum());
    if (!take(')') && !take('>')) return NaN;
    if (text === 'min' || text === 'max') return Math[text](...args);
    return /^(\(|array|atomic)$/.test(text) ? args.reduce((a, b) => a * b) : NaN;
  }

  function product(): number {
    for (let value = operand(); ; ) {
      if (take('*')) value *= operand();
      else if (take('/')) value = Math.trunc(value / operand());
      else return value;
    }
  }

  function sum(): number {
    for (let value = product(); ; ) {
      if (take('+')) value += product();
      else if (take('-')) value -= product();
      else return value;
    }
  }

  const value = sum();
  return take(';') ? value : NaN;
}

/**
 * Adds up the workgroup memory of bare code, as WebGPU counts it. A variable whose size the host cannot work out is
 * left for the device to check.
 */
export function bareWorkgroupBytes({ program, reached }: Usage): number {
  let bytes = 0;
  for (const each of reached) {
    if (each.keyword === 'var' && each.tokens[2]?.text === 'workgroup')
      bytes += roundUp(measure(program, program.resolved(each).nodes, ':') || 0, 16);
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
