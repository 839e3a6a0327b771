import type { Device } from '../device/device.ts';
import { checkKeys, isRecord } from '../errors/checks.ts';
import { describe } from '../errors/describe.ts';
import { fail, invalid, type Site } from '../errors/error.ts';
import { checkFeatures } from '../kernel/bind-code.ts';
import type { Grid, GridConfig } from '../kernel/config.ts';
import type { Kernel } from '../kernel/kernel.ts';
import { inout, input, type Params } from '../kernel/params.ts';
import { checkWorkgroupBytes } from '../kernel/workgroup-memory.ts';
import type { DataType } from '../types/data-type.ts';
import { u32 } from '../types/scalars.ts';
import { checkName } from '../user-code/definitions.ts';
import { resolveConfig, show } from '../user-code/user-config.ts';
import { resolveLengths } from '../user-code/user-memory.ts';
import { BRAND } from '../util/brand.ts';
import { admitSource, metered } from '../wgsl/effort.ts';
import { shortKey } from '../wgsl/keys.ts';
import { MappedText } from '../wgsl/mapped-text.ts';
import { tokenize } from '../wgsl/tokenize.ts';
import { bufferParam } from './buffers.ts';
import { readInterface } from './interface.ts';
import { type Shader, shaderDispatch } from './shader-dispatch.ts';

/** The options of `kernelFromWgsl`. */
export interface ShaderOptions {
  /** Needed if the shader has several compute entry points. */
  readonly entryPoint?: string | undefined;
  /** Shown in errors. The default is `entryPoint`, or else `shader`. */
  readonly name?: string | undefined;
  /** Values for the shader's `override` declarations, by name. */
  readonly constants?: Readonly<Record<string, number | boolean>> | undefined;
}

function resolve(shader: Shader, site: Site, device: Device, config: GridConfig): Grid {
  const { workgroupSize, workgroupBytes, bindings } = shader;
  const grid = resolveConfig(site, device, config, workgroupSize, false);
  if (show(grid.workgroupSize) !== show(workgroupSize)) {
    const problem = `workgroupSize is ${show(grid.workgroupSize)}, but the shader's own is ${show(workgroupSize)}.`;
    fail(site, 'invalid-config', problem, 'Leave it out.');
  }
  if (config.cooperative)
    fail(site, 'invalid-config', 'a shader from kernelFromWgsl cannot be split.', 'Use defineKernel.');
  resolveLengths(site, new Set(), [], config.workgroupMemory, undefined);
  checkWorkgroupBytes(site, device.limits, workgroupBytes);
  checkFeatures(site, device, shader.features);
  const { maxBindGroups } = device.limits;
  const beyond = bindings.find(({ group }) => group >= maxBindGroups);
  if (beyond)
    fail(
      site,
      'unsupported',
      `${beyond.name} is in group ${beyond.group}, and this device's maxBindGroups is ${maxBindGroups}.`,
      'Use fewer groups.',
    );
  return { ...grid, workgroupBytes };
}

function paramsOf({ bindings, params }: Shader): Params {
  const entries = params.map((param, index) => {
    if ('check' in param) return [bindings[index]?.name, param];
    const { name, access, value, item = u32 } = param;
    return [name, value ?? (access === 'read_write' ? inout<DataType> : input)(item)];
  });
  return Object.fromEntries(entries);
}

function readShader(
  name: string,
  source: string,
  entryPoint: string | undefined,
  constants: NonNullable<ShaderOptions['constants']>,
): Shader {
  admitSource(source);
  const tokens = tokenize({ name, text: source });
  const reflected = readInterface({ name }, tokens, entryPoint, constants);
  // The compiler gets the same tokens with a source map, so that positions do not depend on how the file was saved.
  const text = new MappedText();
  for (const token of tokens) text.addToken(token.gap + token.text, token);
  return {
    ...reflected,
    key: shortKey(JSON.stringify([source, name, reflected.entryPoint, reflected.constants])),
    text,
    params: reflected.bindings.map((each) =>
      'resource' in each ? each.resource : bufferParam(each.name, each.access, each.layout),
    ),
  };
}

/**
 * Makes a kernel of an existing compute shader, unchanged. Its arguments are named as its bindings are, and checked
 * against them. `items` only picks enough workgroups: the shader must guard its own bounds.
 */
export function kernelFromWgsl(source: string, options: ShaderOptions = {}): Kernel {
  const own = { name: 'kernelFromWgsl' };
  if (typeof source !== 'string') invalid(own, `the source is ${describe(source)}.`, 'Pass the WGSL as a string.');
  checkKeys(own, options, 'option', ['entryPoint', 'name', 'constants']);
  const { entryPoint, name = entryPoint ?? 'shader', constants = {} } = options;
  checkName(own, name);
  if (!isRecord(constants))
    invalid(own, `constants is ${describe(constants)}.`, 'Pass an object that maps names to numbers.');

  const shader = metered({ name }, 0, () => readShader(name, source, entryPoint, constants));
  return {
    [BRAND]: 'kernel',
    name,
    params: paramsOf(shader),
    errors: {},
    defaults: { workgroupSize: shader.workgroupSize },
    resolve: (site, { device }, config) => resolve(shader, site, device, config),
    dispatch: (...launch) => shaderDispatch(shader, name, ...launch),
  };
}
