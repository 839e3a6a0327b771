// The keys and values of a pass, as its kernel sees them.
import { atomic, type Fragment, input, type Params, u32 } from '@gridlaunch/launch-core';
import { packedOutput } from '@gridlaunch/launch-core/abi';
import { wgsl } from '../common/bare.ts';
import type { Reader } from '../readers/reader.ts';
import type { DigitsCode } from './digits.wgsl.ts';

export interface PassItems {
  /** What the first pass reads. Later ones read arrays of the same types. */
  readonly keys: Reader;
  readonly values: Reader | undefined;
  readonly digits: DigitsCode;
  /** Whether the keys are whole words without values, so that equal ones cannot be told apart. */
  readonly areBare: boolean;
  /** Whether the last pass can leave the keys unwritten. */
  readonly dropsKeys: boolean;
}

/** The parameters of the pass's kernel. The arrays are among them, so that one pipeline serves every step. */
export function passParams({ keys, values }: PassItems): Params {
  return {
    keysIn: input(keys.type),
    keysOut: packedOutput(keys.type),
    ...(values && { valuesIn: input(values.type), valuesOut: packedOutput(values.type) }),
    state: atomic(u32),
    step: u32,
    isFirst: u32,
    isLast: u32,
  };
}

/** Declares `name(index)`, which reads a view in the first pass, and otherwise `array`. */
function itemAtCode(name: Fragment, array: Fragment, first: Reader): Fragment {
  const ofView = first.array ? wgsl`` : wgsl`if (isFirst != 0) { return ${first.item(wgsl`index`)}; }`;
  return wgsl`fn ${name}(index: u32) -> ${first.type} { ${ofView} return ${array}[index]; }`;
}

/** Declares the digits' code, and the ways to read and move one item. Its kernel has `passParams`. */
export function passItemsCode({ keys, values, digits, dropsKeys }: PassItems): Fragment {
  return wgsl`
    ${digits}
    ${itemAtCode(wgsl`keyAt`, wgsl`keysIn`, keys)}
    ${values ? itemAtCode(wgsl`valueAt`, wgsl`valuesIn`, values) : wgsl``}

    fn keyCount() -> u32 { return ${keys.count}; }
    fn digitAt(index: u32) -> u32 { return digitOf(rankOf(keyWord(keyAt(index)))); }
    fn writesKeys() -> bool { return ${dropsKeys ? wgsl`isLast == 0` : wgsl`true`}; }

    fn moveItem(index: u32, to: u32) {
      keysOut[to] = keyAt(index);
      ${values ? wgsl`valuesOut[to] = valueAt(index);` : wgsl``}
    }`;
}
