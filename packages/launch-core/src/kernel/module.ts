// Assembles the WGSL module of one kernel for one way of binding and launching it.

import type { PipelineSource } from '../device/pipeline.ts';
import { type EmitTarget, Emitter } from '../wgsl/emit.ts';
import type { MappedText } from '../wgsl/mapped-text.ts';
import { TypeNames } from '../wgsl/type-names.ts';
import type { Usage } from '../wgsl/usage.ts';
import { Accessors } from './accessors.ts';
import type { Shape } from './config.ts';
import { entryPoint, FLAT } from './entry-point.ts';
import type { PluginReport } from './kernel.ts';
import type { KernelCode } from './kernel-code.ts';
import type { ModulePlan } from './probes.ts';
import { SourceHooks } from './source-hooks.ts';
import type { SourcePlugin } from './source-plugin.ts';

export interface Module {
  readonly text: MappedText;
  readonly explain?: PipelineSource['explain'];
  /**
   * The plugins' bindings. They come last: after the uniform block, the arrays, the textures and samplers, and the
   * report of raises.
   */
  readonly reports: readonly PluginReport[];
}

/** Writes the kernel's own declarations, and any that only they need. */
export type CodeWriter = (
  usage: Usage,
  target: EmitTarget & { readonly params: Accessors },
  shape: Shape,
) => MappedText;

export function buildModule(
  code: KernelCode,
  { usage, plan, info }: ModulePlan,
  shape: Shape,
  plugins: readonly SourcePlugin[],
  write: CodeWriter = (usage, target) => new Emitter(usage, target).emit(),
  Params = Accessors,
  entry = FLAT,
): Module {
  const hooks = new SourceHooks(code, info, plugins);
  const { main, slots } = code.program;
  const types = new TypeNames();
  const params = new Params(code, plan, types);
  const text = write(
    usage,
    {
      types,
      params,
      guard: (node) => hooks.guard(node),
      lower: (token, args) => hooks.lower(token, args),
    },
    shape,
  );

  const lines = [`@group(0) @binding(0) var<uniform> gl_params: array<vec4u, ${code.wordCount / 4}>;`];
  plan.bindings.forEach(({ element, writable }, index) => {
    const type = `array<${typeof element === 'string' ? element : types.of(element)}>`;
    lines.push(
      `@group(0) @binding(${index + 1}) var<storage${writable ? ', read_write' : ''}> gl_buffer${index}: ${type};`,
    );
  });
  lines.push(params.functions());
  const raises = usage.raises.length > 0;
  if (raises) lines.push(code.raising.functions(usage.raises, types));
  text.add(lines.join('\n') + types.declarations());

  const takesThread = !main?.name || main.tokens[main.tokens.indexOf(main.name) + 2]?.text !== ')';
  const needs = {
    collective: !!main && usage.collective.has(main),
    subgroups: usage.features.has('subgroups'),
    takesThread,
    raises,
  };
  // Errors in the entry point are located at `main`, since its signature is all that the compiler can find wrong there.
  text.add(entryPoint(shape, needs, entry), main?.name);

  const binding = 1 + plan.bindings.length + slots.filter(({ resource }) => resource).length;
  const reports = hooks.transform(text);
  [...(raises ? [{ name: 'gl_raised', type: 'array<atomic<u32>>' }] : []), ...reports].forEach(
    ({ name, type }, index) => {
      text.add(`\n@group(0) @binding(${binding + index}) var<storage, read_write> ${name}: ${type};`);
    },
  );
  return { text, reports };
}
