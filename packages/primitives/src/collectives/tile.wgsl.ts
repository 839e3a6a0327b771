// An input is cut into tiles, each of which one workgroup takes. A thread's share of a tile is counted in quads: groups
// of four neighbouring items, which it can load at once.
import type { Context, Fragment } from '@gridlaunch/launch-core';
import { wgsl } from '../common/bare.ts';
import { unsupported } from '../common/checks.ts';
import { constants } from '../common/constants.ts';
import type { Declares } from '../common/declares.ts';
import { type Extent, groupsOf } from '../common/extent.ts';
import type { Fold, MonoidCode } from '../operators/monoid.ts';
import { quadOf, type Reader } from '../readers/reader.ts';
import type { TileShape } from '../tuning/policies.ts';
import type { ThreadCode } from './workgroup.wgsl.ts';
import { type WorkgroupScanCode, workgroupScanCode } from './workgroup-scan.wgsl.ts';

/** The longest input. It is a little short of 2^32, so that indices within the last tile cannot wrap. */
const MAX_ITEMS = 2 ** 32 - 2 ** 20;

export function tilesOf({ threads, quads }: TileShape, items: Extent): Extent {
  if (items.capacity > MAX_ITEMS) {
    unsupported({ name: 'tiles' }, `it takes at most ${MAX_ITEMS} items, not ${items.capacity}.`, 'Work on parts.');
  }
  return groupsOf(items, threads * quads * 4);
}

export type TileGridCode = ThreadCode &
  Declares<'QUADS' | 'ITEMS' | 'TILE' | 'Item' | 'itemCount' | 'tileCount' | 'itemAt' | 'quadAt'>;

/** The reader's items, and the tiles that they make. */
export function tileGridCode(workgroup: ThreadCode, { quads }: TileShape, reader: Reader): TileGridCode {
  return wgsl`
    ${workgroup}
    ${constants({ QUADS: quads })}
    const ITEMS = 4 * QUADS;
    const TILE = THREADS * ITEMS;
    alias Item = ${reader.type};

    fn itemCount() -> u32 { return ${reader.count}; }
    fn tileCount() -> u32 { return (itemCount() + TILE - 1) / TILE; }
    fn itemAt(index: u32) -> Item { return ${reader.item(wgsl`index`)}; }

    // Items past the end may be anything. No branch guards the load, so a thread's loads overlap.
    fn quadAt(wanted: u32) -> array<Item, 4> {
      let quad = min(wanted, (itemCount() - 1) / 4);
      let items = ${quadOf(reader)};
      return array<Item, 4>(items[0], items[1], items[2], items[3]);
    }` as TileGridCode;
}

export type LiftedTilesCode = TileGridCode & MonoidCode & Declares<'liftLive' | 'lift'>;

/** Adds the way from items to values. `lifted` is an expression for how many of the items count. */
export function liftedTilesCode(grid: TileGridCode, fold: Fold, lifted = wgsl`itemCount()`): LiftedTilesCode {
  return wgsl`
    ${grid}
    ${fold.monoid.code}

    fn liftLive(x: Item, index: u32) -> Value { return ${fold.lift ?? wgsl`x`}; }

    // The identity stands in for items that do not count, such as those past the end.
    fn lift(x: Item, index: u32) -> Value {
      var value = identity();
      if (index < ${lifted}) { value = liftLive(x, index); }
      return value;
    }` as LiftedTilesCode;
}

export type TileFoldCode = LiftedTilesCode & WorkgroupScanCode;

/** What a kernel that folds tiles in order starts from: the lifted tiles, and the workgroup's scan. */
export function tileFoldCode(
  gpu: Context,
  shape: TileShape,
  reader: Reader,
  fold: Fold,
  lifted?: Fragment,
  isStandIn?: Fragment,
): TileFoldCode {
  const scan = workgroupScanCode(gpu, shape.threads, fold.monoid, isStandIn);
  return liftedTilesCode(tileGridCode(scan, shape, reader), fold, lifted) as TileFoldCode;
}
