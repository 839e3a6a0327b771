// What the policies make of adapters that cannot be opened here, from stand-ins for their descriptions.
import { expect, test } from 'vitest';
import { sortPolicy } from '../src/sort/policy.ts';
import { traitsOf } from '../src/tuning/device.ts';

function standIn(
  adapterInfo,
  { workgroupBytes = 32 << 10, threads = 1024, binding = 2 ** 31 - 4, features = [] } = {},
) {
  const limits = {
    maxComputeInvocationsPerWorkgroup: threads,
    maxComputeWorkgroupSizeX: threads,
    maxComputeWorkgroupStorageSize: workgroupBytes,
    maxStorageBufferBindingSize: binding,
  };
  return { limits, features: new Set(features), device: { adapterInfo } };
}

const named = (vendor, architecture, subgroupMinSize = 4, subgroupMaxSize = 128) => ({
  vendor,
  architecture,
  subgroupMinSize,
  subgroupMaxSize,
});
const [FIREFOX, SAFARI, DENO] = [named('', ''), named('apple', 'apple'), named('4318', '')];

test.each([
  ['no vendor and the widest range', FIREFOX, [], 4],
  ['no vendor and a narrower range', named('', '', 8, 32), [], 8],
  ['no vendor and one size', named('', '', 32, 32), [], 32],
  ['a vendor and the widest range', SAFARI, [], 32],
  ['a vendor and a narrower range', named('intel', 'gen-12lp', 8, 32), [], 8],
  ['subgroups and the widest range', named('arm', 'valhall'), ['subgroups'], 4],
  ['subgroups of 64', named('amd', 'gcn-5', 64, 64), ['subgroups'], 32],
  ['no description', undefined, [], 4],
])('the lanes of an adapter with %s', (_, info, features, lanes) => {
  expect(traitsOf(standIn(info, { features })).lanes).toBe(lanes);
});

test.each([
  ['NVIDIA under Vulkan', named('nvidia', 'hopper'), { workgroupBytes: 48 << 10 }, true],
  ['NVIDIA under Direct3D', named('nvidia', 'lovelace'), {}, true],
  ['Apple under Metal', named('apple', 'metal-3'), {}, true],
  ['a card of Intel’s', named('intel', 'gen-12hp'), {}, true],
  ['a desktop under Firefox', FIREFOX, {}, true],
  ['integrated Intel with 64 KiB', named('intel', 'gen-12lp'), { workgroupBytes: 64 << 10 }, false],
  ['a phone', named('qualcomm', 'adreno-7xx'), {}, false],
  ['a phone under Firefox', FIREFOX, { binding: 2 ** 28 }, false],
  ['NVIDIA with default limits', named('nvidia', 'hopper'), { threads: 256, binding: 2 ** 27 }, false],
  ['software', { ...named('mesa', 'software'), isFallbackAdapter: true }, {}, false],
])('whether %s is a large GPU', (_, info, limits, isLarge) => {
  expect(traitsOf(standIn(info, limits)).isLarge).toBe(isLarge);
});

test.each([
  ['Firefox', FIREFOX, true],
  ['Safari', SAFARI, true],
  ['Deno', DENO, true],
  ['Chromium on Apple', named('apple', 'metal-3'), false],
  ['Chromium on AMD', named('amd', 'rdna-3'), false],
])('whether one thread zeroes workgroup memory in %s, so that a sort’s workgroups take turns', (_, info, serially) => {
  expect(traitsOf(standIn(info)).zeroesSerially).toBe(serially);
  expect(sortPolicy(standIn(info), 'bare').maxWorkgroups !== undefined).toBe(serially);
});
