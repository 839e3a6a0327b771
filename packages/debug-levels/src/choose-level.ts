import { GridlaunchError } from '@gridlaunch/launch-core';
import { type DebugLevel, LEVELS } from './levels.ts';

/** What matters here of Node's `process`. */
export interface Process {
  readonly env: Readonly<Record<string, string | undefined>>;
  readonly execArgv: readonly string[];
}

const NAMES = Object.keys(LEVELS) as DebugLevel[];
const ALIASED = NAMES.slice(NAMES.indexOf('log'));
const CONDITION = /^gridlaunch-debug-/i;
const VARIABLE = 'GRIDLAUNCH_DEBUG';

function refuse(problem: string, fix: string): never {
  throw new GridlaunchError({ name: 'debug-levels' }, 'invalid-argument', problem, fix);
}

function levelNamed(text: string, where: string): DebugLevel {
  const level = NAMES.find((name) => name === text.trim().toLowerCase());
  return level ?? refuse(`${where} names no level: ${JSON.stringify(text)}.`, `The levels are ${NAMES.join(', ')}.`);
}

function aliasOf(level: DebugLevel): string {
  return `${VARIABLE}_${level.toUpperCase().replaceAll('-', '_')}`;
}

function namedByVariable([name, value = '']: [string, string | undefined]): DebugLevel[] {
  if (!`${name}_`.startsWith(`${VARIABLE}_`) || value.trim() === '') return [];
  if (name === VARIABLE) return [levelNamed(value, VARIABLE)];
  const level = ALIASED.find((each) => aliasOf(each) === name);
  if (!level) {
    const fix = `The levels are ${NAMES.join(', ')}. Give one as ${VARIABLE}, or set one of ${ALIASED.map(aliasOf).join(', ')} to 1.`;
    refuse(`the variable ${name} names no level.`, fix);
  }
  const [, isOn, isOff] = /^(?:(1|true)|(0|false))$/i.exec(value.trim()) ?? [];
  if (!isOn && !isOff) refuse(`${name} is ${JSON.stringify(value)}.`, 'Set it to 1 or 0.');
  return isOn ? [level] : [];
}

/**
 * Gives the export conditions among Node's flags. A resolver ignores a misspelt one, so this is the only way to report
 * it.
 */
function conditionsIn({ env, execArgv }: Process): string[] {
  const flags = [env.NODE_OPTIONS ?? '', ...execArgv.filter((flag) => !/\s/.test(flag.trim()))].join(' ');
  return Array.from(flags.matchAll(/(?:^|\s)(?:--conditions[=\s]|-C\s)\s*"?([^\s"]+)/g), ([, name]) => name as string);
}

/** The highest level that is named anywhere, or else the default. `process` is absent outside Node. */
export function chooseLevel(resolved: readonly string[], process: Process | undefined): DebugLevel {
  const conditions = [...resolved, ...(process ? conditionsIn(process) : [])];
  const named = [
    ...conditions
      .filter((condition) => CONDITION.test(condition))
      .map((condition) => levelNamed(condition.replace(CONDITION, ''), `the condition ${condition}`)),
    ...Object.entries(process?.env ?? {}).flatMap(namedByVariable),
  ];
  const isDevelopment = conditions.includes('development') || (process && process.env.NODE_ENV !== 'production');
  return NAMES.findLast((name) => named.includes(name)) ?? (isDevelopment ? 'host-assertions-only' : 'none');
}
