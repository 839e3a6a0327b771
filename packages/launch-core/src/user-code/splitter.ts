// Where the subpath /cooperative plugs in, so that programs without it do not carry the splitter.

import { fail, type Site } from '../errors/error.ts';
import type { Cooperation } from '../kernel/cooperation.ts';
import type { Target } from '../kernel/source-plugin.ts';
import type { WorkgroupMemory } from '../kernel/workgroup-memory.ts';
import type { UserCode } from './user-code.ts';

type Splitter = (site: Site, target: Target, code: UserCode, memory: WorkgroupMemory) => Cooperation;

export const extension: { splitter?: Splitter } = {};

export function requireSplitter(site: Site): Splitter {
  const fix = "Import the subpath '@gridlaunch/launch-core/cooperative' once, anywhere in your program.";
  return extension.splitter ?? fail(site, 'unsupported', 'cooperative launch is not loaded.', fix);
}
