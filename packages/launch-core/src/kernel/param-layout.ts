// Everything that varies between launches of a pipeline is words in one uniform block:
//
//   0-3  the extent in threads, and the gate
//   4-7  the grid in workgroups, and their number
//   then for each array: its offset in its binding, its count, its capacity and its stride
//   then the values
//
// This file alone decides which words a value takes, whether it comes from the host or from the device.
import type { ParamCopy } from '../device/dispatch.ts';
import { fail, type Site } from '../errors/error.ts';
import type { Region } from '../memory/region.ts';
import type { DataType } from '../types/data-type.ts';
import { roundUp } from '../util/math.ts';
import type { Slot } from '../wgsl/slots.ts';

const HEADER_WORDS = 8;
/** The smallest uniform binding that a device may offer. */
const MAX_WORDS = 4096;

/** A value of less than word alignment may be copied from mid-word, so a word before it tells at which byte it starts. */
export function isShifted(type: DataType): boolean {
  return type.align < 4;
}

/** The first word of each slot, and the length of the block. */
export function layOut(site: Site, slots: readonly Slot[]): { offsets: number[]; wordCount: number } {
  const offsets: number[] = [];
  let arrayWord = HEADER_WORDS;
  let valueWord = HEADER_WORDS + 4 * slots.filter(({ access }) => access !== 'value').length;
  for (const { access, type } of slots) {
    offsets.push(access === 'value' ? valueWord : arrayWord);
    if (access === 'value') valueWord += Math.ceil(type.size / 4) + (isShifted(type) ? 2 : 0);
    else arrayWord += 4;
  }
  const wordCount = roundUp(valueWord, 4);
  if (wordCount <= MAX_WORDS) return { offsets, wordCount };
  const problem = `the parameters take ${4 * wordCount} bytes, and the limit is ${4 * MAX_WORDS}.`;
  return fail(site, 'unsupported', problem, 'Pass the large ones as arrays.');
}

const scratch = /* @__PURE__ */ new DataView(/* @__PURE__ */ new ArrayBuffer(4 * MAX_WORDS));

/** Puts a value, which has been checked, in the slot that starts at `word`. */
export function putValue(words: number[], word: number, type: DataType, value: unknown): void {
  const first = isShifted(type) ? word + 1 : word;
  type.codec.write(scratch, 0, value as never);
  for (let at = 0; at < type.size; at += 4) words[first + at / 4] = scratch.getInt32(at, true);
}

/** The copy that puts the first item of `region` in that slot. It leaves out the item's padding, which is the next slot's. */
export function putScalar(words: number[], word: number, type: DataType, region: Region): ParamCopy {
  const shift = region.start % 4;
  if (isShifted(type)) words[word] = shift;
  return { region, word: isShifted(type) ? word + 1 : word, bytes: roundUp(shift + type.size, 4) };
}
