import type { Finding, Session } from './command.ts';
import { grouped, table } from './table.ts';

export async function info({ gpu, settings }: Session): Promise<Finding> {
  const { subgroupMinSize: min, subgroupMaxSize: max } = gpu.device.adapterInfo;
  const features = [...gpu.features].sort();
  const subgroupSize = gpu.features.has('subgroups') ? { min, max } : null;
  const limits = Object.entries(gpu.limits).filter((entry): entry is [string, number] => typeof entry[1] === 'number');
  const text = [
    `Features: ${features.join(', ') || 'none'}`,
    `Subgroup size: ${subgroupSize ? [...new Set([min, max])].join(' to ') : 'no subgroups'}`,
    '',
    table(limits.map(([name, value]) => [name, grouped(value)])),
  ].join('\n');
  return {
    ok: true,
    result: { profile: settings.profiles?.[0] ?? 'native', features, subgroupSize, limits: Object.fromEntries(limits) },
    text,
  };
}
