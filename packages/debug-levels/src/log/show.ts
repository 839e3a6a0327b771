import type { CountedArray, DeviceArray, Size3, TypedValue } from '@gridlaunch/launch-core';
import { describe, kindOf } from '@gridlaunch/launch-core/abi';

const MAX_LISTED = 16;

export function showSize(size: Size3): string {
  return size.join('×').replace(/(×1)+$/, '');
}

/** Writes a name or a label so that it cannot break the log's line. */
export function showText(text: string): string {
  return JSON.stringify(text).slice(1, -1);
}

/** An item or an argument, on one line. Device data is described, and not read. */
export function show(value: unknown): string {
  const {
    type,
    length,
    capacity,
    value: plain,
  } = (value ?? {}) as DeviceArray & Pick<CountedArray, 'capacity'> & Pick<TypedValue, 'value'>;
  const kind = kindOf(value);
  if (kind === 'array') return `${type.name}[${length}]`;
  if (kind === 'counted') return `${type.name}[≤${capacity}]`;
  if (kind === 'scalar') return `${type.name} on the device`;
  if (kind === 'value') return show(plain);
  if (typeof value === 'bigint') return `${value}`;
  if (Object.is(value, -0)) return '-0';
  if (Array.isArray(value))
    return `[${value.slice(0, MAX_LISTED).map(show).join(', ')}${length > MAX_LISTED ? ', …' : ''}]`;
  if (value?.constructor !== Object) return describe(value);
  return `{${Object.entries(value)
    .map(([name, field]) => ` ${showText(name)}: ${show(field)}`)
    .join(',')} }`;
}
