// The errors that only the device can find.
import { GridlaunchError, resite, type Site } from '../errors/error.ts';
import type { Block } from '../memory/block.ts';
import type { Rejection } from '../memory/guarded.ts';
import { NO_REGIONS, type Operation } from './operation.ts';

const MEMORY_FIX = 'Dispose arrays that are no longer needed, or work on smaller pieces.';

export function allocationError(site: Site, { size, rejection }: Block): GridlaunchError {
  const problem = `the device could not provide a buffer of ${size} bytes: ${rejection?.message}`;
  return new GridlaunchError(site, 'out-of-memory', problem, MEMORY_FIX, { cause: rejection?.cause });
}

export function rejectionError(site: Site, { outOfMemory, message, cause }: Rejection): GridlaunchError {
  if (outOfMemory)
    return new GridlaunchError(site, 'out-of-memory', `the device ran out of memory: ${message}`, MEMORY_FIX, {
      cause,
    });
  const fix = 'Check that every wrapped buffer belongs to this device, and is neither destroyed nor mapped.';
  return new GridlaunchError(site, 'invalid-argument', `the device rejected the work: ${message}`, fix, { cause });
}

export function lossError(site: Site, reason: string): GridlaunchError {
  return new GridlaunchError(
    site,
    'device-lost',
    `the device was lost: ${reason}`,
    'Create a new context, and upload the data again.',
  );
}

/** The failure that began it all. */
export function rootOf(error: GridlaunchError): GridlaunchError {
  return error.code === 'dependency-failed' ? (error.cause as GridlaunchError) : error;
}

export function dependencyError(site: Site, upstream: GridlaunchError, link = 'its input'): GridlaunchError {
  if (upstream.code === 'device-lost') return resite(site, upstream);
  const cause = rootOf(upstream);
  const label = cause.label === undefined ? '' : ` (${cause.label})`;
  const problem = `${link} depends on ${cause.operation}${label}, which failed with ${cause.code}.`;
  const fix = 'Fix that error, which is the cause of this one. Or overwrite the input, or accept it with clearError().';
  return new GridlaunchError(site, 'dependency-failed', problem, fix, { cause });
}

export function abortError(site: Site, { reason }: AbortSignal): GridlaunchError {
  return new GridlaunchError(site, 'aborted', 'its signal was aborted.', 'Launch it again.', { cause: reason });
}

/** Fails an operation whose device is lost, or one of whose buffers is known not to exist. */
export function checkStorage({ outcome, uses = NO_REGIONS }: Operation, loss: string | undefined): void {
  if (loss !== undefined) outcome.fail(lossError(outcome.site, loss));
  for (const { block } of uses) if (block.rejection) outcome.fail(allocationError(outcome.site, block));
}
