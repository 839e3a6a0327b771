import type { Outcome } from '../errors/outcome.ts';
import type { Block } from '../memory/block.ts';
import type { Region } from '../memory/region.ts';
import type { Commands } from './commands.ts';

/** The storage that some work touches. */
export interface Effects {
  /** What its commands name. That is not destroyed or written directly before they are submitted. */
  readonly uses?: readonly Region[] | undefined;
  /** It fails if any of these bytes are marked by a failure. */
  readonly reads?: readonly Region[] | undefined;
  /** Marked if it fails. */
  readonly writes?: readonly Region[] | undefined;
  /** Cleared of marks if it succeeds. */
  readonly overwrites?: readonly Region[] | undefined;
}

export const NO_REGIONS: readonly Region[] = [];

/** The buffers that every batch binds. */
export interface BatchBuffers {
  readonly arena: Block;
  reports(bytes: number): Block;
}

/** One entry of a queue: a launch, a transfer or a marker. Its hooks run in the order in which they stand here. */
export interface Operation extends Effects {
  readonly outcome: Outcome;
  /** The most that it passes to `Commands.upload`, with each upload rounded up. */
  readonly uploadBytes?: number;
  /** What it passes to `Commands.download`, in all. */
  readonly downloadBytes?: number;
  /** What it passes to `Commands.report`. */
  readonly reportBytes?: number;
  /** The host memory that it keeps until it is submitted. */
  readonly hostBytes?: number;
  /** It acts on the device's queue directly, so a failed batch would not undo it. It gets a batch to itself. */
  readonly alone?: boolean;
  /** The device skips it if its call's gate is closed. */
  readonly isGated?: boolean;
  /** Each downloads one word just before it, and may fail it. They find out whether an encoder overtook it. */
  probes?: Pick<Operation, 'encode' | 'complete'>[];

  /** The same work for another call, on `stream`. One that keeps no state between its hooks needs none. */
  again?(outcome: Outcome, stream: object): Operation;
  /** Makes ahead of time the objects that `encode` would make. */
  warm?(buffers: BatchBuffers): void;
  /** Resolves once it is known whether it can run. May be called more than once, and never rejects. */
  prepare?(): Promise<void> | undefined;
  /** What precedes it is submitted before this is waited for. It is called once, and never rejects. */
  admit?(): Promise<void> | undefined;
  /** Whether the promise of `admit` is as good as resolved. */
  isAdmitted?(): boolean;
  /** Uploads its parameters, before any operation beside it is encoded. */
  stage?(commands: Commands): void;
  /** Not called once it has failed. Called again if the device rejects its batch. */
  encode?(commands: Commands): void;
  /** The device rejected its batch, so objects made in `encode` may be invalid. */
  discard?(): void;
  submitted?(): void;
  /** The device has finished. `downloads` is valid only during the call, and absent if there are no results. */
  complete?(downloads: ArrayBuffer | undefined): void;
}

/** Encodes operations that have not failed. All are staged first, so that one delivery can serve several launches. */
export function encodeAll(commands: Commands, operations: readonly Operation[]): void {
  const { deliveries } = commands;
  for (const operation of operations) {
    operation.stage?.(commands);
    if (deliveries.size > 0) for (const { allocation } of operation.writes ?? NO_REGIONS) deliveries.delete(allocation);
  }
  deliveries.clear();
  for (const operation of operations) {
    if (operation.probes) for (const probe of operation.probes) probe.encode?.(commands);
    operation.encode?.(commands);
  }
}

export function again(operation: Operation, outcome: Outcome, stream: object): Operation {
  return operation.again?.(outcome, stream) ?? { ...operation, outcome };
}
