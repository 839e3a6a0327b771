import { brandOf } from '../util/brand.ts';

const HOLDERS: Partial<Record<string, string>> = {
  array: 'a DeviceArray',
  counted: 'a CountedArray',
  scalar: 'a DeviceScalar',
  value: 'a value',
};

/** Names a caller's value for an error message: `a DeviceArray of f32`, `"abc"`, `1.5`. */
export function describe(value: unknown): string {
  const brand = brandOf(value);
  if (brand === 'type') return `the type ${(value as { name: string }).name}`;
  if (brand && HOLDERS[brand]) return `${HOLDERS[brand]} of ${(value as { type: { name: string } }).type.name}`;
  if (brand) return `a gridlaunch ${brand}`;
  if (typeof value === 'string') return JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}…` : value);
  if (typeof value === 'bigint') return `${value}n`;
  if (typeof value === 'function') return 'a function';
  if (typeof value !== 'object' || value === null) return String(value);
  if (Array.isArray(value)) return `an array of length ${value.length}`;
  const name = value.constructor?.name || 'Object';
  return `${/^[AEIO]/.test(name) ? 'an' : 'a'} ${name === 'Object' ? 'object' : name}`;
}
