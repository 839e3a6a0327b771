// Where a call's work goes.
import type { Device } from '../device/device.ts';
import type { Handle } from '../errors/outcome.ts';
import type { Sink } from '../queue/sink.ts';
import type { BRAND } from '../util/brand.ts';

/**
 * Orders work, and batches it into few submissions. It flushes by itself. One stream waits for another only where
 * they share a buffer that either writes.
 */
export interface Stream {
  readonly [BRAND]: 'stream';
  /** The stream's number within its context. The default stream is 0. */
  readonly id: number;
  /** Where its work goes: to the device, into the caller's encoder, or into a graph. */
  readonly mode: 'submit' | 'record' | 'capture';
  /** @internal */
  readonly home: Device;
  /** @internal */
  readonly sink: Sink;
  /** Resolves once this stream's work so far is submitted. Rejects only if the device is lost. */
  flush(): Promise<void>;
  /** Resolves once this stream's work so far has finished, failed work included. Rejects only if the device is lost. */
  synchronize(): Promise<void>;
}

/** A stream that writes into the caller's encoder, and submits nothing. Made by `gpu.record`. */
export interface RecordedStream extends Stream {
  /** Call it right after you submit the encoder. Results can then be used, and handles settle. */
  submitted(): void;
  /** Call it if you will not submit the encoder. The recorded calls reject with `aborted`. */
  discard(): void;
}

/** The options of every launch, transfer and algorithm. */
export interface CallOptions {
  /**
   * Where the work goes. The default is the context's `defaultStream`. Within the function of `capture` or `record` it
   * is their stream, and within a sender's step that of its scheduler.
   */
  readonly stream?: Stream | undefined;
  /** Shown in this call's errors. */
  readonly label?: string | undefined;
}

/** The options of `gpu.launch`. */
export interface LaunchOptions extends CallOptions {
  /** Drops the launch if it is not yet submitted, and stops a cooperative loop. It then rejects with `aborted`. */
  readonly signal?: AbortSignal | undefined;
}

/** Captured work, ready to be replayed. Made by `gpu.capture`. */
export interface Graph<Result = unknown> extends Disposable {
  readonly [BRAND]: 'graph';
  /** What the captured function returned. Its device data can be used once the graph has been launched. */
  readonly result: Result;
  /** Replays the work as one call, which fails with the first failure in it. */
  launch(options?: CallOptions): Handle;
  /** Frees what the captured function allocated, results included. Replays that are under way finish. */
  dispose(): void;
}
