import { describe, Holder } from '@gridlaunch/launch-core/abi';
import type { Connectable, Env, Operation, Receiver } from '../protocol.ts';
import { checkFunction, checkSender, checkSignal, invalid } from './checks.ts';
import { type Completion, deliver, failure, STOPPED, success } from './completion.ts';
import { drive, type Program, type Task } from './task.ts';
import { afterDevice, settle } from './waiting.ts';

const CHANNELS = ['setValue', 'setError', 'setStopped'] as const;

/** A sender of this package. */
export class OwnSender {
  constructor(
    readonly program: (task: Task) => Program | Completion,
    /**
     * Whether the sender only enqueues. If so, the GPU scheduler can enqueue it before it is known whether it should
     * run.
     */
    readonly staysOnDevice = false,
  ) {}

  connect(receiver: Receiver): Operation {
    for (const channel of CHANNELS) checkFunction('connect', `the receiver's ${channel}`, receiver?.[channel]);
    const { env = {} } = receiver;
    checkSignal('connect', env.signal);
    let isStarted = false;
    const start = (): void => {
      if (isStarted) invalid('start', 'the operation was already started.', 'Connect the sender again.');
      isStarted = true;
      const holder = new Holder();
      fork(this, { env, signal: env.signal, scheduler: env.scheduler, holder }, (completion) => {
        holder.close(completion.kind === 'value' ? completion.values : undefined);
        deliver(completion, receiver);
      });
    };
    return { start };
  }

  pipe(...adaptors: readonly ((source: unknown) => unknown)[]): unknown {
    return adaptors.reduce((source: unknown, adaptor, index) => {
      if (typeof adaptor === 'function') return adaptor(source);
      return invalid('pipe', `argument ${index + 1} is ${describe(adaptor)}.`, 'Pass adaptors, such as thenValue(fn).');
    }, this);
  }
}

export function staysOnDevice(sender: Connectable): boolean {
  return sender instanceof OwnSender && sender.staysOnDevice;
}

/** Makes a sender of a program. The result is cast to whatever type the caller declares. */
export function sender(program: OwnSender['program'], isOnDevice = false): never {
  return new OwnSender(program, isOnDevice) as never;
}

/** An adaptor, whose program gets its source. It stays on the device if `isOnDevice`, and its source does. */
export function adaptor(
  name: string,
  program: (task: Task, source: Connectable) => Program,
  isOnDevice = false,
): never {
  const apply = (given: unknown): never => {
    const source = checkSender(name, given);
    return sender((task) => program(task, source), isOnDevice && staysOnDevice(source));
  };
  return apply as never;
}

export function envOf({ env, scheduler }: Task): Env {
  return { ...env, scheduler };
}

/**
 * Runs a sender within the task. If it completes with values, their device work may still be pending; an error or a
 * stop is final.
 */
export function* run(task: Task, source: Connectable): Program {
  if (source instanceof OwnSender) {
    let step: Program | Completion;
    try {
      step = source.program(task);
    } catch (error) {
      step = failure(error);
    }
    const completion = 'kind' in step ? step : yield step;
    return task.chain && completion.kind !== 'value' ? yield settle(task, completion) : completion;
  }
  return yield afterDevice(task, (resume) => {
    const receiver: Receiver = {
      setValue: (...values) => resume({ ...success(), values }),
      setError: (error) => resume(failure(error)),
      setStopped: () => resume(STOPPED),
      env: envOf(task),
    };
    const operation = source.connect(receiver);
    checkFunction('connect', "the operation's start", operation?.start, 'Return { start } from connect.');
    const started: unknown = operation.start();
    // A rejection of an async `start` is passed on as an error, or the operation would never complete.
    if (started instanceof Promise) started.catch(receiver.setError);
  });
}

/** Runs a sender, and waits for its device work. */
export function* runToEnd(task: Task, source: Connectable): Program {
  return yield settle(task, yield run(task, source));
}

/** Runs a sender to its end with another signal, or with none. */
export function* runWithSignal(task: Task, signal: AbortSignal | undefined, source: Connectable): Program {
  const { env, signal: outer, deferredSignal } = task;
  Object.assign(task, { env: { ...env, signal }, signal, deferredSignal: undefined });
  const completion = yield runToEnd(task, source);
  Object.assign(task, { env, signal: outer, deferredSignal });
  return completion;
}

/** Runs a sender to its end in a task of its own. */
export function fork(
  source: Connectable,
  start: Omit<Task, 'chain'>,
  done: (completion: Completion, task: Task) => void,
): void {
  const task = { ...start, chain: undefined };
  drive(runToEnd(task, source), (completion) => done(completion, task));
}

/** A sender of a completion that has already happened. */
export function replay(completion: Completion): Connectable {
  return sender(() => completion, true);
}
