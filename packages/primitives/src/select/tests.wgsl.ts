import { type DataType, type DeviceFn, deviceFn, u32, wgsl } from '@gridlaunch/launch-core';
import { joined } from '../common/constants.ts';

/** A function of an item that gives the number of the first test that it passes, counting from 1, or else 0. */
export function firstPassed(type: DataType, tests: readonly DeviceFn[]): DeviceFn {
  const cases = tests.map((test, index) => wgsl`if (${test}(x)) { return ${wgsl.raw(`${index + 1}`)}; }`);
  return deviceFn({ name: 'firstPassed', params: { x: type }, returns: u32, code: wgsl`${joined(cases)} return 0;` });
}
