import type { Context, Stream } from '@gridlaunch/launch-core';
import { describe, kindOf, runCall } from '@gridlaunch/launch-core/abi';
import { checkOptions, invalid } from '../core/checks.ts';
import type { Sender } from '../protocol.ts';
import { arrivalAtOnce, type BuiltinScheduler } from './place.ts';

const NAME = 'gpuScheduler';

export class GpuScheduler implements BuiltinScheduler {
  constructor(
    readonly context: Context,
    readonly stream: Stream,
  ) {}

  schedule(): Sender<[], never> {
    return arrivalAtOnce(this);
  }
}

/** The options of `gpuScheduler`. */
export interface GpuSchedulerOptions {
  /** Where the work is enqueued. By default that is the context's default stream. */
  readonly stream?: Stream | undefined;
}

const byStream = new WeakMap<Stream, GpuScheduler>();

/**
 * Where device functions, kernels and `enqueue` run, chained with no wait between them. Host functions still run on
 * the host there, once what precedes them is done. A stream has one scheduler.
 */
export function gpuScheduler(gpu: Context, options: GpuSchedulerOptions = {}): BuiltinScheduler {
  if (kindOf(gpu) !== 'context') invalid(NAME, `the context is ${describe(gpu)}.`, 'Pass what createContext gives.');
  checkOptions(NAME, options, ['stream']);
  const { stream = gpu.defaultStream } = options;
  const known = byStream.get(stream);
  if (known?.context === gpu) return known;
  // An empty call makes the context check that the stream is one of its own.
  runCall(gpu, NAME, { stream }, [], () => {});
  if (stream.mode !== 'submit') {
    invalid(NAME, 'a sender waits for its work, but that stream submits none.', 'Pass gpu.stream(), or no stream.');
  }
  const scheduler = new GpuScheduler(gpu, stream);
  byStream.set(stream, scheduler);
  return scheduler;
}
