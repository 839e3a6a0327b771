import { bool, type CountedArray, type DataType, type Fragment, u32, vec, wgsl } from '@gridlaunch/launch-core';
import { bindArray, type Call } from '@gridlaunch/launch-core/abi';
import { toDeviceFn } from '../common/device-function.ts';
import type { Stored } from '../common/types.ts';
import { sumFold } from '../operators/sums.ts';
import { type Input, readInput, run } from '../readers/input.ts';
import { piecesOf } from '../readers/pieces.ts';
import type { Reader } from '../readers/reader.ts';
import type { Predicate } from '../reduce/predicates.ts';
import { arrayResults, type Compound, type Outs, type Target } from '../results/results.ts';
import { byMarks, scanAndCount, scanWithCounts } from '../scan/emit.ts';
import { marksFold } from '../scan/marks.wgsl.ts';
import { compact } from './plan.ts';
import { countedPlan, type SelectOptions } from './select.ts';

type Parts<Name extends string, T extends DataType> = Compound<Record<Name, CountedArray<T>>>;
type Options<Name extends string, T extends DataType> = NoInfer<SelectOptions<Outs<Record<Name, Stored<T>>>>>;

/** Past one binding, each part is a selection of its own. Returns their counts. */
function selectEach<Name extends string>(
  call: Call,
  reader: Reader,
  tests: Readonly<Record<Name, Fragment>>,
  targets: Readonly<Record<Name, Target>>,
): Record<Name, Fragment> {
  const names = Object.keys(tests) as Name[];
  return Object.fromEntries(
    names.map((name) => [name, compact(call, reader, tests[name], [[targets[name], wgsl`x`]])]),
  ) as never;
}

/** The items that pass the test and those that do not, each in order. */
export function partition<T extends DataType>(
  input: Input<T>,
  test: Predicate<NoInfer<T>>,
  options?: Options<'selected' | 'rejected', T>,
): Parts<'selected' | 'rejected', T> {
  return run([input, test], 'partition', options, ['out'], (call) => {
    const reader = readInput(call, 'the input', input);
    const predicate = toDeviceFn(call, 'predicate', test, { x: input.type }, bool);
    const types = { selected: input.type, rejected: input.type };
    const { targets, finish } = arrayResults(
      call,
      types,
      call.options.out,
      countedPlan(reader, { 'the input': input }),
    );
    const [selected, rejected] = [targets.selected.items, targets.rejected.items];
    if (!piecesOf(reader, selected, rejected)[0].isWhole) {
      const tests = { selected: wgsl`${predicate}(x)`, rejected: wgsl`!${predicate}(x)` };
      return finish(selectEach(call, reader, tests, targets)) as never;
    }
    const job = {
      name: 'partition',
      reader,
      fold: marksFold(wgsl`${predicate}(x)`),
      emit: wgsl`
        if (own > 0) { ${bindArray(selected, 'output')}[before] = x; }
        else if (isLive) { ${bindArray(rejected, 'output')}[index - before] = x; }`,
      overwrites: [selected, rejected],
    };
    const counts = scanWithCounts(call, job, byMarks('all'), {
      targets: [targets.selected, targets.rejected],
      of: (total) => [total, wgsl`${reader.count} - ${total}`],
    });
    return finish({ selected: counts[0], rejected: counts[1] }) as never;
  });
}

/** The items that pass the first test, those of the rest that pass the second, and the remainder, each in order. */
export function partitionThreeWay<T extends DataType>(
  input: Input<T>,
  firstTest: Predicate<NoInfer<T>>,
  secondTest: Predicate<NoInfer<T>>,
  options?: Options<'first' | 'second' | 'rejected', T>,
): Parts<'first' | 'second' | 'rejected', T> {
  return run([input, firstTest, secondTest], 'partitionThreeWay', options, ['out'], (call) => {
    const reader = readInput(call, 'the input', input);
    const isFirst = toDeviceFn(call, 'first predicate', firstTest, { x: input.type }, bool);
    const isSecond = toDeviceFn(call, 'second predicate', secondTest, { x: input.type }, bool);
    const types = { first: input.type, second: input.type, rejected: input.type };
    const { targets, finish } = arrayResults(
      call,
      types,
      call.options.out,
      countedPlan(reader, { 'the input': input }),
    );
    const [first, second, rejected] = [targets.first.items, targets.second.items, targets.rejected.items];
    if (!piecesOf(reader, first, second, rejected)[0].isWhole) {
      const tests = {
        first: wgsl`${isFirst}(x)`,
        second: wgsl`!${isFirst}(x) && ${isSecond}(x)`,
        rejected: wgsl`!${isFirst}(x) && !${isSecond}(x)`,
      };
      return finish(selectEach(call, reader, tests, targets)) as never;
    }
    const classify = wgsl`
      fn classify(x: Item) -> vec2u {
        if (${isFirst}(x)) { return vec2u(1, 0); }
        return vec2u(0, u32(${isSecond}(x)));
      }`;
    const total = scanAndCount(call, {
      name: 'partitionThreeWay',
      reader,
      fold: { ...sumFold(vec(u32, 2), vec(u32, 2)), lift: wgsl`${classify} classify(x)` },
      emit: wgsl`
        if (own.x > 0) { ${bindArray(first, 'output')}[before.x] = x; }
        else if (own.y > 0) { ${bindArray(second, 'output')}[before.y] = x; }
        else if (isLive) { ${bindArray(rejected, 'output')}[index - before.x - before.y] = x; }`,
      overwrites: [first, second, rejected],
    });
    const [firsts, seconds] = [total('.x'), total('.y')];
    return finish({
      first: firsts,
      second: seconds,
      rejected: wgsl`${reader.count} - ${firsts} - ${seconds}`,
    }) as never;
  });
}
