import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { calmNode } from './calm.ts';
import { node } from './node.ts';

export const readText = (path) => readFileSync(path, 'utf8').replaceAll('\r\n', '\n');

/** The page's blocks in one language that are whole programs: they start with an import, and make a context. */
export function completeSnippets(page, language = 'js') {
  const block = new RegExp(`^\`{3}${language}\\n(.*?)^\`{3}$`, 'gms');
  const blocks = Array.from(readText(page).matchAll(block), ([, code]) => code);
  return blocks.filter((code) => code.startsWith('import ') && code.includes('createContext('));
}

const PLAIN = { NO_COLOR: '1', FORCE_COLOR: undefined };
const underNode = (program) => node([program], PLAIN);
export const calmly = (program) => calmNode([program], PLAIN);

/** Runs a program, each of whose `console.log` lines ends with a comment that says what it prints. */
export async function expectOutputOf(program, run = underNode) {
  const promised = Array.from(readText(program).matchAll(/^console\.log\(.*; \/\/ (.*)$/gm), ([, line]) => line);
  const { status, stdout, stderr } = await run(program);
  expect(status, stderr).toBe(0);
  expect(stdout.trim().split(/\r?\n/)).toEqual(promised);
}
