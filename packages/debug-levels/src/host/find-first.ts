// The search runs on the device, so that a check reads back a few words, however long the input is.
import { type DataType, defineKernel, type Fragment, i32, struct, u32, wgsl } from '@gridlaunch/launch-core';
import { bindArray, type Call, type Items } from '@gridlaunch/launch-core/abi';

const NONE = 0xffff_ffff;

export interface Search {
  /** The name of the kernel that searches. */
  readonly name: string;
  /** The search visits each `index` of these items. */
  readonly items: Items;
  /** A WGSL expression of `index` that is true where the precondition is broken. */
  readonly offends: Fragment;
  /** WGSL expressions of `index` whose values are reported for the first offender, with their types. */
  readonly values: readonly (readonly [DataType, Fragment])[];
}

/** The type that a kernel loads the items as. */
export function loadedType({ type }: Items): DataType {
  return /^[iu](8|16)$/.test(type.name) ? (type.name.startsWith('i') ? i32 : u32) : type;
}

/** Calls `found` with the first index that offends and its values, if there is one. */
export function findFirst(
  call: Call,
  { name, items, offends, values }: Search,
  found: (index: number, values: unknown[]) => void,
): void {
  const Finding = struct({ index: u32, ...Object.fromEntries(values.map(([type], at) => [`value${at}`, type])) });
  const first = call.scratch(u32, 1);
  const finding = call.scratch(Finding, 1);
  const [lowest, result] = [bindArray(first, 'atomic'), bindArray(finding, 'output')];
  const fields = values.reduce((list, [, value]) => wgsl`${list}, ${value}`, wgsl`index`);
  const code = wgsl`
    fn main(t: Thread) {
      if (isSearching == 1) {
        let index = t.index;
        if (index < ${items.count} && ${offends}) { atomicMin(&${lowest}[0], index); }
      } else {
        let index = atomicLoad(&${lowest}[0]);
        ${result}[0].index = index;
        if (index != ~0u) { ${result}[0] = ${Finding}(${fields}); }
      }
    }`;
  const kernel = defineKernel({ name, params: { isSearching: u32 }, code });
  first.write([NONE]);
  call.launch(kernel, { items: items.capacity }, { isSearching: 1 });
  call.launch(kernel, { items: 1 }, { isSearching: 0 });
  call.inspect(finding, ([record]) => {
    const { index, ...rest } = record as { index: number };
    if (index !== NONE) found(index, Object.values(rest));
  });
}
