import { describe } from '@gridlaunch/launch-core/abi';
import { invalid } from '../core/checks.ts';
import { success } from '../core/completion.ts';
import { envOf, sender } from '../core/sender.ts';
import type { Env, Sender } from '../protocol.ts';

/** Completes with one entry of its receiver's environment, or without a key with all of it. */
export function readEnv(): Sender<[Env], never>;
export function readEnv<Key extends string | symbol>(key: Key): Sender<[Env[Key]], never>;
export function readEnv(key?: string | symbol): Sender {
  if (!/^(undefined|string|symbol)$/.test(typeof key))
    invalid('readEnv', `the key is ${describe(key)}.`, 'Pass a string or a symbol.');
  return sender((task) => success(key === undefined ? envOf(task) : envOf(task)[key]));
}
