// A plan is what an algorithm does for one description of its arguments, as a value: its scratch, its steps, and the
// shape of its result. It names storage by number. Binding it to a call gives the numbers their allocations.
import type { DeviceData } from '../api/objects.ts';
import { Allocation } from '../memory/allocation.ts';
import { Block } from '../memory/block.ts';
import type { Region } from '../memory/region.ts';
import { BRAND, brandOf } from '../util/brand.ts';
import type { Description } from './description.ts';
import { mapParts, REMAKE } from './parts.ts';
import type { ActiveCall, Move, Step, Trace } from './runtime.ts';

/** Makes a call's result, given how its storage has moved. */
type ResultMaker = (call: ActiveCall, move: Move['region'], objects: readonly unknown[]) => unknown;

export interface Plan {
  /** The scratch to acquire. Scratch that the algorithm freed on its way shares a block with later scratch. */
  readonly blocks: readonly { readonly size: number; readonly usage: number }[];
  /**
   * For each scratch allocation, the index of its block. Allocations are numbered with those of the arguments first,
   * and these after them.
   */
  readonly scratch: readonly number[];
  /** The regions that the steps and the result name, each with its own number and its allocation's. */
  readonly regions: ReadonlyMap<Region, readonly [index: number, allocation: number]>;
  /** The values of the call that the plan was made from. A later call's values take their places. */
  readonly values: Description['values'];
  readonly steps: readonly Step[];
  readonly result: ResultMaker;
}

/** A stand-in allocation for a plan's regions, so that a cached plan keeps no real memory alive. */
const NOWHERE = /* @__PURE__ */ new Allocation(/* @__PURE__ */ new Block({ size: 0, usage: 0 } as GPUBuffer));

const argumentAt =
  (index: number): ResultMaker =>
  (_call, _move, objects) =>
    objects[index];

function dataMaker({
  [BRAND]: kind,
  type,
  regions,
  live,
}: Pick<DeviceData, typeof BRAND | 'type' | 'regions' | 'live'>): ResultMaker {
  return ({ runtime }, move) => {
    const sources = live?.sources.map(({ region, skip }) => ({ region: move(region), skip }));
    return runtime.makeData(kind, type, regions.map(move), live && sources && { ...live, sources });
  };
}

function partsMaker(makers: object, remake = (parts: object): object => parts): ResultMaker {
  return (...given) => remake(mapParts(makers, (maker) => (maker as ResultMaker)(...given)));
}

const nothing: ResultMaker = () => undefined;
const handle: ResultMaker = ({ outcome }) => outcome;

/**
 * Makes a plan of what a call did. Gives nothing if the call used storage that is neither an argument's nor its own, or
 * gave a result of an unknown kind.
 */
export function planOf(call: ActiveCall, description: Description, trace: Trace, result: unknown): Plan | undefined {
  const numbers = new Map([...description.allocations, ...trace.allocations].map((each, index) => [each, index]));
  const planned = new Map<Region, Region>();
  const regions = new Map<Region, [number, number]>();
  let isWhole = true;
  const region = (actual: Region): Region => {
    if (actual.block.isShared) return actual;
    const allocation = numbers.get(actual.allocation);
    isWhole &&= allocation !== undefined;
    const own = planned.get(actual) ?? actual.movedTo(NOWHERE);
    if (!planned.has(actual)) regions.set(own, [regions.size, allocation as number]);
    planned.set(actual, own);
    return own;
  };
  const makerOf = (part: unknown): ResultMaker => {
    if (part === undefined || part === call.outcome) return part ? handle : nothing;
    if (description.objects.includes(part)) return argumentAt(description.objects.indexOf(part));
    if (/^(array|counted|scalar)$/.test(brandOf(part) ?? '')) {
      const { [BRAND]: kind, type, regions: own, live } = part as DeviceData;
      const sources = live?.sources.map((source) => ({ ...source, region: region(source.region) }));
      return dataMaker({
        [BRAND]: kind,
        type,
        regions: own.map(region),
        live: live && sources && { ...live, sources },
      });
    }
    const isRecord = part !== null && Object.getPrototypeOf(part) === Object.prototype && !brandOf(part);
    isWhole &&= isRecord || Array.isArray(part);
    return isWhole ? partsMaker(mapParts(part as object, makerOf), (part as never)[REMAKE]) : nothing;
  };
  // Each passed value must reach some launch unchanged. Otherwise the algorithm may have derived another from it, which
  // a later call would not replace.
  const unused = new Set(description.passed);
  const value: Move['value'] = (each) => {
    unused.delete(each);
    return each;
  };
  // In the plan, a texture is only its number. One that no argument has, or a sampler, stays as it is.
  const texture: Move['texture'] = (each) =>
    description.textures.includes(each) ? [description.textures.indexOf(each)] : each;
  const blocks = [...new Set(trace.allocations.map(({ block }) => block))];
  const plan = {
    blocks: blocks.map(({ size, usage }) => ({ size, usage })),
    scratch: trace.allocations.map(({ block }) => blocks.indexOf(block)),
    regions,
    values: description.values,
    steps: trace.steps.map((step) => step.moved({ region, value, texture })),
    result: makerOf(result),
  };
  return isWhole && unused.size === 0 ? plan : undefined;
}

/** Enqueues the plan's steps on the described arguments and new scratch, and gives the result. */
export function bindPlan(
  call: ActiveCall,
  plan: Plan,
  { allocations: given, values, objects, textures }: Description,
): unknown {
  const blocks = plan.blocks.map(({ size, usage }) => {
    const block = call.acquire(size, usage);
    block.hold();
    return block;
  });
  try {
    const allocations = [...given, ...plan.scratch.map((index) => call.allocate(blocks[index] as Block))];
    const moved: Region[] = [];
    const move: Move = {
      region(region) {
        const numbers = plan.regions.get(region);
        if (!numbers) return region;
        moved[numbers[0]] ??= region.movedTo(allocations[numbers[1]] as Allocation);
        return moved[numbers[0]] as Region;
      },
      value: (value) => values[plan.values.indexOf(value)] ?? value,
      texture: (each) => (Array.isArray(each) ? (textures[each[0]] as object) : each),
    };
    for (const step of plan.steps) call.add(step.moved(move));
    return plan.result(call, move.region, objects);
  } finally {
    // Last in, first out: the next call then gets the same buffers in the same roles, and reuses its bind groups.
    for (const block of blocks.reverse()) block.release();
  }
}
