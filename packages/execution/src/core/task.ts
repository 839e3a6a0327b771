// The package's own senders are generators, which one loop steps through with a stack of its own. So a chain of any
// length takes no depth of JavaScript's stack, and device work can stay pending from one step to the next.
import type { Gate, Holder } from '@gridlaunch/launch-core/abi';
import type { Env, Scheduler } from '../protocol.ts';
import { type Completion, failure } from './completion.ts';
import { bounce } from './trampoline.ts';

/** Device work that is enqueued, and that nothing has waited for. Values are provisional while there is one. */
export interface Chain {
  readonly gate: Gate;
  /** The stop that drops this work. */
  readonly signal: AbortSignal | undefined;
  /** A branch or a loop may have closed the gate. */
  hasMarks: boolean;
}

/** The state of one strand of an operation. */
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
  /** Where it is now. Nothing is while it is merely inline. */
  scheduler: Scheduler | undefined;
  /** Has what device steps allocate. */
  holder: Holder;
  chain: Chain | undefined;
}

/** Starts something outside the task, and calls `resume` with its end. */
export type Wait = (resume: (completion: Completion) => void) => void;

/** It yields another program to run that, or a wait. If it throws, it completes with that error. */
export type Program = Generator<Program | Wait, Completion, Completion>;

/** The completion if it comes at once. Otherwise `later` gets it. Any after the first is ignored. */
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
