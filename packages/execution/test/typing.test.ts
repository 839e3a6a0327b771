import { registerTypeTests } from '../../../test/type-tests.ts';

const PREAMBLE = `import { bool, type Context, type DeviceArray, type DeviceScalar, defineKernel, deviceFn, type F32, f32, type GridlaunchError, inout, struct, type U32, u32 } from '@gridlaunch/launch-core';
import { sum } from '@gridlaunch/primitives';
import * as ex from '@gridlaunch/execution';
import { type ErrorOf, just, type Raised, type Sender, syncWait, thenValue, type ValuesOf } from '@gridlaunch/execution';
declare const gpu: Context;
declare const x: DeviceArray<U32>;
declare const risky: Sender<[number], 'bad'>;
declare function values<S extends ex.Connectable>(sender: S): ValuesOf<S>;
declare function errors<S extends ex.Connectable>(sender: S): ErrorOf<S>;
const device = ex.gpuScheduler(gpu);
const half = deviceFn({ params: { x: f32 }, returns: f32, code: '' });
const root = deviceFn({ params: { x: f32 }, returns: f32, errors: { negative: f32, odd: struct({ at: u32 }), none: null }, code: '' });
const small = deviceFn({ params: { x: f32 }, returns: bool, errors: { nan: null }, code: '' });
const kernel = defineKernel({ name: 'k', params: { y: inout(u32) }, errors: { full: u32 }, code: '' });
type RootErrors = Raised<'negative', number> | Raised<'odd', { at: number }> | Raised<'none', undefined> | GridlaunchError;`;

const has = (sender, valueTypes, errorTypes) =>
  `const s = ${sender}; is<${valueTypes}>()(values(s)); is<${errorTypes}>()(errors(s))`;

const ACCEPTED = [
  has("just(1, 'a')", '[number, string]', 'never'),
  has("just(1, 'a').pipe(thenValue((n, s) => s.repeat(n)), thenValue(async (s) => s.length))", '[number]', 'Error'),
  has('risky.pipe(thenValue(() => {}))', '[]', "'bad' | Error"),
  has('just(f32(1)).pipe(thenValue(half))', '[DeviceScalar<F32>]', 'GridlaunchError'),
  has('ex.on(device, just(1).pipe(thenValue(root), thenValue(half)))', '[DeviceScalar<F32>]', 'RootErrors'),
  has('just(1).pipe(thenValue(small))', '[DeviceScalar<U32>]', "Raised<'nan', undefined> | GridlaunchError"),
  has('just(1).pipe(thenValue(half), thenValue((y) => y.toFixed()))', '[string]', 'GridlaunchError | Error'),
  has('risky.pipe(ex.uponError((error) => [is<"bad">()(error)].length > 0))', '[number] | [boolean]', 'Error'),
  has("risky.pipe(ex.uponStopped(() => 'stopped'))", '[number] | [string]', "'bad' | Error"),
  has('risky.pipe(ex.letValue((n) => just(String(n), n)))', '[string, number]', "'bad' | Error"),
  has('risky.pipe(ex.letError((error) => ex.justError(error.length)))', '[number]', 'number | Error'),
  has('risky.pipe(ex.letStopped(() => just(true)))', '[number] | [boolean]', "'bad' | Error"),
  has("ex.whenAll(risky, just(), just('a', true))", '[number, string, boolean]', "'bad'"),
  has('ex.whenAll(...[risky, risky])', '[number, number]', "'bad'"),
  has('ex.whenAll(...Array.of(risky))', 'number[]', "'bad'"),
  has("ex.whenAny(risky, just('a'))", '[number] | [string]', "'bad'"),
  has("ex.sequence(risky, just('a'))", '[string]', "'bad'"),
  has(
    'ex.startsOn(device, risky).pipe(ex.continuesOn(ex.eventLoopScheduler), ex.split, ex.writeEnv({}))',
    '[number]',
    "'bad'",
  ),
  has('risky.pipe(ex.on(device, thenValue((n) => n > 1)))', '[boolean]', "'bad' | Error"),
  has(
    'just(x).pipe(ex.bulk(4, kernel, { cooperative: true }))',
    '[DeviceArray<U32>]',
    "Raised<'full', number> | GridlaunchError",
  ),
  has("just('a').pipe(ex.bulk(4, (index, s) => s.at(index)))", '[string]', 'Error'),
  has(
    'just(x).pipe(ex.enqueue((y) => gpu.launch(kernel, { items: 1 }, { y })), ex.enqueue((y) => [sum(y), y]))',
    '[DeviceScalar<U32>, DeviceArray<U32>]',
    'Error',
  ),
  has('just(x).pipe(ex.enqueue((y) => sum(y)))', '[DeviceScalar<U32>]', 'Error'),
  has(
    'risky.pipe(ex.conditional((n) => n > 1, thenValue((n) => n.toFixed())))',
    '[string] | [number]',
    "'bad' | Error",
  ),
  has(
    'just(1).pipe(ex.conditional(small, thenValue(root), thenValue(half)))',
    '[DeviceScalar<F32>]',
    "RootErrors | Raised<'nan', undefined>",
  ),
  has('risky.pipe(ex.repeatUntil((n) => n > 1))', '[number]', "'bad' | Error"),
  has('risky.pipe(ex.repeatUntil((n) => n > 9, thenValue((n) => n + 1)))', '[number]', "'bad' | Error"),
  has(
    'just(1).pipe(ex.repeatUntil(small, (each) => each.pipe(thenValue(half))))',
    '[DeviceScalar<F32>]',
    "Raised<'nan', undefined> | GridlaunchError",
  ),
  has(
    'risky.pipe(ex.withResource((n) => gpu.alloc(u32, n), (y, n) => just(y.length > n)))',
    '[boolean]',
    "'bad' | Error",
  ),
  has('risky.pipe(ex.letValue(async (n) => just(String(n))))', '[string]', "'bad' | Error"),
  has('just().pipe(ex.withResource(() => just(x), (y) => just(y.length)))', '[number]', 'Error'),
  has('just().pipe(ex.withResource(() => just(1), (n) => just(n), () => just()))', '[number]', 'Error'),
  has('just().pipe(ex.bulk(4, (index) => index))', '[]', 'Error'),
  has('ex.fromPromise(async (signal) => signal.aborted)', '[boolean]', 'Error'),
  has("ex.readEnv('signal')", '[AbortSignal | undefined]', 'never'),
  has('ex.createSender<[string], 7>((receiver) => ({ start: () => receiver.setError(7) }))', '[string]', '7'),
  'is<Promise<[number, DeviceArray<U32>]>>()(syncWait(ex.whenAll(just(1).pipe(thenValue(root)), just(x))))',
  'const twice = thenValue((n: number) => 2 * n); is<[number]>()(values(just(1).pipe(thenValue(half), twice, twice)))',
  "just(1).pipe(thenValue(root), ex.uponError((error) => { if (ex.isRaised(error, 'odd')) is<{ at: number }>()(error.payload); }))",
  "const own: ex.Connectable<[string], never> = { connect: (r) => ({ start: () => r.setValue('a') }) }; is<Promise<[string]>>()(syncWait(own))",
];

const REFUSED = [
  ["just('a').pipe(thenValue((s) => s.toFixed()))", /'toFixed' does not exist on type 'string'/],
  ["just('a').pipe(thenValue((n: number) => n))", /not assignable/],
  ["just('a').pipe(thenValue(half))", /not assignable/],
  ['just().pipe(thenValue(half))', /not assignable/],
  ['just(gpu.scalar(u32)).pipe(thenValue(half))', /not assignable/],
  ['just(1).pipe(ex.bulk(1, kernel))', /not assignable/],
  ['just(1).pipe(ex.letValue((n) => n))', /not assignable/],
  ['just(1).pipe(ex.repeatUntil(half))', /not assignable/],
  ['risky.connect({ setValue(s: string) {}, setError() {}, setStopped() {} })', /not assignable/],
  ['ex.bulk(1, kernel, { items: 1 })', /items/],
];

registerTypeTests(PREAMBLE, ACCEPTED, REFUSED);
