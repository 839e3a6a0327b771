// The scanner for selections. It counts the items that are marked, and hands each item on with the count before it.
// Neighbouring threads take neighbouring items, so their stores are neighbours too. The marks of a row of threads then
// change hands, for one thread to have each strip's as the bits of a word.
import { type Fragment, u32, wgsl } from '@gridlaunch/launch-core';
import { stripLoader } from '../collectives/loaders.wgsl.ts';
import { eachStep } from '../collectives/steps.wgsl.ts';
import type { TileFoldCode } from '../collectives/tile.wgsl.ts';
import { countingFold, type Fold } from '../operators/monoid.ts';
import type { TileShape } from '../tuning/policies.ts';
import type { ScannerCode } from './kernel.wgsl.ts';

/** `isMarked` is an expression of the item `x` and its `index`. */
export function marksFold(isMarked: Fragment): Fold {
  return { ...countingFold(u32), lift: wgsl`u32(${isMarked})` };
}

/** The tiles are those of a `marksFold`. `emit` is as in an `EmitJob`, but gets no `after`. */
export function marksScanner(tiles: TileFoldCode, shape: TileShape, emit: Fragment): ScannerCode {
  const steps = 4 * shape.quads;
  return wgsl`
    ${stripLoader(tiles, shape)}

    struct Strip { marks: u32, before: u32 }
    // Each thread has a word here, with a bit for each of its items.
    var<workgroup> threadMarks: array<u32, THREADS>;
    var<workgroup> strips: array<Strip, THREADS>;
    var<private> liveSteps: u32;
    var<private> ownMarks: u32;
    var<private> stripMarks: u32;

    fn markStep(step: u32) {
      if (step < liveSteps) { ownMarks |= liftLive(items[step], indexOf(step)) << step; }
    }

    fn foldOwnItems() -> u32 {
      let lane = thread % STRIP;
      let firstOfRow = thread % THREADS / STRIP * STRIP;
      liveSteps = (itemCount() - min(indexOf(0), itemCount()) + STRIP - 1) / STRIP;
      ownMarks = 0;
      ${eachStep('markStep', steps)}
      threadMarks[firstOfRow + lane] = ownMarks;
      workgroupBarrier();

      var marks = 0u;
      for (var other = 0u; other < STRIP; other++) { marks = (marks >> 1) | ((threadMarks[firstOfRow + other] >> lane) << 31); }
      stripMarks = marks >> (32 - STRIP);
      return countOneBits(stripMarks);
    }

    fn spreadPrefixes(first: u32) {}

    fn emitStep(step: u32) {
      let strip = strips[thread % THREADS / STRIP * STRIP + step % ITEMS];
      let bit = 1u << (thread % STRIP);
      let x = items[step];
      let index = indexOf(step);
      let isLive = step < liveSteps;
      let own = u32((strip.marks & bit) != 0);
      let before = strip.before + countOneBits(strip.marks & (bit - 1));
      ${emit}
    }

    fn writeTile(prefix: u32, scanned: Scanned) {
      strips[thread % THREADS] = Strip(stripMarks, prefix + scanned.before);
      workgroupBarrier();
      ${eachStep('emitStep', steps)}
    }` as ScannerCode;
}
