import { bool, type Fragment, u32, wgsl } from '@gridlaunch/launch-core';
import type { Call } from '@gridlaunch/launch-core/abi';
import { mapValues } from '../common/checks.ts';
import { toDeviceFn } from '../common/device-function.ts';
import { usesOf } from '../common/uses.ts';
import { spareBindings } from '../passes/launch.ts';
import { stored } from '../passes/write-items.ts';
import { fieldOf } from '../passes/write-places.wgsl.ts';
import { longestBound, piecesOf } from '../readers/pieces.ts';
import { arrayReader, indexReader, mapReader, type Reader, zipReaders } from '../readers/reader.ts';
import { type ColumnReaders, type ColumnTargets, gatherEach } from '../results/columns.ts';
import { arrayResult, type Target } from '../results/results.ts';
import { applied } from '../views/applied.wgsl.ts';
import { compact } from './plan.ts';
import { firstPassed } from './tests.wgsl.ts';

/** A selection binds its result, its count, and the statuses and the carry of its scan. */
const OWN_BINDINGS = 4;

type Readers = ColumnReaders['readers'];

/** The columns that the tests name, or all of them if one takes the whole row. */
function namedColumns({ readers }: ColumnReaders, tests: readonly unknown[]): Readers {
  const names = tests
    .flatMap((test) => usesOf(test) ?? [{ fields: [], isAssigned: false }])
    .map(({ fields }) => fields[0]);
  if (!names.every((name) => name !== undefined && Object.hasOwn(readers, name))) return readers;
  const all = Object.entries(readers);
  return Object.fromEntries(names.length > 0 ? all.filter(([name]) => names.includes(name)) : all.slice(0, 1));
}

/** The same columns from fewer arrays: as many as one kernel can read are stored together, as structs. */
function packed(call: Call, columns: ColumnReaders, readers: Readers): Readers {
  const groups: Readers[] = [];
  for (const [name, reader] of Object.entries(readers)) {
    const grown = { ...groups.at(-1), [name]: reader };
    const fits = groups.length > 0 && spareBindings(call, zipReaders(columns, grown).item(wgsl`0`)) > 0;
    groups.splice(groups.length - Number(fits), 1, fits ? grown : { [name]: reader });
  }
  const fields = groups.flatMap((group) => {
    const rows = stored(call, zipReaders(columns, group));
    return Object.entries(group).map(([name, { type }]) => [
      name,
      mapReader(rows, type, (row) => fieldOf(row, [name])),
    ]);
  });
  return Object.fromEntries(fields);
}

/** For each row, the number of the first test that it passes, counting from 1, or else 0. `tests` has their names. */
export function testedRows(call: Call, columns: ColumnReaders, tests: Readonly<Record<string, unknown>>): Reader {
  let readers = namedColumns(columns, Object.values(tests));
  const { type } = zipReaders(columns, readers);
  const predicates = mapValues(tests, (test, name) => toDeviceFn(call, name, test, { x: type }, bool));
  const classify = firstPassed(type, Object.values(predicates));
  let spare = Number.NEGATIVE_INFINITY;
  for (;;) {
    const results = applied(zipReaders(columns, readers), u32, classify);
    const left = spareBindings(call, results.item(wgsl`0`));
    if (left >= OWN_BINDINGS) return results;
    // If the tests' own arrays take the bindings, packing the columns further gains nothing.
    if (left > 0 || left <= spare) return stored(call, results);
    [readers, spare] = [packed(call, columns, readers), left];
  }
}

/** Moves the rows whose flag `x` passes `keeps`. Returns the count to finish the targets with. */
export function selectColumns(
  call: Call,
  columns: ColumnReaders,
  flags: Reader,
  keeps: Fragment,
  targets: ColumnTargets,
): Fragment {
  const { capacity, readers } = columns;
  if (capacity > longestBound(call.context, 4) || !piecesOf(flags, ...Object.values(readers))[0].isWhole) {
    // A gather needs its whole source in one binding, so each column is a selection of its own.
    const counts = Object.entries(readers).map(([name, reader]) =>
      compact(call, flags, keeps, [[{ ...(targets[name] as Target), countsAtOnce: false }, reader]]),
    );
    return counts[0] as Fragment;
  }
  const numbers = arrayResult(call, u32, undefined, { extent: { capacity, counted: true }, inputs: {} });
  const rows = arrayReader(numbers.finish(compact(call, flags, keeps, [[numbers, indexReader(flags)]])));
  gatherEach(Object.values(readers), rows, Object.values(targets));
  return rows.count;
}
