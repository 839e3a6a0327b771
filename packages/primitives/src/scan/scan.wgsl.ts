// Each workgroup scans one tile in registers, learns what the earlier tiles add up to, and writes the tile out.
import { type Context, type DeviceArray, type Fragment, wgsl } from '@gridlaunch/launch-core';
import { bindArray } from '@gridlaunch/launch-core/abi';
import { tileCode } from '../collectives/tile.wgsl.ts';
import { workgroupScanCode } from '../collectives/workgroup-scan.wgsl.ts';
import { constants } from '../common/constants.ts';
import { type Fold, finishCode } from '../operators/monoid.ts';
import { storeQuadStatements } from '../passes/write-items.ts';
import type { Reader } from '../readers/reader.ts';
import type { TileShape } from '../tuning/policies.ts';
import { type Carry, carryCode } from './carry.ts';

export interface ScanJob {
  readonly reader: Reader;
  readonly fold: Fold;
  readonly inclusive: boolean;
  readonly carry?: Carry | undefined;
}

/** In the look-back's place, when the prefixes are known beforehand. `prefix` is an expression of `tile`. */
export function knownPrefixCode(prefix: Fragment): Fragment {
  return wgsl`
    fn scanTiles(workgroup: u32) { scanTile(workgroup); }
    fn announce(tile: u32, total: Value) {}
    fn tilePrefix(tile: u32, total: Value) -> Value { return ${prefix}; }`;
}

/** In the look-back's place, when one workgroup takes all the tiles. */
export function inTurnCode(): Fragment {
  return wgsl`
    var<private> soFar: Value;

    fn scanTiles(workgroup: u32) {
      soFar = identity();
      for (var tile = 0u; tile < tileCount(); tile++) { scanTile(tile); }
    }

    fn announce(tile: u32, total: Value) {}

    fn tilePrefix(tile: u32, total: Value) -> Value {
      let prefix = soFar;
      soFar = combine(prefix, total);
      return prefix;
    }`;
}

/** Needs `scanTile(tile)`, and a route's code. */
export function scanMainCode(): Fragment {
  return wgsl`
    fn main(t: Thread) {
      enter(t);
      if (t.workgroup < tileCount()) { scanTiles(t.workgroup); }
    }`;
}

export function scanCode(
  gpu: Context,
  shape: TileShape,
  { reader, fold, inclusive, carry }: ScanJob,
  destination: DeviceArray,
  prefixes: Fragment,
): Fragment {
  const [results, result] = [bindArray(destination, 'output'), destination.type];
  return wgsl`
    ${workgroupScanCode(gpu, shape.threads, fold.monoid)}
    ${tileCode(shape, reader, fold.lift)}
    ${finishCode(result, fold.finish)}
    ${prefixes}
    ${carryCode(carry)}
    ${scanMainCode()}
    ${constants({ INCLUSIVE: inclusive })}

    fn scanQuad(before: Value, quad: Quad) -> Quad {
      let first = combine(before, quad[0]);
      let second = combine(first, quad[1]);
      let third = combine(second, quad[2]);
      if (INCLUSIVE) { return Quad(first, second, third, combine(third, quad[3])); }
      return Quad(before, first, second, third);
    }

    fn storeQuad(quad: u32, prefix: Value, values: Quad) {
      let items = array(
        finish(combine(prefix, values[0])), finish(combine(prefix, values[1])),
        finish(combine(prefix, values[2])), finish(combine(prefix, values[3])));
      ${storeQuadStatements(results, result, wgsl`itemCount()`)}
    }

    fn scanTile(tile: u32) {
      var quads: array<Quad, QUADS>;
      for (var round = 0u; round < QUADS; round++) { quads[round] = loadQuad(tile, round); }
      for (var round = 0u; round < QUADS; round++) { setLoadedTotal(round, foldQuad(quads[round])); }
      let scanned = scanQuadTotals();
      announce(tile, scanned.total);
      spreadPrefixes(scanned.before);
      for (var round = 0u; round < QUADS; round++) { quads[round] = scanQuad(loadedTotal(round), quads[round]); }

      let prefix = carriedPrefix(tile, scanned.total);
      for (var round = 0u; round < QUADS; round++) { storeQuad(quadIndex(tile, round), prefix, quads[round]); }
    }`;
}
