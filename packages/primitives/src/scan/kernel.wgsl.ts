// The one kernel of every scan. A workgroup folds its tile in registers, learns what the earlier tiles add up to, and
// writes the tile out. A scanner says how the tile is loaded and written, and a route how the prefix is learned.
import { type Fragment, wgsl } from '@gridlaunch/launch-core';
import { bindArray } from '@gridlaunch/launch-core/abi';
import type { PrefixCode } from '../collectives/look-back.wgsl.ts';
import type { TileFoldCode } from '../collectives/tile.wgsl.ts';
import type { Declares } from '../common/declares.ts';
import { type Fold, verifyStatements } from '../operators/monoid.ts';
import type { Reader } from '../readers/reader.ts';
import type { Carry } from './carry.ts';

export interface Scanning {
  readonly reader: Reader;
  readonly fold: Fold;
  /** An expression for how many of the items count. The default is all. */
  readonly lifted?: Fragment | undefined;
  /** Statements of the `total`, which one thread runs unless there are no items. */
  readonly atEnd?: Fragment | undefined;
  readonly carry?: Carry | undefined;
}

/** `scanTile` shows how these are called. `spreadPrefixes` is the work that needs no prefix of the tile. */
export type ScannerCode = Declares<'loadTile' | 'foldOwnItems' | 'spreadPrefixes' | 'writeTile'>;

export interface RouteCode {
  prefixes(tiles: TileFoldCode): PrefixCode;
  /** Whether one workgroup takes all the tiles, one after another. */
  readonly inTurn?: boolean;
}

/** The route on which an earlier pass has computed the prefixes. `prefix` is an expression of `tile`. */
export function knownPrefixCode(tiles: TileFoldCode, prefix: Fragment): PrefixCode {
  return wgsl`
    ${tiles}
    fn tileOf(workgroup: u32) -> u32 { return workgroup; }
    fn announce(tile: u32, total: Value) {}
    fn tilePrefix(tile: u32, total: Value) -> Value { return ${prefix}; }` as PrefixCode;
}

/** The route on which one workgroup takes every tile, and remembers what the earlier ones add up to. */
export function inTurnCode(tiles: TileFoldCode): PrefixCode {
  const code = wgsl`
    var<private> soFar: Value;

    fn takeTurn(tile: u32, total: Value) -> Value {
      if (tile == 0) { soFar = identity(); }
      let prefix = soFar;
      soFar = combine(prefix, total);
      return prefix;
    }`;
  return knownPrefixCode(tiles, wgsl`${code} takeTurn(tile, total)`);
}

export function scanKernelCode(
  tiles: TileFoldCode,
  scanner: ScannerCode,
  route: RouteCode,
  { fold, atEnd = wgsl``, carry }: Scanning,
): Fragment {
  const carried = carry && bindArray(carry, 'inout');
  const inPiece = wgsl`tilePrefix(tile, scanned.total)`;
  const scanTiles = route.inTurn
    ? wgsl`for (var tile = 0u; tile < tileCount(); tile++) { scanTile(tile); }`
    : wgsl`scanTile(tileOf(t.workgroup));`;
  return wgsl`
    ${tiles}
    ${scanner}
    ${route.prefixes(tiles)}

    fn scanTile(tile: u32) {
      loadTile(tile);
      let scanned = workgroupScan(foldOwnItems());
      announce(tile, scanned.total);
      spreadPrefixes(scanned.before);
      let prefix = ${carried ? wgsl`combine(${carried}[0], ${inPiece})` : inPiece};
      writeTile(prefix, scanned);
      if (thread == 0 && tile + 1 == tileCount()) {
        let total = combine(prefix, scanned.total);
        ${carried ? wgsl`${carried}[1] = total;` : wgsl``}
        ${atEnd}
      }
    }

    fn main(t: Thread) {
      enter(t);
      if (t.workgroup < tileCount()) { ${scanTiles} }
      ${verifyStatements(fold, wgsl`t.index == 0`)}
    }`;
}
