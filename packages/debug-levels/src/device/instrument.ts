// Turns probes and indices into calls of the reporting code.
import { GridlaunchError, type Plugin } from '@gridlaunch/launch-core';
import type { IndexUse, ModuleInfo, ModuleSource, Probe, SourceChanges } from '@gridlaunch/launch-core/abi';
import { showText } from '../log/show.ts';
import { noticeOnce } from '../log/sink.ts';
import { conversionsOf, type Format, parseFormat } from './format.ts';
import { BINDING, layoutOf } from './layout.ts';
import { EPILOGUE, parameterType, reportCode } from './report.wgsl.ts';
import { addSite, sitesOf } from './sites.ts';

const USAGE = { assert: 'assert(condition, "format", values…)', printf: 'printf("format", values…)' };

function canReport({ freeBindings }: ModuleInfo): boolean {
  return freeBindings > 0;
}

function formatOf({ module, name, location }: Probe, quoted: string | undefined, given: number): Format {
  try {
    if (quoted === undefined) throw new Error(`${name} has no arguments.`);
    const format = parseFormat(quoted);
    const wanted = conversionsOf(format).length;
    if (wanted !== given) throw new Error(`the format takes ${wanted} values, but is given ${given}.`);
    return format;
  } catch (error) {
    const fix = `Write ${USAGE[name]}, with one of %u, %d, %x, %f, %e or %g for each value, and %% for a per cent sign.`;
    throw new GridlaunchError({ name: module.kernelName }, 'compile-failed', (error as Error).message, fix, {
      location,
    });
  }
}

function lowerProbe(probe: Probe): string | undefined {
  const { module, name, args, location } = probe;
  if (!canReport(module)) return undefined;
  const condition = name === 'assert' ? args[0] : 'false';
  const [quoted = name === 'assert' && condition ? '""' : undefined, ...values] = args.slice(name === 'assert' ? 1 : 0);
  const format = formatOf(probe, quoted, values.length);
  const converted = conversionsOf(format).map((conversion, at) =>
    conversion.isWide ? `bitcast<vec2u>(${values[at]})` : `${parameterType(conversion)}(${values[at]})`,
  );
  const report = `gl_debugSite${addSite(module, { kind: name, format, location })}(${converted.join(', ')})`;
  // An assert becomes one statement, so that it can stand in a `for` header. `||` computes its values only if the
  // condition is false.
  return name === 'assert' ? `_ = (${condition}) || ${report}` : report;
}

function guardIndex({ module, array, kind, length, location }: IndexUse): [string, string] | undefined {
  if (!canReport(module)) return undefined;
  // `load4` may name a last group that is only partly filled, since reading past the items does no harm. `store4` may
  // not.
  const end = { item: length, load4: `(${length} + 3) / 4`, store4: `${length} / 4` }[kind];
  return ['gl_debugIndex(', `, ${end}, ${length}, ${addSite(module, { kind, array, location })})`];
}

function transformSource({ module }: ModuleSource): SourceChanges | undefined {
  const kernel = showText(module.kernelName);
  if (!canReport(module)) {
    noticeOnce(
      `${kernel} uses every storage binding, so it has no bounds checks, assert or printf, which need one to report through. ` +
        'Pass arrays of one type as subarrays of one array, which share a binding.',
    );
  } else if (module.probesErased) {
    noticeOnce(`${kernel} has no assert or printf, because ${module.probesErased}.`);
  }
  const sites = sitesOf(module);
  if (sites.length === 0) return undefined;
  const layout = layoutOf(sites);
  const binding = { name: BINDING, type: 'array<atomic<u32>>', byteLength: 4 * layout.words };
  return { append: reportCode(sites, layout), epilogue: EPILOGUE, bindings: [binding] };
}

export const instrumentation: Partial<Plugin> = { lowerProbe, guardIndex, transformSource };
