export { type BulkConfig, bulk } from './adaptors/bulk.ts';
export { conditional } from './adaptors/conditional.ts';
export type { DeviceTest, HostTest, TestErrors } from './adaptors/decisions.ts';
export { type EnqueuedValues, enqueue } from './adaptors/enqueue.ts';
export { letError, letStopped, letValue } from './adaptors/let.ts';
export { continuesOn, on, startsOn } from './adaptors/on.ts';
export { repeatUntil } from './adaptors/repeat-until.ts';
export { type LastValues, sequence } from './adaptors/sequence.ts';
export { split } from './adaptors/split.ts';
export { thenValue } from './adaptors/then-value.ts';
export { uponError, uponStopped } from './adaptors/upon.ts';
export { type JoinedValues, whenAll } from './adaptors/when-all.ts';
export { whenAny } from './adaptors/when-any.ts';
export { type DisposableResource, withResource } from './adaptors/with-resource.ts';
export { writeEnv } from './adaptors/write-env.ts';
export { type DetachedOptions, startDetached } from './consumers/start-detached.ts';
export { syncWait, type WaitOptions } from './consumers/sync-wait.ts';
export type { HostArguments, HostValue, OnHost, ReturnedValues } from './core/host-types.ts';
export {
  type DeviceArguments,
  type DeviceErrors,
  type DeviceResult,
  isRaised,
  type Raised,
} from './device/signature.ts';
export { createSender } from './factories/create-sender.ts';
export { fromPromise } from './factories/from-promise.ts';
export { just, justError, justStopped } from './factories/just.ts';
export { readEnv } from './factories/read-env.ts';
export { type ScheduleError, schedule } from './factories/schedule.ts';
export type {
  Adaptor,
  Connectable,
  Env,
  ErrorOf,
  Operation,
  Receiver,
  Scheduler,
  Sender,
  Values,
  ValuesOf,
} from './protocol.ts';
export { eventLoopScheduler } from './schedulers/event-loop.ts';
export { type GpuSchedulerOptions, gpuScheduler } from './schedulers/gpu.ts';
export { inlineScheduler } from './schedulers/inline.ts';
export { type ManualScheduler, manualScheduler } from './schedulers/manual.ts';
export type { BuiltinScheduler } from './schedulers/place.ts';
