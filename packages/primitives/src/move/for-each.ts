import { type CallOptions, type DataType, type DeviceFn, type Fragment, wgsl } from '@gridlaunch/launch-core';
import { type Call, kindOf } from '@gridlaunch/launch-core/abi';
import { invalid } from '../common/checks.ts';
import { type ItemCode, toItemFn } from '../common/device-function.ts';
import { touches, usesOf } from '../common/uses.ts';
import { launchEach } from '../passes/launch.ts';
import { stored } from '../passes/write-items.ts';
import { writePlaces } from '../passes/write-places.wgsl.ts';
import { type Input, isStored, readInput, readsOf, run } from '../readers/input.ts';
import { piecesOf } from '../readers/pieces.ts';
import { overlaps, type Place } from '../readers/writer.ts';
import { checkApart } from '../results/destination.ts';
import { applied } from '../views/applied.wgsl.ts';
import { layoutOf } from '../views/view.ts';
import { visitor } from './move.wgsl.ts';

/** Whether the call reads the places in no other way than as the items that it replaces. */
function isOnlyReader(call: Call, places: readonly Place[]): boolean {
  const reads = readsOf(call);
  return places.every(({ array }) => reads.filter(({ data }) => overlaps(data, array)).length <= 1);
}

/** The places that the code may assign to. It may not assign to a part that is computed. */
function placesToWrite(call: Call, input: Input, code: unknown): readonly Place[] {
  const { places, computed } = layoutOf(input);
  // An array always counts as written, so that it is marked as failed if the call fails.
  if (isStored(input)) return places;
  const uses = usesOf(code) ?? [{ fields: [], isAssigned: (code as DeviceFn).returns !== undefined }];
  const known = [...places.map(({ fields }) => fields), ...computed];
  const assigned = uses
    .filter(({ isAssigned }) => isAssigned)
    .map(({ fields }) => (known.some((part) => touches(part, fields)) ? fields : []));
  const isAssigned = (part: readonly string[]): boolean => assigned.some((fields) => touches(part, fields));
  const refused = computed.find(isAssigned);
  if (refused) {
    const fix = 'Assign only to arrays, and to zipped, strided or reversed views of them. transform stores new items.';
    invalid(call, `the code assigns to ${['x', ...refused].join('.')}, which the view computes.`, fix);
  }
  const chosen = places.filter(({ fields }) => isAssigned(fields));
  checkApart(call, [['x', chosen]]);
  return chosen;
}

function statementsOf(call: Call, type: DataType, code: unknown): Fragment {
  if (typeof code === 'string') return wgsl.raw(code);
  if (kindOf(code) === 'fragment') return code as Fragment;
  const fn = toItemFn(call, code, type, (code as DeviceFn | undefined)?.returns && type);
  const result = Object.keys(fn.params).length > 1 ? wgsl`${fn}(x, index)` : wgsl`${fn}(x)`;
  return fn.returns ? wgsl`x = ${result};` : wgsl`${result};`;
}

/**
 * Runs statements for each item `x`, with its `index`, and returns the input. What they assign to `x` is stored back. A
 * device function takes `x`, and returns its replacement or nothing.
 *
 * @example
 * forEach(zipped({ position, velocity }), 'x.position += x.velocity;');
 */
export function forEach<I extends Input>(
  input: I,
  code: ItemCode<I['type'], I['type'] | undefined>,
  options?: CallOptions,
): I {
  return run([input, code], 'forEach', options, [], (call) => {
    const reader = readInput(call, 'the input', input);
    const results = applied(reader, input.type, visitor(input.type, statementsOf(call, input.type, code)));
    const places = placesToWrite(call, input, code);
    if (places.length > 0) {
      writePlaces(call, isOnlyReader(call, places) ? results : stored(call, results), places);
      return input;
    }
    for (const piece of piecesOf(results)) {
      const items = piece.of(results);
      launchEach(call, 'forEach', items, wgsl`_ = ${items.item(wgsl`index`)};`);
    }
    return input;
  });
}
