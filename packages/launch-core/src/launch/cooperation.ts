// Where the subpath /cooperative plugs in, so that programs without it do not carry the splitter.
import type { Runtime } from '../context/runtime.ts';
import { fail, type Site } from '../errors/error.ts';
import type { KernelCode } from '../kernel/kernel-code.ts';
import type { LaunchRequest } from './start.ts';
import type { WorkgroupMemory } from './workgroup-memory.ts';

/** A kernel that has been split at each `gridSync()`. */
export interface Cooperation {
  /** What each step runs. */
  readonly code: KernelCode;
  start(request: LaunchRequest): void;
}

type Splitter = (site: Site, runtime: Runtime, code: KernelCode, memory: WorkgroupMemory) => Cooperation;

export const extension: { splitter?: Splitter } = {};

export function requireSplitter(site: Site): Splitter {
  const fix = "Import the subpath '@gridlaunch/launch-core/cooperative' once, anywhere in your program.";
  return extension.splitter ?? fail(site, 'unsupported', 'cooperative launch is not loaded.', fix);
}
