// Each adaptor, with a continuation that cannot fail, one that can and does not, and one that does; on the host and
// on the device; at every debug level.
import * as ex from '@gridlaunch/execution';
import { bool, defineKernel, deviceFn, f32, struct, u32, u64, vec, wgsl } from '@gridlaunch/launch-core';
import { ensure, equal, LEVELS } from '@gridlaunch/testing';
import { errorOf, natively, onGpu } from './support.ts';

const { just, thenValue } = ex;
const Detail = struct({ at: u32, wide: u64, range: vec(f32, 2) });
const PAYLOAD = { at: 7, wide: 2n ** 32n + 7n, range: [-0.5, 7] };
const FAULT = Object.assign(new Error('too large'), { payload: PAYLOAD });
const ERRORS = { unused: null, large: Detail };

/** The limit above which the continuation fails. Without one it cannot. */
const LIMITS = [undefined, 100, 5];

/** Continuations of `x`, which is 7: `next` gives 8, `holds` true, and `visit` takes an index and gives nothing. */
function onHost(limit) {
  const next = (x = 7) => {
    if (x > limit) throw FAULT;
    return x + 1;
  };
  return { next, afterStop: next, holds: (x) => next(x) > 0, visit: (_, x) => void next(x), error: 7 };
}

function onDevice(limit) {
  const errors = limit && ERRORS;
  const check = limit
    ? wgsl`if (x > ${u32(limit)}) { raise(large, ${Detail}(x, vec2(x, 1), vec2(-0.5, f32(x)))); }`
    : wgsl``;
  const define = (params, returns, rest, first = wgsl``) =>
    deviceFn({ params, returns, errors, code: wgsl`${first} ${check} ${rest}` });
  return {
    next: define({ x: u32 }, u32, wgsl`return x + 1;`),
    afterStop: define({}, u32, wgsl`return x + 1;`, wgsl`let x = 7u;`),
    holds: define({ x: u32 }, bool, wgsl`return true;`),
    visit: define({ index: u32, x: u32 }, undefined, wgsl``),
    kernel: defineKernel({ name: 'visit', params: { x: u32 }, errors, code: wgsl`fn main() { ${check} }` }),
  };
}

const raisesSeven = deviceFn({ params: {}, errors: { seven: u32 }, code: 'raise(seven, 7);' });
const never = () => ex.schedule(ex.manualScheduler());

/** For each adaptor: a sender with the continuation in it, and its value. `gpu` is a scheduler. */
const USES = {
  thenValue: ({ next }) => [just(7).pipe(thenValue(next)), 8],
  uponError: ({ next, error }) => [
    (error ? ex.justError(error) : just().pipe(thenValue(raisesSeven))).pipe(ex.uponError(next)),
    8,
  ],
  uponStopped: ({ afterStop }) => [ex.justStopped().pipe(ex.uponStopped(afterStop)), 8],
  letValue: ({ next }) => [just(7).pipe(ex.letValue((x) => just(x).pipe(thenValue(next)))), 8],
  letError: ({ next }) => [ex.justError(7).pipe(ex.letError((x) => just(x).pipe(thenValue(next)))), 8],
  letStopped: ({ next }) => [ex.justStopped().pipe(ex.letStopped(() => just(7).pipe(thenValue(next)))), 8],
  startsOn: ({ next }, gpu) => [ex.on(ex.eventLoopScheduler, ex.startsOn(gpu, just(7).pipe(thenValue(next)))), 8],
  continuesOn: ({ next }, gpu) => [
    ex.startsOn(ex.eventLoopScheduler, just(7)).pipe(ex.continuesOn(gpu), thenValue(next)),
    8,
  ],
  on: ({ next }, gpu) => [ex.on(ex.eventLoopScheduler, just(7).pipe(ex.on(gpu, thenValue(next)))), 8],
  'whenAll, in one chain': ({ next }) => [ex.whenAll(just(), just(7).pipe(thenValue(next))), 8],
  'whenAll, side by side': ({ next }) => [
    ex
      .whenAll(ex.schedule(ex.eventLoopScheduler), just(7).pipe(thenValue(next)))
      .pipe(ex.continuesOn(ex.inlineScheduler)),
    8,
  ],
  whenAny: ({ next }) => [ex.whenAny(never(), just(7).pipe(thenValue(next))), 8],
  'bulk of a function': ({ visit }) => [just(7).pipe(ex.bulk(300, visit)), 7],
  'bulk of a kernel': ({ visit, kernel = visit }) => [just(7).pipe(ex.bulk(300, kernel)), 7],
  sequence: ({ next }) => [ex.sequence(just(7).pipe(thenValue(next)), just(9)), 9],
  'conditional, in its test': ({ holds }) => [just(7).pipe(ex.conditional(holds, (values) => values)), 7],
  'conditional, in a branch': ({ next }, _, { holds }) => [just(7).pipe(ex.conditional(holds, thenValue(next))), 8],
  'repeatUntil, in its test': ({ holds }) => [just(7).pipe(ex.repeatUntil(holds)), 7],
  'repeatUntil, in its body': ({ next }, _, { holds }) => [just(7).pipe(ex.repeatUntil(holds, thenValue(next))), 8],
  split: ({ next }) => [just(7).pipe(thenValue(next), ex.split), 8],
  writeEnv: ({ next }) => [just(7).pipe(thenValue(next), ex.writeEnv({ key: 1 })), 8],
  enqueue: ({ visit, kernel }, { context }) => [
    just(7).pipe(ex.enqueue((x) => (kernel ? context.launch(kernel, { items: 3 }, { x }) : visit(0, x)))),
    7,
  ],
  withResource: ({ next }) => [
    just().pipe(
      ex.withResource(
        () => 7,
        (x) => just(x).pipe(thenValue(next)),
        () => {},
      ),
    ),
    8,
  ],
};

const CATCHERS = {
  uponError: ex.uponError((error) => error),
  letError: ex.letError((error) => just(error)),
};

function onSide(continuations) {
  const checkError = (error, what) => {
    if (continuations === onHost) return equal(error, FAULT, what);
    ensure(ex.isRaised(error, 'large'), `${what} got the raise, and not ${error}`);
    equal(error.payload, PAYLOAD, what);
  };
  return async ({ gpu }) => {
    const [safe, possible, failing] = LIMITS.map(continuations);
    for (const [name, use] of Object.entries(USES)) {
      const make = (each) => use(each, ex.gpuScheduler(gpu), safe);
      for (const [sender, expected] of [safe, possible].map(make)) equal(await onGpu(gpu, sender), [expected], name);
      const [sender] = make(failing);
      checkError(await errorOf(onGpu(gpu, sender)), `${name}: the caller`);
      for (const [catcher, adaptor] of Object.entries(CATCHERS)) {
        checkError((await onGpu(gpu, sender.pipe(adaptor)))[0], `${name}: ${catcher}`);
      }
    }
  };
}

export default natively(
  {
    'each adaptor, with host continuations that cannot fail, do not, and do': onSide(onHost),
    'each adaptor, with device continuations that cannot fail, do not, and do': onSide(onDevice),

    async 'a step that cannot fail has no error code in its WGSL, and no binding for it'({ openDevice }) {
      const gpu = await openDevice();
      const modules = [];
      const create = gpu.device.createShaderModule.bind(gpu.device);
      gpu.device.createShaderModule = (descriptor) => modules.push(descriptor.code) && create(descriptor);
      for (const { next, visit } of [onDevice(undefined), onDevice(100)]) {
        equal(await onGpu(gpu, just(7).pipe(thenValue(next), thenValue(next), ex.bulk(2, visit))), [9]);
      }
      equal(
        // A level that times launches also compiles a small shader of the context's own.
        modules.filter((code) => code.includes('gl_main')).map((code) => /raise/i.test(code)),
        [false, false, true, true],
      );
    },
  },
  LEVELS,
);
