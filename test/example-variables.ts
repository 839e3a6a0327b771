// What the examples in doc comments may use without declaring it.
import { f32, i32, u32 } from '@gridlaunch/launch-core';
import { hashIndex } from '@gridlaunch/primitives';
import { indices } from '@gridlaunch/testing';

/** The variables' names, by type. */
export const GIVEN = {
  Context: 'gpu',
  GPUTexture: 'image',
  HashIndex: 'byCode',
  number: 'cellCount centres classes columns height step vocabulary width',
  'DeviceArray<F32>': `density depths distance distances latitude logits longitude matrix net position positions price
    prices probabilities results samples scores speed suffixSums thresholds velocity x`,
  'DeviceArray<I32>': 'amount cents delay delays payments quantities',
  'DeviceArray<U32>': `ages airline airportCodes airportStates blockList cell counts days destination flags freeSlots id
    ids isKnown isValid itemsPerOrder lengths lineOffsets lines month newIds newTimes order origin packed pixels
    productIds quantity rank requests rgba seconds sender sold sortedCustomers sparksPerEmitter sprites starts text
    times users values widths`,
};

/** It is a whole number of each row length that the examples use. */
const LENGTH = 6400;

/** Zeros and then ones are sorted, and are valid as flags, counts, indices and offsets. */
const zerosThenOnes = () => indices(LENGTH).map((index) => Number(index >= LENGTH / 2));

const MAKERS = {
  Context: (gpu) => gpu,
  GPUTexture: ({ device }) =>
    device.createTexture({ size: [4, 4], format: 'rgba8unorm', usage: GPUTextureUsage.TEXTURE_BINDING }),
  HashIndex: (gpu) => hashIndex(gpu.upload(indices(LENGTH))),
  number: () => 64,
  'DeviceArray<F32>': (gpu) =>
    gpu.upload(
      f32,
      indices(LENGTH).map((index) => index + 1),
    ),
  'DeviceArray<I32>': (gpu) => gpu.upload(i32, indices(LENGTH)),
  // A table that is joined to has each key once.
  'DeviceArray<U32>': (gpu, name) => gpu.upload(u32, name === 'airportCodes' ? indices(LENGTH) : zerosThenOnes()),
};

/** Makes a value for the variable, if it is one of those given. */
export function givenValue(gpu, name) {
  const type = Object.keys(GIVEN).find((each) => GIVEN[each].split(/\s+/).includes(name));
  return type && MAKERS[type](gpu, name);
}
