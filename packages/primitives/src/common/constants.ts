import { type Fragment, wgsl } from '@gridlaunch/launch-core';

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
