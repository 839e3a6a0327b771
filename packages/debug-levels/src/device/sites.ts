import type { SourceLocation } from '@gridlaunch/launch-core';
import type { IndexUse, ModuleInfo } from '@gridlaunch/launch-core/abi';
import { type Format, wordsIn } from './format.ts';

/** A place in a module that can report. It is known there by its number, from 1. */
export type Site = { readonly location: SourceLocation } & (
  | { readonly kind: 'assert' | 'printf'; readonly format: Format }
  | Pick<IndexUse, 'kind' | 'array'>
);

const sites = new WeakMap<ModuleInfo, Site[]>();

export function sitesOf(module: ModuleInfo): readonly Site[] {
  return sites.get(module) ?? [];
}

export function addSite(module: ModuleInfo, site: Site): number {
  if (!sites.has(module)) sites.set(module, []);
  return (sites.get(module) as Site[]).push(site);
}

/** How many words a site reports besides its number and thread. A bad index reports itself and the array's length. */
export function valueWords(site: Site): number {
  return 'format' in site ? wordsIn(site.format) : 2;
}
