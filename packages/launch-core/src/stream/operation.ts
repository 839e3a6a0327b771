import type { Region } from '../memory/region.ts';
import type { Commands } from './commands.ts';
import type { Outcome } from './outcome.ts';
import type { Stream } from './stream.ts';

/** One entry of the queue: a launch, a transfer or a marker. Its hooks run in the order in which they stand here. */
export interface Operation {
  readonly outcome: Outcome;
  /** The storage that `encode` names. It is not destroyed or written directly before then. */
  readonly uses?: readonly Region[] | undefined;
  /** It fails if any of these bytes are marked by a failure. */
  readonly reads?: readonly Region[] | undefined;
  /** Marked if it fails. */
  readonly writes?: readonly Region[] | undefined;
  /** Cleared of marks if it succeeds. */
  readonly overwrites?: readonly Region[] | undefined;
  /** What it passes to `Commands.upload`. */
  readonly uploadBytes?: number;
  /** What it passes to `Commands.download`, in all. */
  readonly downloadBytes?: number;
  /** It acts on the device's queue directly, so a failed batch would not undo it. It gets a batch to itself. */
  readonly alone?: boolean;
  /** The device skips it if its call's gate is closed. */
  readonly isGated?: boolean;

  /** The same work for another call. One that keeps no state between its hooks needs none. */
  again?(outcome: Outcome, stream: Stream): Operation;
  /** Makes ahead of time the objects that `encode` would make. */
  warm?(arena: GPUBuffer): void;
  /** Its whole batch waits for this. May be called more than once, and never rejects. */
  prepare?(): Promise<void> | undefined;
  /** What precedes it is submitted before this is waited for. Never rejects. */
  admit?(): Promise<void> | undefined;
  /** Not called once it has failed. Called again if the device rejects its batch. */
  encode?(batch: Commands): void;
  /** The device rejected its batch, so objects made in `encode` may be invalid. */
  discard?(): void;
  submitted?(): void;
  /** The device has finished. `downloads` is valid only during the call, and absent if there are no results. */
  complete?(downloads: ArrayBuffer | undefined): void;
}

export function again(operation: Operation, outcome: Outcome, stream: Stream): Operation {
  return operation.again?.(outcome, stream) ?? { ...operation, outcome };
}
