import type { Outcome } from '../errors/outcome.ts';
import type { Allocation } from '../memory/allocation.ts';
import type { Block } from '../memory/block.ts';
import type { Region } from '../memory/region.ts';
import type { Commands } from './commands.ts';

/** The storage that some work touches. */
export interface Effects {
  /**
   * Every region that its commands name. None of them is destroyed or written directly before the commands are
   * submitted.
   */
  readonly uses?: readonly Region[] | undefined;
  /** What it reads. It fails if a failure has marked any of these bytes. */
  readonly reads?: readonly Region[] | undefined;
  /** What it writes. These bytes are marked if it fails. */
  readonly writes?: readonly Region[] | undefined;
  /** What it writes in full. These bytes are cleared of marks if it succeeds. */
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
  /**
   * Whether it needs a batch to itself, because it acts on the device's queue directly and a failed batch would not
   * undo it.
   */
  readonly alone?: boolean;
  /** Whether the device skips it if its call's gate is closed. */
  readonly isGated?: boolean;
  /**
   * Checks that find out whether the caller's encoder overtook it. Each downloads one word just before it runs, and may
   * fail it.
   */
  probes?: Pick<Operation, 'encode' | 'complete'>[];

  /**
   * Makes the same operation for another call, on `stream`. An operation that keeps no state between its hooks needs no
   * such method.
   */
  again?(outcome: Outcome, stream: object): Operation;
  /** Makes ahead of time the objects that `encode` would make. */
  warm?(buffers: BatchBuffers): void;
  /** Resolves once it is known whether it can run. May be called more than once, and never rejects. */
  prepare?(): Promise<void> | undefined;
  /**
   * Gives a promise that the operation must wait for, if any. All earlier work is submitted first. It is called once,
   * and never rejects.
   */
  admit?(): Promise<void> | undefined;
  /** Whether the promise of `admit` is as good as resolved. */
  isAdmitted?(): boolean;
  /**
   * Uploads its parameters, before any operation beside it is encoded. It gives the deliveries that already have what
   * it is going to write.
   */
  stage?(commands: Commands): readonly (readonly [Allocation, unknown])[] | undefined;
  /** Encodes its commands, unless it has failed. It is called again if the device rejects the batch. */
  encode?(commands: Commands): void;
  /** Downloads from the arena, once the operations beside it are encoded, so that no pass has to end for that. */
  collect?(commands: Commands): void;
  /** It is called if the device rejected the batch, since objects made in `encode` may then be invalid. */
  discard?(): void;
  submitted?(): void;
  /**
   * It is called when the device has finished. `downloads` is valid only during the call, and absent if there are no
   * results.
   */
  complete?(downloads: ArrayBuffer | undefined): void;
}

/** Makes an operation of a call. A plan may keep it, so it must reach storage only through `regions`. */
export type OperationMaker = (outcome: Outcome, ...regions: Region[]) => Operation;

/** Encodes operations that have not failed. All are staged first, so that one delivery can serve several launches. */
export function encodeAll(commands: Commands, operations: readonly Operation[]): void {
  const { deliveries } = commands;
  for (const operation of operations) {
    const known = operation.stage?.(commands);
    // An operation without commands only passes failures on to what it `writes`.
    if (deliveries.size === 0 || !operation.encode) continue;
    for (const { allocation } of operation.writes ?? NO_REGIONS) deliveries.delete(allocation);
    if (known) for (const [allocation, delivery] of known) deliveries.set(allocation, delivery);
  }
  deliveries.clear();
  for (const operation of operations) {
    if (operation.probes) for (const probe of operation.probes) probe.encode?.(commands);
    operation.encode?.(commands);
  }
  for (const operation of operations) operation.collect?.(commands);
}

export function again(operation: Operation, outcome: Outcome, stream: object): Operation {
  return operation.again?.(outcome, stream) ?? { ...operation, outcome };
}
