// The package's own senders are generators, which one loop steps through with a stack of its own. So a chain of any
// length takes no depth of JavaScript's stack, and device work can stay pending from one step to the next.
import type { Gate, Holder } from '@gridlaunch/launch-core/abi';
import type { Env, Scheduler } from '../protocol.ts';
import { type Completion, failure } from './completion.ts';
import { bounce } from './trampoline.ts';

/**
 * Device work that is enqueued, and that nothing has waited for. While a task has a chain, its values are provisional,
 * since that work may yet fail.
 */
export interface Chain {
  readonly gate: Gate;
  /** If this is aborted, the work that is not yet submitted is dropped. */
  readonly signal: AbortSignal | undefined;
  /** Whether a branch or a loop may have closed the gate by writing its number into the gate's flag. */
  hasMarks: boolean;
}

/**
 * The state of one line of execution. An operation starts with one task, and forks more for senders that run side by
 * side.
 */
export interface Task {
  env: Env;
  /**
   * The stop that interrupts device steps, loops and promises. It is the environment's until a handler answers it,
   * since the handler's clean-up would otherwise be dropped too.
   */
  signal: AbortSignal | undefined;
  /** The stop that was set aside for the error handler that is running. */
  deferredSignal?: AbortSignal | undefined;
  /** The last number that a branch or a loop has taken to close a gate with. */
  lastMark?: number;
  /** The scheduler that the task is on. It is undefined while the task runs inline. */
  scheduler: Scheduler | undefined;
  /** Owns what the task's device steps allocate. */
  holder: Holder;
  chain: Chain | undefined;
}

/** Starts something outside the task, and calls `resume` with its end. */
export type Wait = (resume: (completion: Completion) => void) => void;

/**
 * A sender's work, as a generator. It yields another program to run that, or a `Wait` to be suspended. If it throws, it
 * completes with that error.
 */
export type Program = Generator<Program | Wait, Completion, Completion>;

/**
 * Starts a wait, and returns its completion if that comes at once. Otherwise `later` gets it. A second completion is
 * ignored.
 */
function begin(wait: Wait, later: (completion: Completion) => void): Completion | undefined {
  let first: Completion | undefined;
  let isLate = false;
  try {
    wait((completion) => {
      if (first) return;
      first = completion;
      if (isLate) later(completion);
    });
  } catch (error) {
    first ??= failure(error);
  }
  isLate = true;
  return first;
}

export function drive(program: Program, done: (completion: Completion) => void): void {
  const stack = [program];
  const resume = (completion?: Completion): void => bounce(() => advance(completion));

  function advance(arrived: Completion | undefined): void {
    let completion = arrived;
    for (let top = stack.at(-1); top; top = stack.at(-1)) {
      let step: IteratorResult<Program | Wait, Completion>;
      try {
        step = top.next(completion as Completion);
      } catch (error) {
        step = { done: true, value: failure(error) };
      }
      if (step.done) {
        stack.pop();
        completion = step.value;
      } else if (typeof step.value !== 'function') {
        stack.push(step.value);
      } else {
        completion = begin(step.value, resume);
        if (!completion) return;
      }
    }
    done(completion as Completion);
  }

  resume();
}
