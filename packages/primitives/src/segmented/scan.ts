import { type DataType, wgsl } from '@gridlaunch/launch-core';
import { checkFlag } from '../common/checks.ts';
import { foldOf, type Operator } from '../operators/ops.ts';
import { restarting } from '../operators/restarting.ts';
import { type Input, readInput, run } from '../readers/input.ts';
import { bitsReader, zipReaders } from '../readers/reader.ts';
import { arrayResult, type ResultFor } from '../results/results.ts';
import { scanAndEmit } from '../scan/emit.ts';
import type { ScanOptions } from '../scan/scan.ts';
import { overwritten, storeOrKeep } from './gaps.ts';
import { marksOf, readSegments, type Segments } from './segments.ts';

function scan(
  name: string,
  inclusive: boolean,
  input: Input,
  segments: Segments,
  operator: unknown,
  options?: ScanOptions<Input, DataType>,
): never {
  return run([input, segments, operator, inclusive], name, options, ['out', 'deterministic'], (call) => {
    const items = readInput(call, 'the input', input);
    const bounds = readSegments(call, segments, items);
    const fold = foldOf(call, input.type, operator);
    const deterministic = checkFlag(call, 'deterministic', call.options.deterministic);
    const plan = { extent: items, inputs: { 'the input': input, ...bounds.inputs }, overwritable: 'the input' };
    const result = arrayResult(call, input.type, call.options.out, plan);

    const value = fold.bits ? bitsReader(items) : items;
    const { monoid, identity, lift, finish } = restarting(fold, value.type, value.type);
    const exclusive = wgsl`
      fn exclusive(own: Value, before: Value) -> Value {
        if (own.marks > 0) { return Value(0, ${identity}()); }
        return before;
      }`;
    const scanned = wgsl`${finish}(${inclusive ? wgsl`after` : wgsl`${exclusive} exclusive(own, before)`}.value)`;
    const typed = value.type === input.type ? scanned : wgsl`bitcast<${input.type}>(${scanned})`;
    scanAndEmit(call, {
      name: 'scanSegments',
      reader: zipReaders(items, { marks: marksOf(call, bounds, items), value }),
      fold: { monoid, lift: wgsl`Value(x.marks, ${lift}(x.value))` },
      emit: wgsl`if (isLive) { ${storeOrKeep(result, items, wgsl`after.marks % 2 == 1`, typed)} }`,
      twoPasses: deterministic || result.inPlace,
      overwrites: overwritten(result),
    });
    return result.finish(items.count) as never;
  });
}

/** `inclusiveScan` of each segment. Gaps keep what `out` held, or without `out` the input's items. */
export function segmentedInclusiveScan<I extends Input>(
  input: I,
  segments: Segments,
  operator: Operator<I['type']>,
  options?: ScanOptions<I, I['type']>,
): ResultFor<I, I['type']> {
  return scan('segmentedInclusiveScan', true, input, segments, operator, options);
}

/** `exclusiveScan` of each segment. Gaps keep what `out` held, or without `out` the input's items. */
export function segmentedExclusiveScan<I extends Input>(
  input: I,
  segments: Segments,
  operator: Operator<I['type']>,
  options?: ScanOptions<I, I['type']>,
): ResultFor<I, I['type']> {
  return scan('segmentedExclusiveScan', false, input, segments, operator, options);
}
