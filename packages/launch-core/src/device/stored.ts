// Arrays and scalars as the floors below them see them: items of a type, in some regions of a device.
import { invalid, type Site } from '../errors/error.ts';
import type { Region } from '../memory/region.ts';
import type { DataType } from '../types/data-type.ts';
import { u32 } from '../types/scalars.ts';
import { BRAND } from '../util/brand.ts';
import type { Device } from './device.ts';

/** A count on the device that bounds an array. The first `skip` of the items that it counts lie before the array. */
export interface CountSource {
  readonly region: Region;
  readonly skip: number;
}

/** How many items of a counted array are live: the least that its capacity and any of the sources allow. */
export interface LiveCount {
  readonly sources: readonly CountSource[];
  /** Whether the array is a part of a counted one, so that its own count is stored nowhere. */
  readonly isDerived: boolean;
}

export interface Stored {
  readonly [BRAND]: 'array' | 'scalar' | 'counted';
  readonly type: DataType;
  readonly home: Device;
  /** The items, one region for each chunk. */
  readonly regions: readonly Region[];
  readonly live: LiveCount | undefined;
  readonly disposed: boolean;
}

/** Words that something else holds, as an argument of a kernel. */
export function storedIn(home: Device, kind: 'array' | 'scalar', region: Region): Stored {
  return { [BRAND]: kind, type: u32, home, regions: [region], live: undefined, disposed: false };
}

export function checkAlive(site: Site, device: Device, what: string, data: Stored): void {
  device.checkOpen(site);
  if (data.home !== device) {
    const fix = 'Upload it to this one, or wrap its buffer if they share a device.';
    invalid(site, `${what} belongs to another context.`, fix);
  }
  if (data.disposed) {
    invalid(site, `${what} has been disposed.`, 'Dispose it after its last use, or return it from its scope.');
  }
}

/**
 * Whether the caller has mapped the buffer. Asking costs as much as the rest of a launch, so only a batch's first call
 * does; the device refuses the others.
 */
export function isMapped({ block }: Region): boolean {
  return block.exposed && block.idle && block.buffer.mapState !== 'unmapped';
}

/** Requires what the context's own buffers always have, but a wrapped one may lack. */
export function checkUsage(site: Site, what: string, region: Region, flag: number, flagName: string): void {
  if (!(region.block.usage & flag)) {
    invalid(site, `the buffer of ${what} lacks the usage ${flagName}.`, `Create it with GPUBufferUsage.${flagName}.`);
  }
  if (isMapped(region)) invalid(site, `the buffer of ${what} is mapped.`, 'Unmap it first.');
}
