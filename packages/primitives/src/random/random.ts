// Random numbers as a view. Item i is computed from Philox's block for i alone, so nothing is stored, any kernel can
// read any item, and the numbers depend neither on the GPU nor on how the work is split.
import {
  type Context,
  type DataType,
  deviceFn,
  type F32,
  type F64,
  type Fragment,
  type I32,
  type I64,
  type U32,
  type U64,
  u32,
  vec,
  wgsl,
} from '@gridlaunch/launch-core';
import { describe, kindOf } from '@gridlaunch/launch-core/abi';
import { checkFields, checkWhole, invalid, unsupported } from '../common/checks.ts';
import { fixedExtent } from '../common/extent.ts';
import type { View } from '../readers/input.ts';
import { indexedReader, type Lane, type Reader } from '../readers/reader.ts';
import { generatedView, type ViewKind } from '../views/view.ts';
import { normalFn } from './distributions.wgsl.ts';
import { philox } from './philox.wgsl.ts';
import { checkSeed, type Seed, type SeedSource, wordsOf } from './seed.ts';

/** The types that `random` can give. */
export type RandomType = U32 | I32 | U64 | I64 | F32 | F64;

/** The options of `random`. */
export interface RandomOptions<T extends RandomType = RandomType> {
  /** Philox's key. The default is 0. */
  readonly seed?: Seed | undefined;
  /** How many items of the sequence to skip. The default is 0. */
  readonly offset?: Seed | undefined;
  /** The default is `uniform`: any value of an integer type, or a float in [0, 1). `normal` has mean 0 and variance 1. */
  readonly distribution?: 'uniform' | (T extends F32 ? 'normal' : never) | undefined;
}

/** An expression for an item, from its `block` and its `place` among the items of that. */
function itemCode(type: DataType, isNormal: boolean): Fragment {
  if (type.size === 8) {
    const words = wgsl`select(block.xy, block.zw, place % 2 == 1)`;
    return type.name === 'f64' ? wgsl`let bits: u64 = ${words}; return f64(bits >> 11) * 0x1p-53;` : words;
  }
  const pair = wgsl`let pair = select(block.xy, block.zw, place % 4 >= 2);`;
  // A quarter turn back makes the cosine a sine.
  if (isNormal) return wgsl`${pair} return ${normalFn()}(pair.x, pair.y - ((place % 2) << 30));`;
  const word = wgsl`select(pair.x, pair.y, place % 2 == 1)`;
  return wgsl`${pair} return ${type.name === 'f32' ? wgsl`f32(${word} >> 8) * 0x1p-24f` : wgsl`bitcast<${type}>(${word})`};`;
}

type Args = [
  length: number,
  type: DataType,
  isNormal: boolean,
  seed: SeedSource,
  offset: SeedSource,
  isAligned: boolean,
];

function randomReader(...[length, type, isNormal, seed, offset, isAligned]: Args): Reader {
  const shift = wgsl.raw(type.size === 8 ? '1' : '2');
  const blockAt = deviceFn({
    name: 'random',
    params: { key: vec(u32, 2), offset: vec(u32, 2), index: u32 },
    returns: vec(u32, 4),
    code: wgsl`
      let low = offset.x + index;
      let high = offset.y + u32(low < index);
      return ${philox}(vec4((low >> ${shift}) | (high << (32 - ${shift})), high >> ${shift}, 0, 0), key);`,
  });
  const params = { block: vec(u32, 4), place: u32 };
  const itemOf = deviceFn({ name: 'random', params, returns: type, code: itemCode(type, isNormal) });
  const item = (index: Fragment, place: Fragment): Fragment =>
    wgsl`${itemOf}(${blockAt}(${wordsOf(seed)}, ${wordsOf(offset)}, ${index}), ${place})`;
  const reader = indexedReader(type, fixedExtent(length), (index) =>
    item(index, wgsl`${wordsOf(offset)}.x + ${index}`),
  );
  // Items that share a block name it alike, and so it is computed once.
  const inQuad = (lane: Lane): Fragment =>
    item(wgsl.raw(`4 * quad + ${type.size === 8 ? lane & 2 : 0}`), wgsl.raw(`${lane}`));
  return isAligned ? { ...reader, inQuad } : reader;
}

const RANDOM: ViewKind<Args> = { name: 'random', reader: randomReader };
const TYPES = ['u32', 'i32', 'u64', 'i64', 'f32', 'f64'];

/**
 * A view of Philox 4×32-10 numbers, which are the same on every GPU. It is not fit for secrets.
 *
 * @example
 * const noise = random(gpu, 1000, f32, { seed: 7, distribution: 'normal' });
 */
export function random<T extends RandomType>(
  gpu: Context,
  length: number,
  type: T,
  options: RandomOptions<NoInfer<T>> = {},
): View<T> {
  return generatedView(gpu, RANDOM, (call): Args => {
    checkFields(call, 'the options', options, ['seed', 'offset', 'distribution']);
    const { seed = 0, offset = 0, distribution = 'uniform' } = options;
    if (kindOf(type) !== 'type') invalid(call, `the type is ${describe(type)}.`, `Use one of ${TYPES.join(', ')}.`);
    if (distribution !== 'uniform' && distribution !== 'normal') {
      invalid(call, `distribution is ${describe(distribution)}.`, "Use 'uniform' or 'normal'.");
    }
    const types = distribution === 'normal' ? ['f32'] : TYPES;
    if (!types.includes(type.name)) {
      const fix = `Use ${types.join(', ')}. cast and mapped make other types of that.`;
      unsupported(call, `there are no ${distribution} numbers of ${type.name}.`, fix);
    }
    const [key, skipped] = [checkSeed(call, 'seed', seed), checkSeed(call, 'offset', offset)];
    const isAligned = !kindOf(offset) && BigInt(offset as number) % 4n === 0n;
    return [checkWhole(call, 'the length', length), type, distribution === 'normal', key, skipped, isAligned];
  });
}
