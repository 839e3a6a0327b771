// The scanners for any fold. Each quad that a thread loaded is scanned from its prefix, and then stored or handed on.
import { type DeviceArray, type Fragment, wgsl } from '@gridlaunch/launch-core';
import { bindArray } from '@gridlaunch/launch-core/abi';
import { type InOrderCode, inOrderCode } from '../collectives/in-order.wgsl.ts';
import type { TileFoldCode } from '../collectives/tile.wgsl.ts';
import type { FittedTile } from '../collectives/tile-shape.ts';
import { constants } from '../common/constants.ts';
import type { Declares } from '../common/declares.ts';
import { type Fold, finishCode } from '../operators/monoid.ts';
import { stepCheckCode } from '../operators/steps.wgsl.ts';
import { storeQuadStatements } from '../passes/write-items.wgsl.ts';
import type { ScannerCode } from './kernel.wgsl.ts';

/** `writeQuad(round, prefix)` gives the scan up to the end of the quad. */
function quadScanner(inOrder: InOrderCode, writer: Declares<'writeQuad'>): ScannerCode {
  return wgsl`
    ${inOrder}
    ${writer}

    fn writeTile(prefix: Value, scanned: Scanned) {
      var running = combine(prefix, scanned.before);
      for (var round = 0u; round < QUADS; round++) { running = writeQuad(round, quadPrefix(round, prefix, running)); }
    }` as ScannerCode;
}

/** Stores each item's result in its place. */
export function storingScanner(
  tiles: TileFoldCode,
  shape: FittedTile,
  fold: Fold,
  inclusive: boolean,
  destination: DeviceArray,
): ScannerCode {
  const { type } = destination;
  const writer = wgsl`
    ${finishCode(fold, type)}
    ${stepCheckCode(fold)}
    ${constants({ INCLUSIVE: inclusive })}

    fn writeQuad(round: u32, prefix: Value) -> Value {
      var items: array<${type}, 4>;
      var running = prefix;
      var overflows = false;
      for (var item = 0u; item < 4; item++) {
        let own = valueAt(4 * round + item);
        overflows |= overflowsStep(running, own);
        var shown = running;
        running = combine(running, own);
        if (INCLUSIVE) { shown = running; }
        items[item] = finish(shown);
      }
      let quad = quadIndex(round);
      ${storeQuadStatements(bindArray(destination, 'output'), type, wgsl`itemCount()`)}
      if (overflows) { raiseOverflow(); }
      return running;
    }`;
  return quadScanner(inOrderCode(tiles, shape), writer as Declares<'writeQuad'>);
}

/** Hands each item on with its prefix, to be put where that says. `emit` is as in an `EmitJob`. */
export function emittingScanner(tiles: TileFoldCode, shape: FittedTile, emit: Fragment): ScannerCode {
  const writer = wgsl`
    fn emit(x: Item, index: u32, own: Value, before: Value) -> Value {
      let after = combine(before, own);
      let isLive = index < itemCount();
      ${emit}
      return after;
    }

    fn writeQuad(round: u32, prefix: Value) -> Value {
      var running = prefix;
      for (var item = 0u; item < 4; item++) {
        let step = 4 * round + item;
        running = emit(items[step], indexOf(step), valueAt(step), running);
      }
      return running;
    }`;
  return quadScanner(inOrderCode(tiles, shape), writer as Declares<'writeQuad'>);
}
