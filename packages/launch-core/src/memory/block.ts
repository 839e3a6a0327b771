import type { Rejection } from '../errors/guarded.ts';

let blockCount = 0;

/** A GPUBuffer, and what the context knows of it. */
export class Block {
  readonly id = blockCount++;
  readonly size: number;
  readonly usage: number;
  /** The caller has the buffer, so it is never reused or destroyed. */
  exposed = false;
  /** It still holds the zeros that it was made with. */
  untouched = true;
  /** Present until the device has said whether it could make the buffer and give it its first contents. */
  creating: Promise<void> | undefined;
  rejection: Rejection | undefined;
  /** How many recordings and graphs use it. */
  keepers = 0;
  /** Nothing else holds it, so it goes back to the pool when they end. */
  abandoned = false;
  /** The queue that was last given work on it. */
  queue: object | undefined;
  #queued = 0;
  #doomed = false;

  constructor(readonly buffer: GPUBuffer) {
    this.size = buffer.size;
    this.usage = buffer.usage;
  }

  /** Whether every operation on it has been submitted, so that a direct write cannot overtake one. */
  get idle(): boolean {
    return this.#queued === 0;
  }

  /** Holds back work on the block until `verdict` is in, and calls `onRejected` if the block is of no use. */
  expect(verdict: Promise<Rejection | undefined> | undefined, onRejected: () => void): void {
    const creating = Promise.all([verdict, this.creating]).then(([rejection]) => {
      if (this.creating === creating) this.creating = undefined;
      this.rejection ??= rejection;
      if (this.rejection) onRejected();
    });
    this.creating = creating;
  }

  enqueued(queue: object): void {
    this.queue = queue;
    this.#queued++;
  }

  dequeued(): void {
    if (--this.#queued === 0 && this.#doomed) this.buffer.destroy();
  }

  /** WebGPU keeps a destroyed buffer for submitted work, but refuses to submit more. */
  destroyWhenIdle(): void {
    this.#doomed = true;
    if (this.idle) this.buffer.destroy();
  }
}
