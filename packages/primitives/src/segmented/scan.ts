// Segmented scans. A first pass marks where segments begin and end, in two bits for each item, and one scan of the whole
// input then starts afresh at each mark. The marks so far are odd within a segment, and even in a gap.
import { type DataType, type Fragment, wgsl } from '@gridlaunch/launch-core';
import { type Widened, widened } from '../common/types.ts';
import { itemsFor } from '../operators/monoid.ts';
import { foldOf, type Operator } from '../operators/ops.ts';
import { restarting } from '../operators/restarting.wgsl.ts';
import { stepCheckCode } from '../operators/steps.wgsl.ts';
import type { SumType } from '../operators/sums.ts';
import { asLong } from '../operators/words.wgsl.ts';
import { type Input, readInput, run } from '../readers/input.ts';
import { mapReader, type Reader, zipReaders } from '../readers/reader.ts';
import { arrayResult, type ResultFor } from '../results/results.ts';
import { scanAndEmit } from '../scan/emit.ts';
import { type AnyScanOptions, needsTwoPasses, SCAN_OPTIONS, type ScanOptions } from '../scan/scan.ts';
import { overwritten, storeOrKeep } from './gaps.ts';
import { marksOf, readSegments, type Segments } from './segments.ts';

/** The input's items in the type of the results, which gaps show. */
function itemsAs(items: Reader, type: DataType): Reader {
  const item = widened(items.type);
  if (item.name === type.name) return items;
  return mapReader(
    items,
    type,
    (x): Fragment => (type.name[0] === 'f' ? wgsl`${wgsl.raw(type.name)}(${x})` : asLong(item, x)),
  );
}

function scan(
  name: string,
  inclusive: boolean,
  input: Input,
  segments: Segments,
  operator: unknown,
  options: unknown,
): never {
  return run([input, segments, operator], name, options as AnyScanOptions, SCAN_OPTIONS, (call) => {
    const items = readInput(call, 'the input', input);
    const bounds = readSegments(call, segments, items);
    const fold = foldOf(call, input.type, operator, 'prefixes');
    const plan = { extent: items, inputs: { 'the input': input, ...bounds.inputs }, overwritable: 'the input' };
    const result = arrayResult(call, fold.type, call.options.out, plan);

    const bySegment = restarting(fold, widened(input.type));
    const { identity, finish } = bySegment.inner;
    const marks = marksOf(call, bounds, items);
    const exclusive = wgsl`
      fn exclusive(own: Value, before: Value) -> Value {
        if (own.marks > 0) { return Value(0, ${identity}()); }
        return before;
      }`;
    const scanned = wgsl`${finish}(${inclusive ? wgsl`after` : wgsl`${exclusive} exclusive(own, before)`}.value)`;
    const typed = fold.bits && fold.bits.name !== fold.type.name ? wgsl`bitcast<${fold.type}>(${scanned})` : scanned;
    const inSegment = wgsl`after.marks % 2 == 1`;
    // An exclusive scan shows a step only if the segment goes on after it.
    const isShown = inclusive ? wgsl`true` : wgsl`index + 1 < itemCount() && ${marks.item(wgsl`index + 1`)} == 0`;
    scanAndEmit(call, {
      name: 'scanSegments',
      reader: zipReaders(items, { marks, value: itemsFor(fold, items) }),
      fold: bySegment,
      emit: wgsl`
        ${stepCheckCode(bySegment)}
        if (isLive) { ${storeOrKeep(result, itemsAs(items, fold.type), inSegment, typed)} }
        if (overflowsStep(before, own) && isLive && ${inSegment} && ${isShown}) { raiseOverflow(); }`,
      twoPasses: needsTwoPasses(call, result),
      overwrites: overwritten(result),
    });
    return result.finish(items.count) as never;
  });
}

/**
 * `inclusiveScan` of each segment. Gaps keep what `out` held, or without `out` the input's items.
 *
 * @example
 * const cumulative = segmentedInclusiveScan(probabilities, { length: classes }, ops.sum);
 */
export function segmentedInclusiveScan<I extends Input, Total extends SumType<I['type']> = Widened<I['type']>>(
  input: I,
  segments: Segments,
  operator: Operator<I['type']>,
  options?: ScanOptions<I, Total>,
): ResultFor<I, NoInfer<Total>> {
  return scan('segmentedInclusiveScan', true, input, segments, operator, options);
}

/**
 * `exclusiveScan` of each segment. Gaps keep what `out` held, or without `out` the input's items.
 *
 * @example
 * const columns = segmentedExclusiveScan(widths, lineOffsets, ops.sum);
 */
export function segmentedExclusiveScan<I extends Input, Total extends SumType<I['type']> = Widened<I['type']>>(
  input: I,
  segments: Segments,
  operator: Operator<I['type']>,
  options?: ScanOptions<I, Total>,
): ResultFor<I, NoInfer<Total>> {
  return scan('segmentedExclusiveScan', false, input, segments, operator, options);
}
