import type { Fragment } from '@gridlaunch/launch-core';
import { wgsl } from './bare.ts';

/** Declares WGSL constants. Each different set of values is compiled anew. */
export function constants(values: Readonly<Record<string, number | boolean>>): Fragment {
  let code = '';
  for (const name in values) code += `const ${name} = ${values[name]}${typeof values[name] === 'number' ? 'u' : ''}; `;
  return wgsl.raw(code);
}

/** Statements in a row, or with `separator` a list of expressions. */
export function joined(parts: readonly Fragment[], separator: '' | ',' = ''): Fragment {
  if (parts.length === 0) return wgsl``;
  return parts.reduce((all, part) => (separator ? wgsl`${all}, ${part}` : wgsl`${all} ${part}`));
}

/** Calls the WGSL function `name` with each number below `count`. A loop may be left rolled, with its arrays in memory. */
export function unrolled(name: string, count: number): Fragment {
  let code = '';
  for (let round = 0; round < count; round++) code += `${name}(${round}); `;
  return wgsl.raw(code);
}

/**
 * A template tag for the body of a loop, in which `name` goes from `begin` up to `end`. The loop is written out unless it
 * is long, because a compiler that meets a small loop inlined dozens of times leaves it rolled.
 */
export function repeated(name: string, begin: number, end: number): (...body: Parameters<typeof wgsl>) => Fragment {
  return (...body) => {
    const statements = wgsl(...body);
    const header = `var ${name} = ${begin}u; ${name} < ${end}; ${name}++`;
    if (end - begin > 32) return wgsl`for (${wgsl.raw(header)}) { ${statements} }`;
    const counters = Array.from({ length: end - begin }, (_, at) => wgsl.raw(`const ${name} = ${begin + at}u;`));
    return joined(counters.map((counter) => wgsl`{ ${counter} ${statements} }`));
  };
}
