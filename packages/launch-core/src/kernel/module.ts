// Assembles the WGSL module of one kernel for one way of binding and launching it.

import { SYNTAX_FIX } from '../device/pipeline.ts';
import { fail } from '../errors/error.ts';
import { emit } from '../wgsl/emit.ts';
import type { MappedText } from '../wgsl/mapped-text.ts';
import type { Slot } from '../wgsl/slots.ts';
import { locate } from '../wgsl/source.ts';
import { TypeNames } from '../wgsl/type-names.ts';
import { lengthName } from '../wgsl/unsized.ts';
import { Accessors } from './accessors.ts';
import type { Shape } from './config.ts';
import { entryPoint } from './entry-point.ts';
import type { PluginReport } from './kernel.ts';
import type { KernelCode } from './kernel-code.ts';
import type { ListNames, ListSupport } from './params.ts';
import type { ModulePlan } from './probes.ts';
import { excessWord, raiseBinding, raiseFunctions } from './raise.ts';
import { SourceHooks } from './source-hooks.ts';
import type { SourcePlugin } from './source-plugin.ts';

export interface Module {
  readonly text: MappedText;
  /** Bound last: after the uniform block, the arrays, the textures and samplers, and the report of raises. */
  readonly reports: readonly PluginReport[];
}

export function buildModule(
  code: KernelCode,
  { usage, plan, info }: ModulePlan,
  shape: Shape,
  plugins: readonly SourcePlugin[],
): Module {
  const hooks = new SourceHooks(code, info, plugins);
  const { program } = code;
  const { main, syntaxProblem, slots } = program;
  if (syntaxProblem)
    fail(code, 'compile-failed', syntaxProblem.message, SYNTAX_FIX, { location: locate(syntaxProblem.token) });

  const types = new TypeNames();
  const params = new Accessors(code, plan, types);
  const text = emit(program, usage, {
    types,
    params,
    guard: (node) => hooks.guard(node),
    lower: (token, args) => hooks.lower(token, args),
  });

  const lines = [`@group(0) @binding(0) var<uniform> gl_params: array<vec4u, ${code.wordCount / 4}>;`];
  plan.bindings.forEach(({ element, writable }, index) => {
    const type = `array<${typeof element === 'string' ? element : types.of(element)}>`;
    lines.push(
      `@group(0) @binding(${index + 1}) var<storage${writable ? ', read_write' : ''}> gl_buffer${index}: ${type};`,
    );
  });
  let binding = 1 + plan.bindings.length;
  for (const [name, length] of Object.entries(shape.memory)) lines.push(`const ${lengthName(name)} = ${length}u;`);
  slots.forEach(({ resource }, index) => {
    if (resource) lines.push(`@group(0) @binding(${binding++}) var gl_resource${index}: ${resource.wgsl};`);
  });
  const lists = usage.raises.flatMap(({ list: slot }, index) => {
    if (slot === undefined) return [];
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
    return slot;
  });
  lines.push(params.functions());
  lines.push(raiseFunctions(usage.raises, types));
  text.add(lines.join('\n') + types.declarations());

  const takesThread = !main?.name || main.tokens[main.tokens.indexOf(main.name) + 2]?.text !== ')';
  const needs = {
    collective: !!main && usage.collective.has(main),
    subgroups: usage.features.has('subgroups'),
    takesThread,
    lists,
    raises: usage.raises.length > 0,
  };
  // What the compiler can find wrong in here is the signature of main.
  text.add(entryPoint(shape, needs), main?.name);

  const reports = hooks.transform(text);
  [...(usage.raises.length > 0 ? [raiseBinding(usage.raises)] : []), ...reports].forEach(({ name, type }, index) => {
    text.add(`\n@group(0) @binding(${binding + index}) var<storage, read_write> ${name}: ${type};`);
  });
  return { text, reports };
}
