// What a shader's text says about one of its entry points.

import type { Size3 } from '../device/dispatch.ts';
import { SYNTAX_FIX } from '../device/pipeline.ts';
import { describe } from '../errors/describe.ts';
import { fail, invalid, type Site } from '../errors/error.ts';
import { type ResourceParam, sampledTexture, samplerOf, storageTexture } from '../kernel/resources.ts';
import { evaluate } from '../user-code/evaluate.ts';
import { type Layout, Meanings } from '../user-code/layout.ts';
import { workgroupBytesOf } from '../user-code/user-memory.ts';
import { UserProgram } from '../user-code/user-program.ts';
import { misuse } from '../user-code/user-usage.ts';
import { readAttributes, readDeclared, type Tokens, templateArguments } from '../user-code/variables.ts';
import type { Declaration } from '../wgsl/declarations.ts';
import { locate } from '../wgsl/source.ts';
import type { Token } from '../wgsl/tokenize.ts';

export type BufferAccess = 'uniform' | 'read' | 'read_write';

export type ShaderBinding = {
  readonly name: string;
  readonly group: number;
  readonly binding: number;
} & ({ readonly access: BufferAccess; readonly layout: Layout } | { readonly resource: ResourceParam });

export interface ShaderInterface {
  readonly entryPoint: string;
  readonly workgroupSize: Size3;
  readonly workgroupBytes: number;
  /** The bindings that the entry point uses. */
  readonly bindings: readonly ShaderBinding[];
  /** The names of all the module's bindings. */
  readonly names: readonly string[];
  /** The device features that its `enable` directives ask for. */
  readonly features: ReadonlyMap<string, Token>;
  /** The values of the overrides, by the keys that the pipeline wants. */
  readonly constants: Record<string, number>;
  readonly neighbours: ReadonlySet<string>;
}

const FEATURES: Partial<Record<string, string>> = { f16: 'shader-f16', subgroups: 'subgroups' };

function findEntry(site: Site, { declarations }: UserProgram, wanted: string | undefined): Declaration {
  const entries = declarations.filter(
    ({ keyword, tokens }) => keyword === 'fn' && readAttributes(tokens)[0].has('compute'),
  );
  const matches = entries.filter(({ name }) => wanted === undefined || name?.text === wanted);
  if (matches.length === 1) return matches[0] as Declaration;
  if (entries.length === 0)
    invalid(site, 'the shader has no compute entry point.', 'Mark one with @compute, or use defineKernel.');
  return invalid(
    site,
    `entryPoint is ${describe(wanted)}.`,
    `Name one of ${entries.map(({ name }) => name?.text).join(', ')}.`,
  );
}

function reachedFrom(program: UserProgram, entry: Declaration): Set<Declaration> {
  const reached = new Set([entry]);
  for (const declaration of reached) {
    for (const node of program.resolved(declaration).nodes) if (node.kind === 'declared') reached.add(node.declaration);
  }
  return reached;
}

function resourceOf(site: Site, program: UserProgram, written: Tokens): ResourceParam {
  let type = written;
  for (let hops = 0; hops < program.declarations.length; hops++) {
    const alias = program.declaredIn(program.kernel, type[0]?.text ?? '');
    if (alias?.keyword !== 'alias') break;
    type = readDeclared(alias.tokens).value;
  }
  const wgsl = type.map(({ text }) => text).join('');
  if (wgsl === 'sampler' || wgsl === 'sampler_comparison') return samplerOf(wgsl);
  const [, isStorage, isDepth, isMultisampled, shape] =
    /^texture_(storage_)?(depth_)?(multisampled_)?((?:\dd|cube)(?:_array)?)\b/.exec(wgsl) ?? [];
  if (!shape)
    fail(
      site,
      'unsupported',
      `a binding of the type ${wgsl} cannot be launched.`,
      'Use buffers, textures and samplers.',
      { location: written[0] && locate(written[0]) },
    );
  const dimension = shape.replace('_', '-') as GPUTextureViewDimension;
  const [first, access] = templateArguments(type).map(([token]) => token?.text);
  if (isStorage) return storageTexture(first as GPUTextureFormat, { dimension, access: access as 'read' });
  return sampledTexture(wgsl, isDepth ? 'depth' : (first ?? ''), dimension, !!isMultisampled);
}

function constantsOf(
  site: Site,
  program: UserProgram,
  given: Readonly<Record<string, number | boolean>>,
  meanings: Meanings,
): Record<string, number> {
  const entries = Object.entries(given).map(([name, value]) => {
    const declaration = program.declaredIn(program.kernel, name);
    if (declaration?.keyword !== 'override')
      invalid(site, `the shader has no override named ${describe(name)}.`, 'Leave it out of constants.');
    if (!Number.isFinite(value) && typeof value !== 'boolean')
      invalid(site, `the constant ${name} is ${describe(value)}.`, 'Pass a number or a boolean.');
    const [id] = readDeclared(declaration.tokens).attributes.get('id') ?? [];
    return [id ? evaluate(id, meanings) : name, Number(value)];
  });
  return Object.fromEntries(entries);
}

export function readInterface(
  site: Site,
  tokens: Token[],
  wanted: string | undefined,
  given: Readonly<Record<string, number | boolean>>,
): ShaderInterface {
  const program = new UserProgram([{ name: site.name, errors: {}, prefix: '', parts: [tokens] }], []);
  const { syntaxProblem, kernel, declarations } = program;
  if (syntaxProblem) misuse(site, syntaxProblem.token, syntaxProblem.message, SYNTAX_FIX);
  const meanings = new Meanings(
    (name) => program.declaredIn(kernel, name),
    ({ text }) => (Object.hasOwn(given, text) ? Number(given[text]) : undefined),
  );
  const constants = constantsOf(site, program, given, meanings);
  const entry = findEntry(site, program, wanted);
  const reached = reachedFrom(program, entry);
  const number = (expression: Tokens | undefined, where: Token, what: string): number =>
    evaluate(expression ?? [], meanings) ??
    misuse(
      site,
      expression?.[0] ?? where,
      `${what} cannot be worked out.`,
      'Write it as integer arithmetic, and give its overrides in constants.',
    );

  const variables = declarations.flatMap((declaration) => {
    const { name, ...declared } = readDeclared(declaration.keyword === 'var' ? declaration.tokens : []);
    return name && declared.attributes.has('binding') ? { ...declared, name, isUsed: reached.has(declaration) } : [];
  });
  const bindings = variables
    .filter(({ isUsed }) => isUsed)
    .map(({ name, attributes, modes: [space, mode = 'read'], type }): ShaderBinding => {
      const [group, binding] = ['group', 'binding'].map((key) =>
        number(attributes.get(key)?.[0], name, `the ${key} of ${name.text}`),
      ) as [number, number];
      if (!space) return { name: name.text, group, binding, resource: resourceOf(site, program, type) };
      const layout =
        meanings.layoutOf(type) ??
        misuse(
          site,
          type[0] ?? name,
          `the type of ${name.text} cannot be worked out.`,
          'Declare it, with array lengths of integer arithmetic.',
        );
      return { name: name.text, group, binding, access: (space === 'uniform' ? space : mode) as BufferAccess, layout };
    });

  const name = entry.name as Token;
  const sides = readAttributes(entry.tokens)[0].get('workgroup_size') ?? [[]];
  const [x = 1, y = 1, z = 1] = sides.map((side) => number(side, name, 'the workgroup size'));
  const enabled = declarations.filter(({ keyword }) => keyword === 'enable').flatMap((directive) => directive.tokens);
  return {
    entryPoint: name.text,
    workgroupSize: [x, y, z],
    workgroupBytes: workgroupBytesOf(reached, () => meanings),
    bindings,
    names: variables.map((variable) => variable.name.text),
    features: new Map(
      enabled.flatMap((token) =>
        Object.hasOwn(FEATURES, token.text) ? [[FEATURES[token.text] as string, token]] : [],
      ),
    ),
    constants,
    neighbours: program.neighbours,
  };
}
