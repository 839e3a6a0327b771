// How `raise` reaches the host: the first thread to raise writes which error, its index and the payload.
import { GridlaunchError, type Site } from '../errors/error.ts';
import type { ExtraBinding } from '../plugins/plugin.ts';
import { roundUp } from '../util/math.ts';
import { locate } from '../wgsl/source.ts';
import type { TypeNames } from '../wgsl/type-names.ts';
import type { RaisedError } from '../wgsl/usage.ts';
import { encode, wordsOf } from './words.ts';

const PAYLOAD_OFFSET = 16;

export function raiseBinding(raises: readonly RaisedError[]): ExtraBinding {
  const payloadBytes = Math.max(...raises.map(({ payload }) => payload?.size ?? 0));
  return { name: 'gl_raised', type: 'array<atomic<u32>>', byteLength: PAYLOAD_OFFSET + roundUp(payloadBytes, 16) };
}

export function raiseFunctions(raises: readonly RaisedError[], types: TypeNames): string[] {
  return raises.map(
    ({ payload }, index) => /* wgsl */ `fn gl_raise${index}(${payload ? `value: ${types.of(payload)}` : ''}) {
  if (atomicExchange(&gl_raised[0], 1) != 0) { return; }
  atomicStore(&gl_raised[1], ${index});
  atomicStore(&gl_raised[2], gl_thread);
  const at = ${PAYLOAD_OFFSET}u;
  ${payload ? encode(payload, wordsOf('gl_raised', 'atomic<u32>')) : ''}
}`,
  );
}

export function raisedError(
  site: Site,
  raises: readonly RaisedError[],
  report: ArrayBuffer,
): GridlaunchError | undefined {
  const [claimed, index = 0, thread] = new Uint32Array(report);
  const raise = raises[index];
  if (!claimed || !raise) return undefined;
  const payload = raise.payload?.codec.read(new DataView(report), PAYLOAD_OFFSET);
  const shown = JSON.stringify(payload, (_, value) => (typeof value === 'bigint' ? `${value}` : value));
  const problem = `thread ${thread} raised ${raise.name}${raise.payload ? ` with ${typeof payload === 'object' ? shown : payload}` : ''}.`;
  const details = { raised: raise.name, payload, thread, location: locate(raise.token) };
  return new GridlaunchError(site, 'device-raised', problem, 'Correct the input, or catch this error.', details);
}
