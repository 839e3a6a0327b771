import { type d, isTgpuFn, type TgpuFn, tgpu } from 'typegpu';
import { describe, type Site } from '../abi.ts';
import { type Bool, bool, type DataType, type DeviceFn, deviceFn, GridlaunchError, wgsl } from '../index.ts';
import { convertSchema, type TypeOfSchema } from './schemas.ts';

/** The parameters of a device function with TypeGPU's argument schemas. */
export type ParamsOf<Args> = { readonly [At in keyof Args & `${number}` as `arg${At}`]: TypeOfSchema<Args[At]> };
/** What a device function with TypeGPU's return schema returns. */
export type ReturnOf<S> = S extends d.Bool ? Bool : S extends d.Void ? undefined : TypeOfSchema<S>;

interface Translation {
  /** What the WGSL calls each of the things that were asked for. */
  readonly names: string[];
  readonly declarations: readonly { readonly name: string | undefined; readonly code: string }[];
}

function resolve(site: Site, items: readonly object[]): ReturnType<typeof tgpu.resolveWithContext> {
  const externals = Object.fromEntries(items.map((item, at) => [`item${at}`, item]));
  try {
    // These names end in a serial number, so that no parameter of ours can hide one.
    return tgpu.resolveWithContext({ template: `\n${Object.keys(externals).join(' ')}`, externals, names: 'random' });
  } catch (cause) {
    const problem = `TypeGPU could not make WGSL of it. ${(cause as Error).message.replace(/\.?$/, '.')}`;
    const fix = "Correct the function. It needs 'use gpu', and a build with unplugin-typegpu.";
    throw new GridlaunchError(site, 'compile-failed', problem, fix, { cause });
  }
}

function translate(site: Site, items: readonly object[]): Translation {
  const { code, declarations, usedBindGroupLayouts } = resolve(site, items);
  if (usedBindGroupLayouts.length > 0) {
    const fix = 'Make the value a parameter, and pass it in a wgsl template.';
    throw new GridlaunchError(site, 'unsupported', 'the function uses a buffer, a texture or a sampler.', fix);
  }
  return { names: code.slice(code.lastIndexOf('\n') + 1).split(' '), declarations };
}

/**
 * The device function that runs `fn`, as an operator, a predicate or a continuation, or from any `wgsl` template. What
 * `fn` calls comes with it, and the constants that it captures are fixed now. It may use no buffer, texture or sampler.
 */
export function deviceFnFromTgpu<Args extends d.BaseData[], Return extends d.BaseData>(fn: {
  readonly resourceType: 'function';
  readonly shell: { readonly argTypes: Args; readonly returnType: Return };
}): DeviceFn<ParamsOf<Args>, ReturnOf<Return>, Record<never, never>>;
export function deviceFnFromTgpu(fn: unknown): DeviceFn {
  const site = { name: 'deviceFnFromTgpu' };
  if (!isTgpuFn(fn)) {
    const problem = typeof fn === 'function' ? 'the function has no schemas.' : `the function is ${describe(fn)}.`;
    throw new GridlaunchError(
      site,
      'invalid-argument',
      problem,
      'Give it a shell, as in tgpu.fn([d.f32], d.bool)(fn).',
    );
  }
  const { argTypes, returnType } = (fn as TgpuFn).shell;
  const structs = new Map<d.WgslStruct, DataType>();
  const convert = (what: string, schema: d.BaseData): DataType =>
    convertSchema(site, what, schema, (key, type) => structs.set(key, type));
  const params = Object.fromEntries(argTypes.map((schema, at) => [`arg${at}`, convert(`arg${at}`, schema)]));
  const isVoid = returnType.type === 'void';
  const returns = isVoid ? undefined : returnType.type === 'bool' ? bool : convert('result', returnType);

  const { names, declarations } = translate(site, [fn, ...structs.keys()]);
  const [name, ...structNames] = names as [string, ...string[]];
  // WGSL tells structs apart by their names, so TypeGPU's declarations of those in the signature give way to aliases.
  const kept = declarations.filter((each) => !structNames.includes(each.name as string));
  const module = [...structs.values()].reduce(
    (before, type, at) => wgsl`${before} alias ${wgsl.raw(structNames[at] as string)} = ${type};`,
    wgsl.raw(kept.map(({ code }) => code).join('\n\n')),
  );
  const call = wgsl.raw(`${isVoid ? '' : 'return '}${name}(${Object.keys(params).join(', ')});`);
  return deviceFn({ name: name.replace(/_\d+$/, ''), params, returns, code: wgsl`${module} ${call}` });
}
