// A scan whose results are not stored as they are. Each item is handed on with its prefix, to be put where that says.
import { type Context, type Fragment, wgsl } from '@gridlaunch/launch-core';
import { tileCode } from '../collectives/tile.wgsl.ts';
import { workgroupScanCode } from '../collectives/workgroup-scan.wgsl.ts';
import type { Fold } from '../operators/monoid.ts';
import type { Reader } from '../readers/reader.ts';
import type { TileShape } from '../tuning/policies.ts';
import { type Carry, carryCode } from './carry.ts';
import { scanMainCode } from './scan.wgsl.ts';

export interface Emitting {
  readonly reader: Reader;
  readonly fold: Fold;
  /**
   * Statements of the item `x`, its `index`, its `own` value, and the scan `before` and `after` it. They also run past
   * the end, where `isLive` is false and `own` is the identity: most test `own` anyway, and each test costs time. Other
   * kernels for such a job say what they give instead.
   */
  readonly emit: Fragment;
  /** Statements of the `total`, which one thread runs unless there are no items. */
  readonly atEnd?: Fragment | undefined;
  readonly carry?: Carry | undefined;
}

/** The last statements of a `scanTile`, which has its `prefix` and what it `scanned`. */
export function atEndCode(atEnd: Fragment = wgsl``): Fragment {
  return wgsl`
    if (thread == 0 && tile + 1 == tileCount()) {
      let total = combine(prefix, scanned.total);
      ${atEnd}
    }`;
}

export function emitCode(
  gpu: Context,
  shape: TileShape,
  { reader, fold, emit, atEnd, carry }: Emitting,
  prefixes: Fragment,
): Fragment {
  return wgsl`
    ${workgroupScanCode(gpu, shape.threads, fold.monoid)}
    ${tileCode(shape, reader, fold.lift)}
    ${prefixes}
    ${carryCode(carry)}
    ${scanMainCode()}

    fn emit(x: Item, index: u32, own: Value, before: Value) -> Value {
      let after = combine(before, own);
      let isLive = index < itemCount();
      ${emit}
      return after;
    }

    fn scanTile(tile: u32) {
      var items: array<Items, QUADS>;
      var quads: array<Quad, QUADS>;
      for (var round = 0u; round < QUADS; round++) { items[round] = loadItems(tile, round); }
      for (var round = 0u; round < QUADS; round++) {
        quads[round] = liftQuad(items[round], quadIndex(tile, round));
        setLoadedTotal(round, foldQuad(quads[round]));
      }
      let scanned = scanQuadTotals();
      announce(tile, scanned.total);
      spreadPrefixes(scanned.before);
      var inTile: array<Value, QUADS>;
      for (var round = 0u; round < QUADS; round++) { inTile[round] = loadedTotal(round); }

      let prefix = carriedPrefix(tile, scanned.total);
      for (var round = 0u; round < QUADS; round++) {
        var before = combine(prefix, inTile[round]);
        for (var item = 0u; item < 4; item++) {
          before = emit(items[round][item], 4 * quadIndex(tile, round) + item, quads[round][item], before);
        }
      }
      ${atEndCode(atEnd)}
    }`;
}
