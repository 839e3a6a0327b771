// The options and the small records of the calls that make and move data.
import type { CallOptions } from './streams.ts';

/** The options of `alloc`, `upload` and `scalar`. */
export interface AllocOptions extends CallOptions {
  /** `GPUBufferUsage` flags that the buffer needs besides STORAGE, COPY_SRC and COPY_DST. */
  readonly usage?: number | undefined;
}

/** Where the items of a wrapped buffer are. */
export interface WrapOptions extends CallOptions {
  /** The default is 0. */
  readonly byteOffset?: number | undefined;
  /** The default is as many items as fit. */
  readonly length?: number | undefined;
  /** Bytes from one item to the next. The default is the type's stride. */
  readonly stride?: number | undefined;
}

/** The options of an array's `write`. */
export interface WriteOptions extends CallOptions {
  /** The index of the first item to write. The default is 0. */
  readonly offset?: number | undefined;
}

/** The options of a `read` that makes no array of its own. */
export interface ReadIntoOptions<Into> extends CallOptions {
  /** A typed array of the items' numbers, with room for all of them. Leave it alone until the read has settled. */
  readonly into: Into;
}

/** The part of an array that lies in one buffer. */
export interface Chunk {
  /** The index of its first item in the array. */
  readonly begin: number;
  readonly length: number;
  /** The buffer that holds this part. Once you have taken it, gridlaunch never reuses its memory for another array. */
  readonly buffer: GPUBuffer;
  readonly byteOffset: number;
}

/** What `gpu.scope` passes to its function. */
export interface Scope {
  /** Hands the scope the device data in `value`, and returns `value`. Use it for what you allocate after an `await`. */
  own<T>(value: T): T;
}
