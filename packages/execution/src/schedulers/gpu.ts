import type { Context, Stream } from '@gridlaunch/launch-core';
import { describe, kindOf, runCall } from '@gridlaunch/launch-core/abi';
import { checkOptions, invalid } from '../core/checks.ts';
import { STOPPED, success } from '../core/completion.ts';
import { run, sender } from '../core/sender.ts';
import type { Sender } from '../protocol.ts';
import { AT_ONCE, arrivalAt, type BuiltinScheduler } from './place.ts';

const NAME = 'gpuScheduler';

export class GpuScheduler implements BuiltinScheduler {
  constructor(
    readonly context: Context,
    readonly stream: Stream,
  ) {}

  schedule(): Sender<[], never> {
    return sender((task) => {
      if (task.scheduler !== this) return run(task, arrivalAt(this, AT_ONCE));
      return task.env.signal?.aborted ? STOPPED : success();
    });
  }
}

const byStream = new WeakMap<Stream, GpuScheduler>();

/**
 * Where device functions, kernels and `enqueue` run, chained with no wait between them. Host functions still run on
 * the host there, once what precedes them is done. A stream has one scheduler.
 */
export function gpuScheduler(gpu: Context, options: { readonly stream?: Stream | undefined } = {}): BuiltinScheduler {
  if (kindOf(gpu) !== 'context') invalid(NAME, `the context is ${describe(gpu)}.`, 'Pass what createContext gives.');
  checkOptions(NAME, options, ['stream']);
  const { stream = gpu.defaultStream } = options;
  const known = byStream.get(stream);
  if (known?.context === gpu) return known;
  // This refuses what is no stream of this context.
  runCall(gpu, NAME, { stream }, [], () => {});
  if (stream.mode !== 'submit') {
    invalid(NAME, 'a sender waits for its work, but that stream submits none.', 'Pass gpu.stream(), or no stream.');
  }
  const scheduler = new GpuScheduler(gpu, stream);
  byStream.set(stream, scheduler);
  return scheduler;
}
