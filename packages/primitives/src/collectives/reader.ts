import { type DataType, type F32, type Fragment, vec, wgsl } from '@gridlaunch/launch-core';
import { capacityOf, type Input, NUMBERS } from '../common/checks.ts';

/** Items as a kernel reads them. Kernels see only this, so whatever computes the items is fused into their loads. */
export interface Reader {
  readonly type: DataType;
  readonly capacity: number;
  /** An expression for the number of live items. */
  readonly count: Fragment;
  /** An expression for the four items from `4 * quad`, of which the first is live. The others may be anything. */
  readonly quad: Fragment;
}

export function readerOf(input: Input): Reader {
  const count = wgsl`countOf(${input})`;
  const item = (offset: Fragment): Fragment => wgsl`${input}[min(4 * quad + ${offset}, ${count} - 1)]`;
  const quad = NUMBERS.includes(input.type.name)
    ? wgsl`load4(${input}, quad)`
    : wgsl`array(${input}[4 * quad], ${item(wgsl`1`)}, ${item(wgsl`2`)}, ${item(wgsl`3`)})`;
  return { type: input.type, capacity: capacityOf(input), count, quad };
}

/** Two arrays of one 32-bit type, read as vectors of two, as far as both are live. */
export function pairReader(first: Input, second: Input): Reader {
  const type = vec(first.type as F32, 2);
  const zip = wgsl`
    fn zip(a: vec4<${first.type}>, b: vec4<${first.type}>) -> array<${type}, 4> {
      return array(vec2(a.x, b.x), vec2(a.y, b.y), vec2(a.z, b.z), vec2(a.w, b.w));
    }`;
  const [a, b] = [readerOf(first), readerOf(second)];
  return {
    type,
    capacity: a.capacity,
    count: wgsl`min(${a.count}, ${b.count})`,
    quad: wgsl`${zip} zip(${a.quad}, ${b.quad})`,
  };
}
