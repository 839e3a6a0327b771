// Raises with payloads. WGSL has no lock and no wide atomic, so each bit of the message has a word that keeps the lowest
// thread in which it is set: the bit is the winner's if that thread is the winner.
import type { DataType } from '../types/data-type.ts';
import { type DeviceFn, raisingFn } from '../wgsl/device-fn.ts';
import type { TypeNames } from '../wgsl/type-names.ts';
import type { RaisedError } from '../wgsl/usage.ts';
import { FIRST_WORD, type Raising, reportFunction } from './raise.ts';
import { encode, type Words } from './words.ts';

/** A message is which error it is, the thread's index, and then the payload. */
const PAYLOAD_OFFSET = 8;

const MESSAGE: Words = {
  load: (index) => `message[${index}]`,
  store: (index, value) => `message[${index}] = ${value};`,
  storeBits: (index, _, value) => `message[${index}] |= ${value};`,
};

function messageWords(raises: readonly RaisedError[]): number {
  const largest = raises.reduce((most, { payload }) => Math.max(most, payload?.size ?? 0), 0);
  return Math.ceil((PAYLOAD_OFFSET + largest) / 4);
}

/** The message's bits are followed by a word for each slot up to the last list's: how many items did not fit in it. */
export function excessWord(raises: readonly RaisedError[], slot: number): number {
  return FIRST_WORD + 32 * messageWords(raises) + slot;
}

function wordCount(raises: readonly RaisedError[]): number {
  return excessWord(
    raises,
    raises.reduce((most, { list = -1 }) => Math.max(most, list + 1), 0),
  );
}

function functions(raises: readonly RaisedError[], types: TypeNames): string {
  const words = messageWords(raises);
  const statements = /* wgsl */ `
  for (var word = 0u; word < ${words}; word++) {
    // A compiler would unroll a loop over all the bits, which takes it longer than most kernels do.
    for (var bits = gl_message[word]; bits != 0; bits &= bits - 1) {
      atomicMax(&gl_raised[${FIRST_WORD} + 32 * word + firstTrailingBit(bits)], ~rank);
    }
  }`;
  const own = raises.map(
    ({ payload }, index) => /* wgsl */ `fn gl_raise${index}(${payload ? `value: ${types.of(payload)}` : ''}) {
  if (gl_hasRaised()) { return; }
  var message: array<u32, ${words}>;
  message[0] = ${index + 1};
  message[1] = gl_thread;
  const at = ${PAYLOAD_OFFSET}u;
  ${payload ? encode(payload, MESSAGE) : ''}
  gl_message = message;
}`,
  );
  return [reportFunction(words, statements), ...own].join('\n');
}

function messageIn(report: Uint32Array): DataView {
  const message = new Uint32Array((report.length - FIRST_WORD) / 32);
  for (const [bit, rank] of report.subarray(FIRST_WORD).entries()) {
    if (rank === report[0]) (message[bit >> 5] as number) |= 1 << bit;
  }
  return new DataView(message.buffer);
}

function read(raises: readonly RaisedError[], words: Uint32Array): ReturnType<Raising['read']> {
  const message = messageIn(words.subarray(0, excessWord(raises, 0)));
  // In a grid of over 2^32 threads, padding included, two threads can share a rank and garble the message. The launch
  // must still fail then.
  const raise = raises[message.getUint32(0, true) - 1] ?? (raises[0] as RaisedError);
  const thread = message.getUint32(4, true);
  let payload = raise.payload?.codec.read(message, PAYLOAD_OFFSET);
  if (raise.list !== undefined) (payload as number) += words[excessWord(raises, raise.list)] as number;
  return { raise, thread, payload };
}

export const WITH_MESSAGES: Raising = { wordCount, functions, read };

/**
 * A device function that raises `name` with its argument, if `payload` gives it one. The error states `problem` and
 * `fix`. In `problem`, `{field}` stands for that field of the payload, and `{payload}` for one that is a number.
 */
export function raiseFn(name: string, payload: DataType | null, problem: string, fix: string): DeviceFn {
  return raisingFn(name, payload, { problem, fix, raising: payload ? WITH_MESSAGES : undefined });
}
