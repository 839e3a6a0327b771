import { createSender, gpuScheduler, on, syncWait } from '@gridlaunch/execution';
import { defineKernel, deviceFn, inout, u32 } from '@gridlaunch/launch-core';
import { cases } from '@gridlaunch/testing';

/** Cases that no profile bears on. */
export function natively(bodies, builds) {
  return cases(bodies).map((each) => ({ profiles: ['native'], builds, ...each }));
}

/** Cases that use no device. */
export const onHost = (bodies) => natively(bodies, ['none']);

export const onGpu = (gpu, sender, options) => syncWait(on(gpuScheduler(gpu), sender), options);

/** Starts a sender by the protocol, and gives the list of its completions, which grows as they come. */
export function observe(sender, env) {
  const seen = [];
  const note =
    (channel) =>
    (...args) =>
      void seen.push([channel, ...args]);
  sender.connect({ setValue: note('value'), setError: note('error'), setStopped: note('stopped'), env }).start();
  return seen;
}

/** A sender that is completed from outside, through `receiver`, which is there once it has started. */
export function puppet() {
  const handle = {
    sender: createSender((receiver) => ({ start: () => Object.assign(handle, { receiver }) })),
    isAsked: () => handle.receiver.env.signal.aborted,
  };
  return handle;
}

export async function errorOf(promise) {
  const marker = {};
  const error = await promise.then(
    () => marker,
    (thrown) => thrown,
  );
  if (error === marker) throw new Error('expected a rejection, but it succeeded');
  return error;
}

export const step = (code, errors) => deviceFn({ name: 'step', params: { x: u32 }, returns: u32, errors, code });
export const test = (code) => deviceFn({ name: 'test', params: { x: u32 }, returns: u32, code: `u32(${code})` });
export const increment = step('x + 1');
export const belowTen = step('if (x >= 10) { raise(large, x); } return x;', { large: u32 });

export const addOne = defineKernel({
  name: 'addOne',
  params: { y: inout(u32) },
  code: 'fn main(t: Thread) { y[t.index]++; }',
});
