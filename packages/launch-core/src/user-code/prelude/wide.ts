// The whole prelude, with 64-bit arithmetic.
import { halvesCode } from '../../types/half.wgsl.ts';
import type { Declaration } from '../../wgsl/declarations.ts';
import { type Prelude, preludeOf } from '../../wgsl/prelude.ts';
import { WIDE_TESTS } from '../../wgsl/prelude.wgsl.ts';
import { DOUBLES } from './doubles.wgsl.ts';
import { comparisonsOf, INTEGERS, integerHelpersOf } from './integers.wgsl.ts';

let declarations: Prelude | undefined;

export function prelude(): Prelude {
  if (!declarations) {
    const shared = [...['u64', 'i64', 'f64'].map(comparisonsOf), ...['u64', 'i64'].map(integerHelpersOf)];
    declarations = preludeOf([halvesCode(), WIDE_TESTS, INTEGERS, DOUBLES, ...shared].join(''));
  }
  return declarations;
}

export function preludeFunction(name: string): Declaration {
  return prelude().get(name) as Declaration;
}
