// The module of a kernel with users' code.

import { SYNTAX_FIX } from '../device/pipeline.ts';
import { explainerOf } from '../kernel/compile-errors.ts';
import type { Shape } from '../kernel/config.ts';
import { type EntryParts, FLAT } from '../kernel/entry-point.ts';
import { buildModule, type CodeWriter, type Module } from '../kernel/module.ts';
import type { ListNames, ListSupport } from '../kernel/params.ts';
import type { ModulePlan } from '../kernel/probes.ts';
import { excessWord } from '../kernel/raise-messages.ts';
import type { SourcePlugin } from '../kernel/source-plugin.ts';
import type { Slot } from '../wgsl/slots.ts';
import { lengthName } from './unsized.ts';
import { UserAccessors } from './user-accessors.ts';
import type { UserCode } from './user-code.ts';
import { UserEmitter } from './user-emitter.ts';
import { misuse } from './user-usage.ts';

const KEEP = /* wgsl */ `
var<private> gl_kept: u32;
fn gl_keep(at: u32) -> u32 { gl_kept = at; return at; }`;

/** For a grid of two or three dimensions. */
const SOLID: Omit<EntryParts, 'ending'> = {
  id: 'workgroup % grid.x, workgroup / grid.x % grid.y, workgroup / grid.x / grid.y',
  inRange: 'all(global < extent.xyz)',
  index: 'global.x + extent.x * (global.y + extent.y * global.z)',
  rank: 'global.x + grid.x * size.x * (global.y + grid.y * size.y * global.z)',
};

const writeCode: CodeWriter = (usage, target, shape) => {
  const { params, types } = target;
  const { slots } = usage.program;
  const text = new UserEmitter(usage, target).emit();
  const lines = [KEEP];
  let binding = 1 + params.plan.bindings.length;
  for (const [name, length] of Object.entries(shape.memory)) lines.push(`const ${lengthName(name)} = ${length}u;`);
  slots.forEach(({ resource }, index) => {
    if (resource) lines.push(`@group(0) @binding(${binding++}) var gl_resource${index}: ${resource.wgsl};`);
  });
  usage.raises.forEach(({ list: slot }, index) => {
    if (slot === undefined) return;
    const { type, list } = slots[slot] as Slot;
    const names: ListNames = {
      slot,
      type: types.of(type),
      count: params.reference(slot + 1)?.join('0') as string,
      excess: `gl_raised[${excessWord(usage.raises, slot)}]`,
      live: params.count(slot),
      capacity: params.capacity(slot),
      raise: `gl_raise${index}`,
      store: (at, item) => params.store(slot, at, item),
    };
    lines.push((list as ListSupport).code(names));
  });
  text.add(`${lines.join('\n')}\n`);
  return text;
};

export function buildUserModule(
  code: UserCode,
  planned: ModulePlan,
  shape: Shape,
  plugins: readonly SourcePlugin[],
): Module {
  const { syntaxProblem } = code.program;
  if (syntaxProblem) misuse(code, syntaxProblem.token, syntaxProblem.message, SYNTAX_FIX);
  // Threads past the end skip `main`, but help to store the items of lists.
  const flushes = planned.usage.raises.map(({ list }) => (list === undefined ? '' : ` gl_flush${list}(gl_local);`));
  const entry = { ...(shape.flat ? FLAT : SOLID), ending: flushes.join('') };
  const module = code.metered(() => buildModule(code, planned, shape, plugins, writeCode, UserAccessors, entry));
  return { ...module, explain: explainerOf(module.text) };
}
