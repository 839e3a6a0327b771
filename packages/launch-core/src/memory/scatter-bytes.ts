// WebGPU copies only runs of whole words. Items that are spaced out, or share words with others, need a kernel.
import { defineKernel } from '../kernel/define-kernel.ts';
import { atomic, input } from '../kernel/params.ts';
import type { CallState } from '../launch/call.ts';
import { Launch } from '../launch/launch.ts';
import { planOf } from '../launch/start.ts';
import { u8, u32 } from '../types/scalars.ts';
import { roundDown, roundUp } from '../util/math.ts';
import { allocate } from './allocate.ts';
import { DeviceArray } from './device-array.ts';
import { Region } from './region.ts';

const CODE = /* wgsl */ `
fn main(t: Thread) {
  let item = t.index / width;
  let at = first + item * stride + t.index % width;
  let shift = at % 4 * 8;
  atomicAnd(&data[at / 4], ~(255u << shift));
  atomicOr(&data[at / 4], bytes[item * bytesStride + t.index % width] << shift);
}`;

export function scatterBytes(call: CallState, region: Region, bytes: Uint8Array, bytesStride: number): void {
  const { runtime } = call;
  const params = { bytes: input(u8), data: atomic(u32), first: u32, stride: u32, width: u32, bytesStride: u32 };
  const kernel = defineKernel({ name: 'write', params, code: CODE });
  // Pieces keep both arrays within one binding.
  const pieceLength = Math.max(1, Math.floor(runtime.maxBindingSize / 2 / Math.max(region.stride, bytesStride)));
  for (let begin = 0; begin < region.length; begin += pieceLength) {
    const piece = region.slice(begin, Math.min(region.length, begin + pieceLength));
    const source = bytes.subarray(begin * bytesStride, (begin + piece.length) * bytesStride);
    const start = roundDown(piece.start, 4);
    const words = new Region(piece.allocation, start, (roundUp(piece.end, 4) - start) / 4, 4, 4);
    const args = {
      bytes: new DeviceArray(runtime, u8, allocate(runtime, call, u8, source.length, source)),
      data: new DeviceArray(runtime, u32, [words]),
      first: piece.start - start,
      stride: piece.stride,
      width: piece.width,
      bytesStride,
    };
    const config = { items: piece.length * piece.width };
    const request = { call, kernel, config, grid: kernel.resolve(call, runtime, config), args, details: {} };
    // The kernel's own array covers whole words, which are more than it changes.
    const plan = planOf(request, kernel.dispatch(request));
    const effects = {
      uses: [...plan.uses.filter((each) => each !== words), piece],
      reads: [],
      writes: [piece],
      overwrites: [piece],
    };
    runtime.enqueue(new Launch({ ...plan, ...effects }, call.outcome, call.stream));
  }
}
