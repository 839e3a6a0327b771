// Where the subpath /cooperative plugs in, so that programs without it do not carry the splitter.
import { fail, type Site } from '../errors/error.ts';
import type { KernelCode } from './kernel-code.ts';
import type { Target } from './source-plugin.ts';
import type { WorkgroupMemory } from './workgroup-memory.ts';

/** A kernel that has been split at each `gridSync()`. Only the floors above know what a `Request` is. */
export interface Cooperation<Request = never> {
  /** What each step runs. */
  readonly code: KernelCode;
  start(request: Request): void;
}

type Splitter = (site: Site, target: Target, code: KernelCode, memory: WorkgroupMemory) => Cooperation;

export const extension: { splitter?: Splitter } = {};

export function requireSplitter(site: Site): Splitter {
  const fix = "Import the subpath '@gridlaunch/launch-core/cooperative' once, anywhere in your program.";
  return extension.splitter ?? fail(site, 'unsupported', 'cooperative launch is not loaded.', fix);
}
