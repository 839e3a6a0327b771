// A list that has been emptied no longer depends on what failed in it. Only the device knows that it has, since a
// kernel or the caller's own commands may zero the count. So each launch that pushes reads its lists' counts back, as
// they are at its start. It runs in any case, and that reading decides whether it inherits their failures.
import { DELIVERY_BYTES, deliveryPipeline, type Staged, stageWithCopies } from '../device/delivery.ts';
import type { Device } from '../device/device.ts';
import type { GridlaunchError } from '../errors/error.ts';
import type { Outcome } from '../errors/outcome.ts';
import type { ListNote } from '../memory/allocation.ts';
import { intersects } from '../memory/byte-set.ts';
import type { Region } from '../memory/region.ts';
import type { Commands } from '../queue/commands.ts';
import { inheritFailure, SETTLED } from '../queue/marks.ts';
import type { Operation, OperationMaker } from '../queue/operation.ts';
import { isOfPastFrame, pastOverflows } from '../queue/overflows.ts';
import type { Explanation } from '../wgsl/device-fn.ts';

export function overflowOf(name: string): Explanation {
  return {
    problem: `${name} would have {payload} items, which is more than it has room for.`,
    fix: 'Give it a larger capacity, or push fewer. To use it again, set its count to 0.',
  };
}

/** A note's `items` change when a launch is enqueued, and the rest when it settles. */
interface List extends ListNote {
  /** The last launch that pushed to it, and what that calls it. */
  pusher?: { readonly outcome: Outcome; readonly name: string };
  /** Its latest overflow, which left it full. */
  overflow?: GridlaunchError;
}

function listOf(count: Region, items: Region): List {
  const { allocation, start } = count;
  allocation.lists ??= new Map();
  const list = allocation.lists.get(start) ?? { count, items };
  allocation.lists.set(start, list);
  list.items = items;
  return list;
}

/** Notes a launch that pushes to the list. If the list was full and is now empty, its overflow is a thing of the past. */
function notePush(list: List, outcome: Outcome, name: string, isEmpty: boolean): void {
  const { pusher, items } = list;
  const error = pusher?.outcome.error;
  if (error?.raised === 'capacityExceeded' && error.problem.includes(`: ${pusher?.name} would`)) list.overflow = error;
  if (list.overflow && isEmpty && items.end > items.start) pastOverflows.add(list.overflow);
  list.pusher = { outcome, name };
}

/** A launch that failed may have left the count at zero itself, and then the list lacks what it should have pushed. */
function isTrusted(count: Region): boolean {
  return count.allocation.settled.every((mark) => !intersects(mark, count) || isOfPastFrame(mark));
}

class Recovery implements Operation {
  readonly uses: readonly Region[];
  readonly uploadBytes: number;
  readonly downloadBytes: number;
  readonly #lists: readonly List[];
  #staged: Staged | undefined;
  #at: number | undefined;

  constructor(
    readonly device: Device,
    readonly names: readonly string[],
    readonly outcome: Outcome,
    readonly overwrites: readonly Region[],
  ) {
    this.uses = names.map((_, index) => overwrites[2 * index] as Region);
    this.#lists = this.uses.map((count, index) => listOf(count, overwrites[2 * index + 1] as Region));
    this.downloadBytes = 4 * names.length;
    this.uploadBytes = (DELIVERY_BYTES + 4) * names.length;
  }

  again(outcome: Outcome): Operation {
    return new Recovery(this.device, this.names, outcome, this.overwrites);
  }

  prepare(): Promise<void> | undefined {
    return deliveryPipeline(this.device).compiling;
  }

  // The launch needs the counts too, so this takes no dispatch of its own.
  stage(commands: Commands): undefined {
    const copies = this.uses.map((region, word) => ({ region, word, bytes: 4 }));
    this.#staged = stageWithCopies(this.device, commands, { words: copies.map(() => 0), copies });
  }

  encode(commands: Commands): void {
    for (const delivery of (this.#staged as Staged).own) delivery.encode(commands);
  }

  collect(commands: Commands): void {
    this.#at = commands.download((this.#staged as Staged).params, this.downloadBytes);
  }

  complete(downloads: ArrayBuffer | undefined): void {
    const { outcome, uses, names, overwrites } = this;
    if (outcome.error || !downloads || this.#at === undefined) return;
    const counts = new Uint32Array(downloads, this.#at, uses.length);
    this.#lists.forEach((list, index) => void notePush(list, outcome, names[index] as string, counts[index] === 0));
    const reads = overwrites.filter((_, index) => counts[index >> 1] !== 0 || !isTrusted(uses[index >> 1] as Region));
    inheritFailure({ outcome, reads }, SETTLED);
  }
}

export function listRecovery(device: Device, names: readonly string[]): OperationMaker {
  return (outcome, ...regions) => new Recovery(device, names, outcome, regions);
}
