// WGSL that moves a value of any type to and from a run of words. The text names the value as `PLACE`.

import type { Layout } from '../user-code/layout.ts';
import { spend } from '../wgsl/effort.ts';

export const PLACE = 'gl_syncPlace';

export function wordsIn(layout: Layout): number {
  spend(1);
  if (layout.kind === 'scalar') return 1;
  if (layout.kind === 'struct') return layout.members.reduce((sum, member) => sum + wordsIn(member.layout), 0);
  return layout.length * wordsIn(layout.element);
}

/** A statement about one scalar, given its expression and that of its word's number. */
type Move = (scalar: Extract<Layout, { kind: 'scalar' }>, place: string, word: string) => string;

/** With `shared`, the threads of a workgroup split the work among them. */
function eachScalar(layout: Layout, place: string, word: string, move: Move, shared: boolean, depth: number): string {
  spend(place.length + word.length);
  if (layout.kind === 'struct') {
    let offset = 0;
    const members = layout.members.map((member) => {
      const at = `${word} + ${offset}`;
      offset += wordsIn(member.layout);
      return eachScalar(member.layout, `${place}.${member.name}`, at, move, shared, depth);
    });
    return members.join(' ');
  }
  if (shared && layout.kind !== 'array')
    return `if (gl_syncSelf.local == 0) { ${eachScalar(layout, place, word, move, false, depth)} }`;
  if (layout.kind === 'scalar') return move(layout, place, word);
  const index = `gl_syncIndex${depth}`;
  const [first, step] = shared ? ['gl_syncSelf.local', 'gl_syncSelf.size'] : ['0u', '1'];
  const body = eachScalar(
    layout.element,
    `${place}[${index}]`,
    `${word} + ${index} * ${wordsIn(layout.element)}`,
    move,
    false,
    depth + 1,
  );
  return `for (var ${index} = ${first}; ${index} < ${layout.length}; ${index} += ${step}) { ${body} }`;
}

/** Says whom the saved words belong to. A `uniform` value is a thread's, but is kept once for its whole workgroup. */
export type Home = 'thread' | 'uniform' | 'workgroup';

export function saveCode(layout: Layout, home: Home, offset: number): string {
  const move: Move = ({ name, atomic }, place, word) => {
    const value = atomic ? `atomicLoad(&${place})` : place;
    const bits = name === 'bool' ? `u32(${value})` : `bitcast<u32>(${name === 'f16' ? `f32(${value})` : value})`;
    return `gl_syncStore(gl_sync${home === 'thread' ? 'Own' : 'Shared'}(${word}), ${bits});`;
  };
  const code = eachScalar(layout, PLACE, `${offset}u`, move, home === 'workgroup', 0);
  return home === 'uniform' ? `if (gl_syncSelf.local == 0) { ${code} }` : code;
}

export function restoreCode(layout: Layout, home: Home, offset: number): string {
  const move: Move = ({ name, atomic }, place, word) => {
    const bits =
      home === 'uniform'
        ? `gl_syncLoadUniform(${word})`
        : `gl_syncLoad(gl_sync${home === 'thread' ? 'Own' : 'Shared'}(${word}))`;
    const value =
      name === 'bool' ? `${bits} != 0` : name === 'f16' ? `f16(bitcast<f32>(${bits}))` : `bitcast<${name}>(${bits})`;
    return atomic ? `atomicStore(&${place}, ${value});` : `${place} = ${value};`;
  };
  return eachScalar(layout, PLACE, `${offset}u`, move, home === 'workgroup', 0);
}
