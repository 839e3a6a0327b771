import {
  type DeviceScalar,
  type Fragment,
  type TypedValue,
  type U32,
  type U64,
  u32,
  u64,
  wgsl,
} from '@gridlaunch/launch-core';
import { type Call, describe, kindOf, varying } from '@gridlaunch/launch-core/abi';
import { checkValue, invalid } from '../common/checks.ts';

/** A whole number below 2^64, on the host or on the device. */
export type Seed = number | bigint | TypedValue<U32 | U64> | DeviceScalar<U32> | DeviceScalar<U64>;

/** A seed that has been checked. One plan serves all those from the host. */
export type SeedSource = TypedValue<U64> | DeviceScalar;

/** Gives nothing if the seed is on the device, or is no seed. */
export function hostSeed(seed: unknown): TypedValue<U64> | undefined {
  const typed = kindOf(seed) === 'value' ? (seed as TypedValue) : undefined;
  const plain = typed && /^u(32|64)$/.test(typed.type.name) ? typed.value : seed;
  const whole = Number.isSafeInteger(plain) ? BigInt(plain as number) : plain;
  return typeof whole === 'bigint' && BigInt.asUintN(64, whole) === whole ? varying(u64(whole)) : undefined;
}

export function checkSeed(call: Call, what: string, seed: unknown): SeedSource {
  if (kindOf(seed) === 'scalar') {
    return checkValue(call, what, seed, (seed as DeviceScalar).type.name === 'u64' ? u64 : u32) as DeviceScalar;
  }
  const fix = 'Pass a whole number from 0, a bigint below 2^64, or a DeviceScalar of u32 or u64.';
  return hostSeed(seed) ?? invalid(call, `${what} is ${describe(seed)}.`, fix);
}

/** An expression for the low and the high word. */
export function wordsOf(seed: SeedSource): Fragment {
  return seed.type.name === 'u32' ? wgsl`vec2u(${seed}, 0)` : wgsl`vec2u(${seed})`;
}
