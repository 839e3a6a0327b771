// How `raise` reaches the host. Of the threads that raise, the lowest wins, whatever their order in time. WGSL has no
// lock and no wide atomic, so each bit of the message has a word that keeps the lowest thread in which it is set: the
// bit is the winner's if that thread is the winner.
import { GridlaunchError, type Site } from '../errors/error.ts';
import type { TypeNames } from '../wgsl/type-names.ts';
import type { RaisedError } from '../wgsl/usage.ts';
import type { RaiseReport } from './kernel.ts';
import type { ExtraBinding } from './source-plugin.ts';
import { encode, type Words } from './words.ts';

/** Word 0 has the winner's rank, inverted so that zero is none. Word 1 carries a gate's word through the dispatch. */
const GATE_BYTE = 4;
const FIRST_BIT = 2;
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
  return FIRST_BIT + 32 * messageWords(raises) + slot;
}

export function raiseBinding(raises: readonly RaisedError[]): ExtraBinding {
  const slots = raises.reduce((most, { list = -1 }) => Math.max(most, list + 1), 0);
  return { name: 'gl_raised', type: 'array<atomic<u32>>', byteLength: 4 * excessWord(raises, slots) };
}

/** Declares a function for each `raise`, and `gl_report()`, which each thread calls at its end. */
export function raiseFunctions(raises: readonly RaisedError[], types: TypeNames): string {
  if (raises.length === 0) return '';
  const words = messageWords(raises);
  const shared = /* wgsl */ `
var<private> gl_message: array<u32, ${words}>;
fn gl_hasRaised() -> bool { return gl_message[0] != 0; }
fn gl_report(rank: u32) {
  if (!gl_hasRaised() || atomicMax(&gl_raised[0], ~rank) > ~rank) { return; }
  atomicStore(&gl_raised[${GATE_BYTE / 4}], 1);
  for (var word = 0u; word < ${words}; word++) {
    // A compiler would unroll a loop over all the bits, which takes it longer than most kernels do.
    for (var bits = gl_message[word]; bits != 0; bits &= bits - 1) {
      atomicMax(&gl_raised[${FIRST_BIT} + 32 * word + firstTrailingBit(bits)], ~rank);
    }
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
  return [shared, ...own].join('\n');
}

function messageIn(report: Uint32Array): DataView {
  const message = new Uint32Array((report.length - FIRST_BIT) / 32);
  for (const [bit, rank] of report.subarray(FIRST_BIT).entries()) {
    if (rank === report[0]) (message[bit >> 5] as number) |= 1 << bit;
  }
  return new DataView(message.buffer);
}

function raisedError(site: Site, raises: readonly RaisedError[], report: ArrayBuffer): GridlaunchError | undefined {
  const words = new Uint32Array(report);
  if (words[0] === 0) return undefined;
  const message = messageIn(words.subarray(0, excessWord(raises, 0)));
  // In a grid of over 2^32 threads, padding included, two threads can share a rank and garble the message. The launch
  // must still fail then.
  const raise = raises[message.getUint32(0, true) - 1] ?? (raises[0] as RaisedError);
  const thread = message.getUint32(4, true);
  let payload = raise.payload?.codec.read(message, PAYLOAD_OFFSET);
  if (raise.list !== undefined) (payload as number) += words[excessWord(raises, raise.list)] as number;
  const { problem, fix, ...details } = raise.explain(payload, thread);
  return new GridlaunchError(site, 'device-raised', problem, fix, { raised: raise.name, payload, thread, ...details });
}

export function raiseReport(raises: readonly RaisedError[]): RaiseReport {
  const { byteLength } = raiseBinding(raises);
  return { byteLength, gateByte: GATE_BYTE, errorIn: (site, report) => raisedError(site, raises, report) };
}
