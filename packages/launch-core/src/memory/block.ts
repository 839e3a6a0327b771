import type { Rejection } from './guarded.ts';

/** What a block tells the pool that it came from. */
export interface BlockOwner {
  /** It is called when nothing holds the block any more. */
  free(block: Block): void;
  /** It is called when the block has left the pool, and its last work has been submitted. */
  destroy(block: Block): void;
}

/**
 * A GPUBuffer, or a cell of one, and what the context knows of it. Arrays, scalars, graphs and recordings hold it, and
 * it goes back to the pool when the last of them releases it.
 */
export class Block {
  holds = 0;
  /** Whether the caller has taken the buffer, which is then never reused or destroyed. */
  exposed = false;
  /** Whether it still has the zeros that it was made with. */
  untouched = true;
  /** Whether it is a cell: a small block that shares its buffer with others. */
  isCell = false;
  /** Whether it is one of the pool's `shared` blocks, which are no call's own. */
  isShared = false;
  /** How many graphs and recordings hold it. Their commands name its place, so its contents must stay there. */
  pins = 0;
  /** It is present until the device has said whether it could make the buffer and give it its first contents. */
  creating: Promise<void> | undefined;
  rejection: Rejection | undefined;
  /** For a cell: the allocation that it was last given to. */
  user: object | undefined;
  /** The queue that was last given work on it. */
  queue: object | undefined;
  /** Its neighbours among the pool's free blocks of the same kind. */
  older: Block | undefined;
  newer: Block | undefined;
  #queued = 0;
  #doomed = false;

  constructor(
    readonly buffer: GPUBuffer,
    readonly owner?: BlockOwner,
    readonly size: number = buffer.size,
    readonly usage: number = buffer.usage,
    /** Where it starts in the buffer. */
    readonly offset = 0,
  ) {}

  /** Whether every operation on it has been submitted, so that a direct write cannot overtake one. */
  get idle(): boolean {
    return this.#queued === 0;
  }

  hold(): void {
    this.holds++;
  }

  release(): void {
    if (--this.holds === 0) this.owner?.free(this);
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
    if (--this.#queued === 0 && this.#doomed) this.#destroy();
  }

  /**
   * Destroys the buffer once its queued work is submitted. WebGPU lets submitted work finish with a destroyed buffer,
   * but refuses new work.
   */
  destroyWhenIdle(): void {
    this.#doomed = true;
    if (this.idle) this.#destroy();
  }

  #destroy(): void {
    this.#doomed = false;
    this.owner?.destroy(this);
  }
}
