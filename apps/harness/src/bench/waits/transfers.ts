// Large transfers and the shortest round trip, each beside hand-written WebGPU.
import { type Context, u32 } from '@gridlaunch/launch-core';
import { sum } from '@gridlaunch/primitives';
import { randomWords } from '@gridlaunch/testing';
import type { Contender } from '../in-turns.ts';
import { checkCopy } from '../verify.ts';
import { type Comparison, compare } from './comparison.ts';
import { type Transfer, TransfersByHand } from './transfers-by-hand.ts';

export function measureTransfers(gpu: Context, log2Length: number, repeats: number): Promise<Comparison[]> {
  return gpu.scope(async () => {
    const words = Uint32Array.from(randomWords(2 ** log2Length));
    const [array, into] = [gpu.upload(words), new Uint32Array(words.length)];
    using byHand = new TransfersByHand(gpu.device, array.buffer, words.byteLength);
    // Each run changes one word in every few pages, so that no piece can pass on what an earlier run left.
    const change = (start: number): void => {
      for (let at = 0; at < words.length; at += 1024) words[at] = start;
    };
    const writing = (transfer: Transfer): Contender<unknown> => ({
      prepare: async (start) => change(start),
      run: () => transfer(words),
      verify: async () => checkCopy(words, await array.read({ into })),
    });
    const reading = (transfer: Transfer): Contender<unknown> => ({
      prepare(start) {
        change(start);
        return array.write(words);
      },
      run: () => transfer(into),
      verify: () => checkCopy(words, into),
    });
    const writes: Transfer[] = [
      async (each) => array.write(each),
      byHand.writeInPieces(1),
      byHand.writeInPieces(64),
      byHand.writeMapped(16),
    ];
    const reads: Transfer[] = [(each) => array.read({ into: each }), byHand.readInPieces(1), byHand.readInPieces(16)];
    return [
      await compare(gpu, 'write', log2Length, writes.map(writing), repeats),
      await compare(gpu, 'read', log2Length, reads.map(reading), repeats),
    ];
  });
}

const SHORT_LENGTH = 1000;

/** A warm sum of resident items with its read, beside a bare copy of one word and `mapAsync`. */
export function measureRoundTrip(gpu: Context, repeats: number): Promise<Comparison> {
  return gpu.scope(async () => {
    const [items, total, into] = [gpu.alloc(u32, SHORT_LENGTH), gpu.scalar(u32), new Uint32Array(1)];
    using byHand = new TransfersByHand(gpu.device, items.buffer, 4);
    const read = byHand.readInPieces(1);
    const way = (run: () => Promise<number>): Contender<number> => ({
      prepare: (start) => items.write([start]),
      run,
      verify: (start, found) => (found === start ? undefined : `the result is ${found}, not ${start}`),
    });
    const ways = [way(() => sum(items, { out: total }).read()), way(() => read(into).then(() => into[0] as number))];
    return await compare(gpu, 'round-trip', Math.round(Math.log2(SHORT_LENGTH)), ways, repeats);
  });
}
