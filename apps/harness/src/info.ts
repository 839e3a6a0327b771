import type { Context } from '@gridlaunch/launch-core';
import type { ProfileName } from '@gridlaunch/testing';
import type { Finding, Session } from './command.ts';
import { grouped, table } from './table.ts';

export interface Abilities {
  readonly profile: ProfileName;
  readonly features: readonly string[];
  readonly subgroupSize: { readonly min: number | undefined; readonly max: number | undefined } | null;
  readonly limits: Readonly<Record<string, number>>;
}

export function abilitiesOf(gpu: Context, profile: ProfileName = 'native'): Abilities {
  const { subgroupMinSize: min, subgroupMaxSize: max } = gpu.device.adapterInfo;
  const subgroupSize = gpu.features.has('subgroups') ? { min, max } : null;
  const limits = Object.entries(gpu.limits).filter((entry): entry is [string, number] => typeof entry[1] === 'number');
  return { profile, features: [...gpu.features].sort(), subgroupSize, limits: Object.fromEntries(limits) };
}

export function describeSubgroups({ subgroupSize }: Abilities): string {
  return subgroupSize ? [...new Set([subgroupSize.min, subgroupSize.max])].join(' to ') : 'no subgroups';
}

export async function info({ gpu, settings }: Session): Promise<Finding> {
  const result = abilitiesOf(gpu, settings.profiles?.[0]);
  const text = [
    `Features: ${result.features.join(', ') || 'none'}`,
    `Subgroup size: ${describeSubgroups(result)}`,
    '',
    table(Object.entries(result.limits).map(([name, value]) => [name, grouped(value)])),
  ].join('\n');
  return { ok: true, result, text };
}
