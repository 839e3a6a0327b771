// The kernel of a sort's passes, for given keys and values.
import {
  atomic,
  type Context,
  type DataType,
  defineKernel,
  type Fragment,
  input,
  type Kernel,
  u32,
  wgsl,
} from '@gridlaunch/launch-core';
import { packedOutput } from '@gridlaunch/launch-core/abi';
import type { Reader } from '../readers/reader.ts';
import type { SortPolicy } from '../tuning/policies.ts';
import { remembered } from '../tuning/remembered.ts';
import { type KeyOrder, rankCode } from './digits.wgsl.ts';
import { passCode } from './pass.wgsl.ts';
import { bareWriteOutCode, payloadOf, taggedWriteOutCode } from './write-out.wgsl.ts';

export interface PassDefinition {
  readonly order: KeyOrder;
  readonly keyType: DataType;
  /** For keys that are no words: an expression for the word that stands for one in this pass. */
  readonly wordOf: ((key: Fragment) => Fragment) | undefined;
  /** An expression for the number of keys. */
  readonly count: Fragment;
  /** Equal digits so far do not make keys interchangeable. */
  readonly tagged: boolean;
  readonly valueType: DataType | undefined;
  /** What the first pass reads in place of `keysIn` and `valuesIn`, where those are no arrays. */
  readonly firstKeys: Reader | undefined;
  readonly firstValues: Reader | undefined;
}

function inFirstPass(reader: Reader | undefined): Fragment {
  return reader ? wgsl`if (place == 0) { return ${reader.item(wgsl`index`)}; }` : wgsl``;
}

function valuesCode(type: DataType, first: Reader | undefined): Fragment {
  return wgsl`alias Carried = ${type}; fn valueAt(index: u32) -> ${type} { ${inFirstPass(first)} return valuesIn[index]; }`;
}

/** One pipeline serves every pass: `place` numbers the pass, and `shift` and `mask` pick its digit. */
export function onesweepKernel(
  gpu: Context,
  policy: SortPolicy,
  { order, keyType, wordOf, count, tagged, valueType, firstKeys, firstValues }: PassDefinition,
): Kernel {
  const [keys, values] = [payloadOf(keyType), valueType && payloadOf(valueType)];
  const pass = remembered(gpu, `sortPass ${tagged} ${keys} ${values}`, () =>
    passCode(gpu, policy, tagged ? taggedWriteOutCode(keys, values) : bareWriteOutCode()),
  );
  const code = wgsl`
    ${pass}
    ${rankCode(order)}
    ${valueType ? valuesCode(valueType, firstValues) : wgsl``}

    alias Key = ${keyType};
    fn keyCount() -> u32 { return ${count}; }
    fn itemAt(index: u32) -> ${keyType} { ${inFirstPass(firstKeys)} return keysIn[index]; }
    fn keyAt(index: u32) -> u32 { return ${wordOf?.(wgsl`itemAt(index)`) ?? wgsl`itemAt(index)`}; }

    fn moveItem(index: u32, to: u32) {
      keysOut[to] = itemAt(index);
      ${valueType ? wgsl`valuesOut[to] = valueAt(index);` : wgsl``}
    }`;
  const params = {
    keysIn: input(keyType),
    keysOut: packedOutput(keyType),
    ...(valueType && { valuesIn: input(valueType), valuesOut: packedOutput(valueType) }),
    state: atomic(u32),
    place: u32,
    shift: u32,
    mask: u32,
  };
  return defineKernel({ name: 'sortPass', params, code });
}
